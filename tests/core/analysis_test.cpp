#include <gmock/gmock.h>

#include "analysis/declaration_order.h"
#include "analysis/values.h"
#include "support.h"
#include "validate/diagnostics.h"

namespace spirv {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

Value value_of(const Module& module, Id id, PlacementRule rule = PlacementRule::Minimal) {
  const Structure structure = find_structure(module, module.functions()[module.function_of(module.index_of(id))]);
  const std::vector<Value> values = place_values(Facts(module).constants(), structure, rule);
  return *std::ranges::find(values, module.index_of(id), &Value::instruction);
}

/// A loop whose header makes an index and a pointer, and whose merge block stores through the pointer.
constexpr std::string_view pointer_out_of_loop = R"(
    %uint = OpTypeInt 32 0
    %pointer = OpTypePointer Private %uint
    %1 = OpFunction %void None %action
    %10 = OpLabel
    OpBranch %11
    %11 = OpLabel
    %2 = OpLoad %uint %cursor
    %3 = OpAccessChain %pointer %array %2
    OpLoopMerge %12 %11 None
    OpBranchConditional %again %11 %12
    %12 = OpLabel
    OpStore %3 %one
    OpReturn
    OpFunctionEnd)";

TEST(Placement, ARebuiltPointerCarriesItsIndexOutOfTheLoop) {
  const Module module = module_of(pointer_out_of_loop);
  EXPECT_EQ(value_of(module, 3).placement, Placement::Rebuilt);
  EXPECT_EQ(value_of(module, 2).because, Because::LeavesScopeInRebuiltValue);
  EXPECT_EQ(value_of(module, 2).scope, 0);
  EXPECT_EQ(value_of(module, 2, PlacementRule::Tint).placement, Placement::Inline);
}

TEST(Placement, AShuffleInlinesAVectorOnlyIfOneSwizzleServes) {
  const Module module = module_of(R"(
      %float = OpTypeFloat 32
      %v2 = OpTypeVector %float 2
      %9 = OpFunction %void None %action
      %10 = OpLabel
      %1 = OpFNegate %v2 %some
      %2 = OpFNegate %v2 %some
      %3 = OpVectorShuffle %v4 %1 %2 0 2 3 1
      OpReturn
      OpFunctionEnd)");
  EXPECT_EQ(value_of(module, 1).because, Because::MentionedTwice);
  EXPECT_EQ(value_of(module, 2).placement, Placement::Inline);
}

TEST(Structure, ConstructsNestEvenWhenMergesCross) {
  const Module module = module_of(R"(
      %9 = OpFunction %void None %action
      %1 = OpLabel
      OpSelectionMerge %3 None
      OpBranchConditional %c %2 %3
      %2 = OpLabel
      OpSelectionMerge %4 None
      OpBranchConditional %c %3 %4
      %3 = OpLabel
      OpBranch %4
      %4 = OpLabel
      OpReturn
      OpFunctionEnd)");
  const Structure structure = find_structure(module, module.functions()[0]);
  ASSERT_THAT(structure.constructs, SizeIs(3));
  EXPECT_EQ(structure.label_at(structure.constructs[2].end), 3);
}

TEST(DeclarationOrder, MovesOnlyWhatIsNeededEarlier) {
  const Module module = module_of("%1 = OpTypeVoid\n%2 = OpTypeVector %4 2\n%3 = OpTypeBool\n%4 = OpTypeFloat 32");
  const DeclarationOrder order = order_declarations(module, find_order_constraints(module));
  EXPECT_THAT(order.order, ElementsAre(0, 3, 1, 2));
  EXPECT_THAT(order.cycles, IsEmpty());
}

TEST(DeclarationOrder, ReportsEachKnotOnce) {
  const Module module = module_of("%1 = OpTypeStruct %2\n%2 = OpTypeStruct %1 %1 %2\n%3 = OpTypeStruct %3");
  EXPECT_THAT(order_declarations(module, find_order_constraints(module)).cycles,
              ElementsAre(ElementsAre(1, 2, 1), ElementsAre(3, 3)));
}

TEST(Diagnostics, QuoteAnEntryPointsNameAsText) {
  const Module module = module_of(R"(
      OpMemoryModel Logical GLSL450
      OpEntryPoint Vertex %1 "a\"%2
b" %2
      %2 = OpTypeVoid
      %3 = OpTypeFunction %2
      %1 = OpFunction %2 None %3
      OpFunctionEnd)");
  const std::vector<Diagnostic> diagnostics = diagnose(Facts(module));
  EXPECT_THAT(diagnostics,
              testing::Contains(testing::Field(&Diagnostic::message,
                                               testing::StartsWith(R"(The entry point "a\"%2\x0ab" lists %2,)"))));
}

}  // namespace
}  // namespace spirv
