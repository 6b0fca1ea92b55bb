// The values of constants, their specialization, and the evaluation of `OpSpecConstantOp`.
#include <gtest/gtest.h>

#include "declared.h"

namespace spirv {
namespace {

TEST(Constants, HaveAnyWidthAndShape) {
  const Declared module(R"(
    %wide = OpConstant %u64 0x100000002
    %half = OpConstant %f16 1.5
    %negative = OpConstant %i32 -2
    %billion = OpConstant %u32 1000000000
    %vast = OpTypeArray %uvec2 %billion
    %zeros = OpConstantNull %vast
    %pair = OpConstantComposite %uvec2 %three %nowhere)");
  EXPECT_EQ(module.value("wide").bits(), 0x100000002U);
  EXPECT_EQ(module.value("half").number(), 1.5);
  EXPECT_EQ(module.value("negative").signed_bits(), -2);
  EXPECT_FALSE(module.facts().constants().fixed_index(module.id("negative")).has_value());
  EXPECT_TRUE(module.value("zeros").part(999'999'999).part(1).is_scalar());
  EXPECT_FALSE(module.value("zeros").part(1'000'000'000));
  EXPECT_EQ(module.value("pair").part(0).bits(), 3U);
  EXPECT_FALSE(module.value("pair").part(1));
}

TEST(Constants, FollowASpecialization) {
  const Declared module(R"(
    OpDecorate %count SpecId 7
    %count = OpSpecConstant %u32 2
    %tripled = OpSpecConstantOp %u32 IMul %count %three
    %array = OpTypeArray %f32 %tripled)");
  const Facts& facts = module.facts();
  const SpecializedValue given[] = {{7, 5}};
  const Constants specialized(facts.types(), facts.annotations(), given);
  EXPECT_EQ(facts.constants().count(module.type("array")), 6U);
  EXPECT_EQ(specialized.count(module.type("array")), 15U);
  EXPECT_FALSE(specialized.fixed(module.id("tripled")));
}

TEST(Constants, AreUnknownInACycle) {
  const Declared module("%a = OpSpecConstantOp %u32 IAdd %b %one\n%b = OpSpecConstantOp %u32 IAdd %a %one");
  EXPECT_FALSE(module.value("a"));
  EXPECT_FALSE(module.value("b"));
}

TEST(Constants, SurviveAChainOfAHundredThousand) {
  const Declared module("%c0 = OpSpecConstant %u32 0\n" + chain("c", 100'000, "OpSpecConstantOp %u32 IAdd", "%three"));
  EXPECT_EQ(module.value("c100000").bits(), 300'000U);
}

/// The bits that an operation gives, written as it follows `OpSpecConstantOp`.
std::optional<std::uint64_t> evaluated(const std::string& operation) {
  const Declared module(R"(
    %zero = OpConstant %u32 0
    %thirty_two = OpConstant %u32 32
    %minus_one = OpConstant %i32 -1
    %minus_seven = OpConstant %i32 -7
    %least = OpConstant %i32 -2147483648
    %tie = OpConstant %f32 2049
    %no = OpConstantFalse %bool
    %pair = OpConstantComposite %uvec2 %one %three
    %changed = OpSpecConstantOp %uvec2 CompositeInsert %thirty_two %pair 0
    %mixed = OpSpecConstantOp %uvec2 VectorShuffle %pair %changed 2 0xffffffff
    %doubled = OpSpecConstantOp %uvec2 IAdd %pair %pair
    %result = OpSpecConstantOp )" +
                        operation);
  const Constant result = module.value("result");
  return result ? std::optional(result.bits()) : std::nullopt;
}

TEST(Evaluation, GivesWhatTheSpecificationDefines) {
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"%i32 SDiv %minus_seven %three", 0xfffffffe},
      {"%i32 SRem %minus_seven %three", 0xffffffff},
      {"%i32 SMod %minus_seven %three", 2},
      {"%u32 UDiv %minus_seven %three", 0x55555553},
      {"%i32 ShiftRightArithmetic %minus_seven %one", 0xfffffffc},
      {"%i32 ShiftRightLogical %minus_seven %one", 0x7ffffffc},
      {"%u32 ISub %zero %one", 0xffffffff},
      {"%u8 UConvert %minus_seven", 0xf9},
      {"%u64 SConvert %minus_one", UINT64_MAX},
      {"%bool SLessThan %minus_one %one", 1},
      {"%bool ULessThan %minus_one %one", 0},
      {"%f16 FConvert %tie", 0x6800},
      {"%u32 Select %no %one %three", 3},
      {"%u32 CompositeExtract %changed 0", 32},
      {"%u32 CompositeExtract %changed 1", 3},
      {"%u32 CompositeExtract %mixed 0", 32},
      {"%u32 CompositeExtract %doubled 1", 6},
      {"%u64 Bitcast %pair", 0x300000001},
  };
  for (const auto& [operation, bits] : cases) EXPECT_EQ(evaluated(operation), bits) << operation;
}

TEST(Evaluation, GivesNothingForWhatIsUndefinedOrIllTyped) {
  for (const char* operation :
       {"%u32 UDiv %one %zero", "%i32 SDiv %least %minus_one", "%u32 ShiftLeftLogical %one %thirty_two",
        "%u32 CompositeExtract %mixed 1", "%u32 CompositeExtract %pair 2", "%u32 IAdd %one %tie", "%f32 IAdd %one %one",
        "%u32 IAdd %one %nowhere"}) {
    EXPECT_FALSE(evaluated(operation).has_value()) << operation;
  }
}

}  // namespace
}  // namespace spirv
