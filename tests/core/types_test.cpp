// The graph of types, their comparison and their layouts.
#include <gtest/gtest.h>

#include "declared.h"
#include "semantics/layout_rules.h"
#include "semantics/type_comparison.h"
#include "semantics/type_name.h"

namespace spirv {
namespace {

TEST(Types, AnswerHarmlesslyForWhatIsNoType) {
  const Declared module("%holder = OpTypeStruct %f32 %nowhere %one");
  EXPECT_FALSE(module.type("nowhere"));
  EXPECT_FALSE(module.type("one"));
  EXPECT_EQ(module.type("nowhere").pointee().element().part(7).width(), 0U);
  const Type holder = module.type("holder");
  EXPECT_EQ(holder.count(), 3U);
  EXPECT_FALSE(holder.is_complete());
  EXPECT_EQ(module.facts().types().member_ids(holder)[1], module.id("nowhere"));
}

TEST(Types, TakeDeclarationsInAnyOrder) {
  const Declared module("%outer = OpTypeArray %inner %three\n%inner = OpTypeStruct %vec3 %u8");
  const Type outer = module.type("outer");
  EXPECT_TRUE(outer.is_complete());
  EXPECT_EQ(outer.depth(), 3U);
  EXPECT_EQ(Types::find_within(outer, Trait::Int8).id(), module.id("u8"));
  EXPECT_FALSE(outer.contains(Trait::Float16));
}

TEST(Types, CutATypeThatContainsItself) {
  const Declared module("%a = OpTypeStruct %b\n%b = OpTypeArray %a %three\n%p = OpTypePointer Private %p");
  EXPECT_FALSE(module.type("a").is_complete());
  EXPECT_FALSE(module.type("b").is_complete());
  EXPECT_FALSE(module.facts().layouts().size(module.type("a")).has_value());
  EXPECT_TRUE(type_name(module.facts().types(), module.id("p")).starts_with("ptr<Private, ptr<Private, "));
}

std::string linked_list(const std::string& name, const std::string& payload) {
  return "OpTypeForwardPointer %to_" + name + " PhysicalStorageBuffer\n%" + name + " = OpTypeStruct %to_" + name + " " +
         payload + "\n%to_" + name + " = OpTypePointer PhysicalStorageBuffer %" + name + "\n";
}

TEST(Types, CompareThroughForwardPointers) {
  const Declared module(linked_list("a", "%f32") + linked_list("b", "%f32") + linked_list("c", "%u32"));
  const Type a = module.type("a");
  EXPECT_EQ(a.part(0).pointee().id(), a.id());
  const TypeComparison& comparison = module.facts().type_comparison();
  EXPECT_TRUE(comparison.are_alike(a, module.type("b")));
  EXPECT_EQ(comparison.hash(a), comparison.hash(module.type("b")));
  EXPECT_FALSE(comparison.are_alike(a, module.type("c")));
  EXPECT_FALSE(comparison.are_alike(module.type("to_a"), module.type("to_c")));
}

TEST(Types, DifferByDecorationsOnlyIfAsked) {
  const Declared module(R"(
    OpMemberDecorate %a 1 Offset 16
    %a = OpTypeStruct %f32 %vec3
    %b = OpTypeStruct %f32 %vec3)");
  const TypeComparison& comparison = module.facts().type_comparison();
  const Type a = module.type("a");
  const Type b = module.type("b");
  EXPECT_TRUE(comparison.are_alike(a, b, Likeness::Shape));
  EXPECT_TRUE(comparison.match_logically(a, b));
  EXPECT_FALSE(comparison.are_alike(a, b));
  EXPECT_EQ(comparison.difference(a, b).code, TypeDifference::Code::MemberDecoration);
  EXPECT_EQ(comparison.difference(a, b).member, 1U);
}

TEST(Types, HashAlikeInTwoModules) {
  const Declared first("%s = OpTypeStruct %vec3 %u32");
  const Declared second("%other = OpTypeStruct %u32 %vec3\n%s = OpTypeStruct %vec3 %u32");
  const std::uint64_t hash = first.facts().type_comparison().hash(first.type("s"));
  EXPECT_EQ(second.facts().type_comparison().hash(second.type("s")), hash);
  EXPECT_NE(second.facts().type_comparison().hash(second.type("other")), hash);
}

TEST(Types, SurviveChainsOfAHundredThousand) {
  const Declared module("%a0 = OpTypeStruct %f32\n%b0 = OpTypeStruct %f32\n" +
                        chain("a", 100'000, "OpTypeArray", "%one") + chain("b", 100'000, "OpTypeArray", "%one"));
  const Type last = module.type("a100000");
  EXPECT_EQ(last.depth(), 100'001U);
  EXPECT_EQ(last.without_arrays().id(), module.id("a0"));
  EXPECT_TRUE(module.facts().type_comparison().are_alike(last, module.type("b100000")));
  EXPECT_TRUE(module.facts().type_comparison().difference(last, module.type("b99999")));
  EXPECT_EQ(module.facts().layouts(LayoutRule::Std430).size(last), 4U);
  EXPECT_LT(type_name(module.facts().types(), last).size(), 200U);
}

TEST(Layouts, FindPaddingInTheOrderOfMemory) {
  const Declared module(R"(
    OpMemberDecorate %s 0 Offset 0
    OpMemberDecorate %s 1 Offset 16
    OpMemberDecorate %s 2 Offset 4
    %s = OpTypeStruct %f32 %f32 %f32)");
  const std::span<const MemberLayout> members = module.facts().layouts().members(module.type("s"));
  EXPECT_EQ(members[0].padding, 0U);
  EXPECT_EQ(members[1].padding, 0U);
  EXPECT_EQ(members[2].padding, 8U);
  EXPECT_EQ(module.facts().layouts().size(module.type("s")), 20U);
}

TEST(Layouts, TellTheExtentFromTheSize) {
  const Declared module(R"(
    OpDecorate %matrices ArrayStride 48
    OpMemberDecorate %s 0 Offset 0
    OpMemberDecorate %s 0 RowMajor
    OpMemberDecorate %s 0 MatrixStride 16
    %mat2x3 = OpTypeMatrix %vec3 2
    %matrices = OpTypeArray %mat2x3 %three
    %s = OpTypeStruct %matrices)");
  const MemberLayout& member = module.facts().layouts().members(module.type("s"))[0];
  EXPECT_EQ(member.size, 144U);
  // The last matrix has three rows, the last of which holds two floats.
  EXPECT_EQ(member.extent, 96U + 32 + 8);
}

TEST(Layouts, FollowTheStandardRules) {
  const Declared module(R"(
    %floats = OpTypeArray %f32 %three
    %mat2 = OpTypeMatrix %vec2 2
    %s = OpTypeStruct %f32 %vec3 %f32 %floats %mat2 %f32)");
  const auto offsets = [&](LayoutRule rule) {
    std::vector<std::uint64_t> found;
    for (const std::uint32_t member : {0, 1, 2, 3, 4, 5})
      found.push_back(module.facts().layouts(rule).offset(module.type("s"), member).value_or(1));
    return found;
  };
  EXPECT_EQ(offsets(LayoutRule::Std140), (std::vector<std::uint64_t>{0, 16, 28, 32, 80, 112}));
  EXPECT_EQ(offsets(LayoutRule::Std430), (std::vector<std::uint64_t>{0, 16, 28, 32, 48, 64}));
  EXPECT_EQ(offsets(LayoutRule::Scalar), (std::vector<std::uint64_t>{0, 4, 16, 20, 32, 48}));
}

TEST(Layouts, GiveNoSizeThatWouldOverflow) {
  const Declared module("%huge = OpConstant %u32 4000000000\n%a0 = OpTypeStruct %f32\n" +
                        chain("a", 3, "OpTypeArray", "%huge"));
  EXPECT_EQ(module.facts().layouts(LayoutRule::Scalar).size(module.type("a1")), 16'000'000'000U);
  EXPECT_FALSE(module.facts().layouts(LayoutRule::Scalar).size(module.type("a3")).has_value());
}

}  // namespace
}  // namespace spirv
