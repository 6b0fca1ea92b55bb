#include <gtest/gtest.h>

#include <set>

#include "semantics/operation.h"
#include "support.h"

namespace spirv {
namespace {

using Role = OperandRule::Role;

/// Calls `visit(spec, row)` for every instruction that the table has to cover.
template <typename Visit>
void for_each_operation(Visit visit) {
  for (const InstructionSpec& spec : core_instructions().instructions) visit(spec, find_operation(Op{spec.opcode}));
  for (const ExtSet set : {ExtSet::Glsl, ExtSet::OpenCl, ExtSet::AmdTrinary}) {
    for (const InstructionSpec& spec : extended_instruction_sets()[std::to_underlying(set)].instructions) {
      visit(spec, find_operation(set, spec.opcode));
    }
  }
}

TEST(Operations, EveryInstructionOfTheGrammarHasOneRow) {
  std::set<const Operation*> rows;
  std::size_t instructions = 0;
  for_each_operation([&](const InstructionSpec& spec, const Operation* row) {
    ASSERT_NE(row, nullptr) << spec.name;
    rows.insert(row);
    ++instructions;
  });
  std::size_t listed = 0;
  for (const Operation* row : rows) listed += row->numbers.size();
  EXPECT_EQ(listed, instructions);
}

TEST(Operations, OnlyAVendorsOpcodeGoesUnmodelled) {
  for_each_operation([](const InstructionSpec& spec, const Operation* row) {
    if (!row || row->is_modelled()) return;
    const bool carries_another = spec.name.starts_with("OpExtInst") || spec.name == "OpSpecConstantOp";
    const bool is_vendors =
        spec.name.ends_with("INTEL") || spec.name.ends_with("ALTERA") || spec.name.ends_with("AMDX");
    EXPECT_TRUE(carries_another || is_vendors) << spec.name;
    EXPECT_EQ(row->effect, Effect::Writes) << spec.name;
  });
}

TEST(Operations, RulesFitTheOperandsOfTheGrammar) {
  for_each_operation([](const InstructionSpec& spec, const Operation* row) {
    if (!row) return;
    const OperandSpecs operands = spec.operands.subspan(spec.result_word);
    ASSERT_LE(row->operands.size(), operands.size()) << spec.name;
    std::size_t position = 0;
    for (const OperandRule& rule : row->operands) {
      const OperandSpec& operand = operands[position];
      EXPECT_EQ(rule.role == Role::Literal, operand.category != OperandCategory::Id) << spec.name << position;
      EXPECT_EQ(rule.role == Role::Semantics, operand.kind == OperandKind::IdMemorySemantics) << spec.name << position;
      EXPECT_TRUE(rule.role == Role::Scope || operand.kind != OperandKind::IdScope) << spec.name << position;
      EXPECT_TRUE(rule.other == OperandRule::result || rule.other < position) << spec.name << position;
      const bool writes = rule.use == Use::Written || rule.use == Use::ReadAndWritten;
      EXPECT_TRUE(!writes || row->effect == Effect::Writes) << spec.name << position;
      ++position;
    }
  });
}

TEST(Operations, RulesFollowRepeatedOperandsAndStopAtAMask) {
  const Module module = module_of(R"(
    %1 = OpExtInstImport "GLSL.std.450"
    %2 = OpAccessChain %9 %10 %11 %12 %13
    %3 = OpImageFetch %9 %10 %11 Lod %12
    %4 = OpExtInst %9 %1 Modf %10 %11)");
  const AppliedOperation chain(module, module.definition(2));
  EXPECT_EQ(chain.rule(0)->use, Use::Forwarded);
  EXPECT_EQ(chain.rule(3), chain.rule(1));
  EXPECT_EQ(AppliedOperation(module, module.definition(3)).rule(3), nullptr);
  const AppliedOperation modf(module, module.definition(4));
  EXPECT_EQ(module.definition(4).word(modf.operands()[1]), 11U);
  EXPECT_EQ(modf.rule(1)->use, Use::Written);
  EXPECT_STREQ(modf.operand_name(1), "i");
}

}  // namespace
}  // namespace spirv
