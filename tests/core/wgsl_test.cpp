#include "wgsl/wgsl.h"

#include <gmock/gmock.h>

#include "support.h"
#include "wgsl/why.h"

namespace spirv {
namespace {

using testing::Contains;
using testing::Field;
using testing::Property;

TEST(Wgsl, RefusesAFunctionWhoseIdIsTaken) {
  const Module module = module_of(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    %1 = OpTypeVoid
    %2 = OpTypeFunction %1
    %3 = OpTypeBool
    %3 = OpFunction %1 None %2
    %4 = OpLabel
    OpReturn
    OpFunctionEnd)");
  EXPECT_THAT(wgsl::translate(Facts(module), {}).unsupported,
              Contains(Field(&wgsl::Unsupported::reason, Property(&Reason::code, &wgsl::why::defined_twice))));
}

}  // namespace
}  // namespace spirv
