#include "module/module.h"

#include <gmock/gmock.h>

#include <bit>

#include "module/annotations.h"
#include "module/uses.h"
#include "support.h"

namespace spirv {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using Category = OperandCategory;

std::vector<Category> categories(Instruction instruction) {
  std::vector<Category> found;
  for (const Operand& operand : instruction.operands()) found.push_back(operand.category);
  return found;
}

Instruction last_of(const Module& module) { return module[module.size() - 1]; }

TEST(Module, RefusesWhatHasNoHeader) {
  EXPECT_EQ(Module::read({}).error().code, "not-spirv");
  EXPECT_EQ(Module::read({1, 2, 3, 4, 5}).error().code, "not-spirv");
  EXPECT_EQ(Module::read({magic_number, 0x10000}).error().code, "truncated");
}

TEST(Module, KeepsByteOrderAndATruncatedTail) {
  std::vector<Word> words{magic_number, 0x10000, 0, 9, 0, 0x00020013, 1, 0x00040015, 2};
  for (Word& word : words) word = std::byteswap(word);
  const Module module = *Module::read(words);
  EXPECT_EQ(module.size(), 1);
  EXPECT_EQ(module.definition(1).opcode(), Op::TypeVoid);
  EXPECT_FALSE(module.definition(2));
  EXPECT_THAT(module.tail(), ElementsAre(0x00040015, 2));
  EXPECT_THAT(module.write(), ElementsAreArray(words));
}

TEST(Module, FindsTheFirstDefinitionOfSparseIds) {
  const Module module = module_of("%4000000000 = OpTypeVoid\n%7 = OpTypeBool\n%4000000000 = OpTypeSampler");
  EXPECT_EQ(module.index_of(4000000000), 0);
  EXPECT_EQ(module.index_of(7), 1);
  EXPECT_EQ(module.index_of(3999999999), none);
  EXPECT_EQ(module.index_of(0), none);
  EXPECT_EQ(module.computed_bound(), 4000000001);
}

TEST(Operands, MaskParametersComeInOrderOfBits) {
  const Module module = module_of("OpStore %1 %2 Aligned|MakePointerAvailable 16 %3");
  EXPECT_THAT(categories(module[0]),
              ElementsAre(Category::Id, Category::Id, Category::Mask, Category::Integer, Category::Id));
}

TEST(Operands, SwitchLiteralsAreAsWideAsTheSelector) {
  const Module module = module_of("%1 = OpTypeInt 64 0\n%2 = OpUndef %1\nOpSwitch %2 %3 5 %4 6 %5");
  const Instruction choice = last_of(module);
  ASSERT_EQ(choice.operands().size(), 6);
  EXPECT_EQ(choice.operands()[2].word_count, 2);
  EXPECT_EQ(choice.word(choice.operands()[5]), 5);
}

TEST(Operands, SpecConstantOpFollowsItsOpcode) {
  const Module module = module_of("%2 = OpSpecConstantOp %1 CompositeExtract %3 4");
  EXPECT_THAT(categories(module[0]), ElementsAre(Category::ResultType, Category::Result, Category::SpecOpcode,
                                                 Category::Id, Category::Integer));
}

TEST(Operands, AnUnknownMaskBitSpoilsOnlyItsWordWhereNoBitHasParameters) {
  const Module module = module_of("%2 = OpFunction %1 !0x40000000 %3");
  EXPECT_EQ(module[0].flaw(), Flaw::UnknownEnumerant);
  EXPECT_THAT(categories(module[0]), ElementsAre(Category::ResultType, Category::Result, Category::Raw, Category::Id));
  EXPECT_FALSE(module.has_unexplained_words());
}

TEST(Operands, AnUnknownSetMayHideIdsUnlessItIsNonSemantic) {
  EXPECT_TRUE(fixture_module("cases/text/unknown-extended-instruction-set.spvasm").has_unexplained_words());
  const Module module = module_of("%1 = OpExtInstImport \"NonSemantic.New\"\n%3 = OpExtInst %2 %1 9 %4");
  EXPECT_FALSE(module.has_unexplained_words());
  EXPECT_EQ(categories(last_of(module)).back(), Category::Id);
}

TEST(Operands, ANonSemanticInstructionMayHaveMoreIdsThanTheGrammarKnows) {
  const Module module = module_of(R"(
      %1 = OpExtInstImport "NonSemantic.Shader.DebugInfo.199"
      OpUnknown(12, 6) %2 %3 %1 0 %4)");
  EXPECT_EQ(last_of(module).flaw(), Flaw::None);
  EXPECT_EQ(categories(last_of(module)).back(), Category::Id);
}

TEST(Uses, ListEachUserOnceAndSkipLiterals) {
  const Module module = module_of("%1 = OpTypeInt 32 0\n%2 = OpConstant %1 2\n%3 = OpSpecConstantOp %1 IAdd %2 %2");
  const Adjacency uses = find_uses(module);
  EXPECT_THAT(uses[0], ElementsAre(1, 2));
  EXPECT_THAT(uses[1], ElementsAre(2));
}

TEST(Annotations, ApplyGroupsToIdsAndMembers) {
  const Module module = module_of(R"(
      OpMemberName %3 1 "second"
      OpDecorate %1 Offset 8
      %1 = OpDecorationGroup
      OpGroupDecorate %1 %2
      OpGroupMemberDecorate %1 %3 1)");
  const Annotations annotations(module);
  EXPECT_EQ(annotations.find(2, Decoration::Offset), 8);
  EXPECT_EQ(annotations.find(3, Decoration::Offset, 1), 8);
  EXPECT_FALSE(annotations.has(3, Decoration::Offset));
  EXPECT_EQ(annotations.name(3, 1), "second");
  EXPECT_EQ(annotations.name(3), std::nullopt);
}

}  // namespace
}  // namespace spirv
