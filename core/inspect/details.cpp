#include "inspect/details.h"

#include "module/operand_decoder.h"
#include "module/sentence.h"
#include "semantics/types.h"
#include "text/integers.h"
#include "text/synopsis.h"

namespace spirv {
namespace {

/// The grammar names a run of operands by its first few: "Argument 0, Argument 1, ..." or "Variable, Parent, ...".
/// This is the name of the one that comes after `earlier` others.
std::string name_within_run(std::string_view names, std::size_t earlier) {
  const std::size_t comma = names.find(", ");
  if (comma == std::string_view::npos || !names.ends_with("...")) return std::string(names);
  const std::string_view first = names.substr(0, comma);
  const std::string_view second = names.substr(comma + 2, names.find(',', comma + 2) - comma - 2);
  // The case of the first letter varies.
  const std::size_t period = first.substr(1, 3) == second.substr(1, 3) ? 1 : 2;
  const std::string_view name = earlier % period == 0 ? first : second;
  const std::size_t digit = name.find_first_of("01");
  if (digit == std::string_view::npos) return std::string(name);
  const std::uint64_t number = earlier / period + (name[digit] == '1' ? 1 : 0);
  return sentence("{}{}{}", {name.substr(0, digit), number, name.substr(digit + 1)});
}

}  // namespace

std::vector<NamedOperand> named_operands(const Module& module, const IdNames& labels, Instruction instruction) {
  const Listing listing(module, labels);
  const std::vector<const OperandSpec*> specs = operand_specs(module, instruction);
  std::vector<NamedOperand> named;
  std::string_view run;
  std::size_t run_start = 0;
  for (std::size_t at = 0; at < instruction.operands().size(); ++at) {
    const Operand& operand = instruction.operands()[at];
    if (operand.category == OperandCategory::Result) continue;
    const std::string_view name = specs[at] ? operand_name(*specs[at]) : "Unexplained words";
    if (name != run) run_start = at;
    run = name;
    named.push_back({name_within_run(name, at - run_start), listing.token(instruction, operand)});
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

std::optional<std::string_view> block_name(const Facts& facts, Instruction variable) {
  const Annotations& annotations = facts.annotations();
  if (variable.opcode() != Op::Variable || !annotations.name(variable.result()).value_or("").empty()) return {};
  const Id block = facts.types()[variable.type()].pointee().without_arrays().id();
  if (!annotations.is_block(block)) return {};
  const std::string_view name = annotations.name(block).value_or("");
  return name.empty() ? std::nullopt : std::optional(name);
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
