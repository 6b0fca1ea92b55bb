#include "wgsl/program/specialization.h"

#include <algorithm>
#include <ranges>

namespace spirv::wgsl {
namespace {

/// The `SpecId`s on which the length of some array depends.
std::unordered_set<Word> deciding_lengths(const Constants& constants, const Annotations& annotations) {
  std::unordered_set<Id> needed;
  const auto need = [&](Id id) {
    if (constants.is_specializable(id)) needed.insert(id);
  };
  for (const spirv::Type type : constants.types().all()) {
    if (type.is(TypeKind::Array)) need(type.length_id());
  }
  std::unordered_set<Word> numbers;
  if (needed.empty()) return numbers;
  // Backwards, so that each constant has its turn before its operands.
  const Module& module = constants.types().module();
  for (const InstructionIndex index : module.globals() | std::views::reverse) {
    if (!needed.contains(module[index].result())) continue;
    module[index].for_each_use(need);
    if (const std::optional<Word> number = annotations.find(module[index].result(), Decoration::SpecId))
      numbers.insert(*number);
  }
  return numbers;
}

}  // namespace

Specialization::Specialization(const Constants& constants, const Annotations& annotations,
                               std::span<const SpecializedValue> given) {
  const std::unordered_set<Word> deciding = deciding_lengths(constants, annotations);
  const Module& module = constants.types().module();
  for (const InstructionIndex index : module.globals()) {
    const Op opcode = module.opcode(index);
    if (opcode < Op::SpecConstantTrue || opcode > Op::SpecConstantOp) continue;
    const Id id = module[index].result();
    const std::optional<Word> number = annotations.find(id, Decoration::SpecId);
    const bool is_given = std::ranges::contains(given, number, &SpecializedValue::spec_id);
    bool can_fix = !number || is_given || deciding.contains(*number);
    bool is_default = number && can_fix && !is_given;
    module[index].for_each_use([&](Id operand) {
      can_fix &= !constants.is_specializable(operand) || is_fixed(operand);
      is_default |= rests_on_default(operand);
    });
    if (can_fix) fixed_.insert(id);
    if (is_default) resting_on_default_.insert(id);
  }
}

}  // namespace spirv::wgsl
