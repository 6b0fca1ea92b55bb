#include "inspect/details.h"

#include "module/operand_decoder.h"
#include "text/integers.h"
#include "text/synopsis.h"

namespace spirv {

std::vector<NamedOperand> named_operands(const Module& module, const IdNames& labels, Instruction instruction) {
  const Listing listing(module, labels);
  const std::vector<const OperandSpec*> specs = operand_specs(module, instruction);
  std::vector<NamedOperand> named;
  for (std::size_t at = 0; at < instruction.operands().size(); ++at) {
    const Operand& operand = instruction.operands()[at];
    if (operand.category == OperandCategory::Result) continue;
    named.push_back({specs[at] ? operand_name(*specs[at]) : "Unexplained words", listing.token(instruction, operand)});
  }
  return named;
}

std::string decoration_text(const Module& module, const IdNames& labels, const AppliedDecoration& decoration) {
  const Listing listing(module, labels);
  const Instruction instruction = module[decoration.instruction];
  std::string text;
  for (const Operand& operand : instruction.operands()) {
    if (text.empty() && operand.kind != OperandKind::Decoration) continue;
    if (!text.empty()) text += ' ';
    text += listing.token(instruction, operand).text;
  }
  return text;
}

std::vector<InstructionIndex> users_of(const Facts& facts, Id id) {
  if (facts.module().index_of(id) != none) return {facts.users(id).begin(), facts.users(id).end()};
  std::vector<InstructionIndex> users;
  for (const Instruction instruction : facts.module()) {
    bool is_user = false;
    instruction.for_each_use([&](Id used) { is_user |= used == id; });
    if (is_user) users.push_back(instruction.index());
  }
  return users;
}

Id id_labelled(const Module& module, const IdNames& labels, std::string_view label) {
  if (label.starts_with('%')) label.remove_prefix(1);
  if (const Id named = labels.find(label)) return named;
  const Id number = decimal_id(label);
  return module.index_of(number) == none ? 0 : number;
}

}  // namespace spirv
