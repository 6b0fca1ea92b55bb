#include "transform/optimize/soundness.h"

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode unreadable{"kept as it is: {} cannot be read"};
constexpr ReasonCode misplaced{"kept as it is: {} is out of place"};
constexpr ReasonCode wrong_id{"kept as it is: {} has an id that is undefined, defined twice or not for that use"};
constexpr ReasonCode used_outside{"kept as it is: {} may use or define one of its ids"};
constexpr ReasonCode unfinished{"kept as it is: it has no OpFunctionEnd"};
}  // namespace why

bool can_follow(Op previous, Op opcode, bool is_entry_block) {
  if (previous == Op::Function || previous == Op::FunctionParameter) {
    return opcode == Op::FunctionParameter || opcode == Op::Label;
  }
  if (opcode == Op::Label || opcode == Op::FunctionEnd) return is_terminator(previous);
  if (is_terminator(previous) || opcode == Op::FunctionParameter) return false;
  if (previous == Op::SelectionMerge) return opcode == Op::BranchConditional || opcode == Op::Switch;
  if (previous == Op::LoopMerge) return opcode == Op::BranchConditional || opcode == Op::Branch;
  if (opcode == Op::Phi) return !is_entry_block && (previous == Op::Label || previous == Op::Phi);
  return !is_variable(opcode) || is_entry_block;
}

bool takes_label_at(Op opcode, std::size_t word) {
  if (opcode == Op::Phi) return word >= 4 && word % 2 == 0;
  if (opcode == Op::BranchConditional || opcode == Op::Switch) return word >= 2;
  return opcode == Op::Branch || is_merge(opcode);
}

}  // namespace

Soundness::Soundness(const Module& module)
    : module_(module),
      unexplained_(module),
      first_function_(end_of_declarations(module)),
      outside_users_(module.functions().size(), none) {
  for (const InstructionIndex index : module.globals()) {
    has_stray_labels_ |= module.opcode(index) == Op::Label;
    module[index].for_each_use([&](Id id) {
      const InstructionIndex used = module.index_of(id);
      if (used == none || used < first_function_ || only_annotates(module, module[index], id)) return;
      const FunctionIndex owner = module.opcode(used) == Op::Function ? none : module.function_of(used);
      if (owner != none) outside_users_[owner] = index;
    });
  }
  for (const Instruction instruction : module) {
    const InstructionIndex first = module.index_of(instruction.result());
    if (first == none || first == instruction.index() || module.function_of(first) == none) continue;
    outside_users_[module.function_of(first)] = instruction.index();
  }
}

bool Soundness::has_sound_ids(const Function& function, Instruction instruction) const {
  const Op opcode = instruction.opcode();
  const Word* words = instruction.words().data();
  const bool names_blocks = opcode >= Op::Phi && opcode <= Op::Switch;
  for (const Operand& operand : instruction.operands()) {
    if (!operand.is_id()) continue;
    const InstructionIndex used = module_.index_of(words[operand.offset]);
    const bool is_inside = function.begin < used && used < function.end;
    if (operand.category == OperandCategory::Result) {
      if (used != instruction.index()) return false;
    } else if (names_blocks && takes_label_at(opcode, operand.offset)) {
      if (!is_inside || module_.opcode(used) != Op::Label) return false;
      if (opcode != Op::Phi && used == module_.blocks(function).front().begin) return false;
    } else if (used < first_function_) {
      if (has_stray_labels_ && module_.opcode(used) == Op::Label) return false;
    } else if (operand.category == OperandCategory::ResultType || used == none ||
               (is_inside ? module_.opcode(used) == Op::Label : module_.opcode(used) != Op::Function)) {
      return false;
    }
  }
  return true;
}

Reason Soundness::fault_of(const Function& function) const {
  if (module_.opcode(function.end - 1) != Op::FunctionEnd) return why::unfinished;
  const InstructionIndex outside_user = outside_users_[&function - module_.functions().data()];
  if (outside_user != none) return {why::used_outside, {InstructionAt{outside_user}}};
  const InstructionIndex entry_end = module_.blocks(function).front().end;
  Op previous = Op::Function;
  for (const Instruction instruction : module_.instructions(function)) {
    const InstructionAt at{instruction.index()};
    if (instruction.flaw() != Flaw::None) return {why::unreadable, {at}};
    if (is_line(instruction.opcode())) continue;
    if (!has_sound_ids(function, instruction)) return {why::wrong_id, {at}};
    if (at.index == function.begin) continue;
    if (!can_follow(std::exchange(previous, instruction.opcode()), instruction.opcode(), at.index < entry_end)) {
      return {why::misplaced, {at}};
    }
    if (!module_.has_unexplained_words() || instruction.result() == 0) continue;
    const InstructionIndex mention = unexplained_.mention_of(instruction.result());
    if (mention != none && module_.function_of(mention) == none) return {why::used_outside, {InstructionAt{mention}}};
  }
  return {};
}

}  // namespace spirv::optimize
