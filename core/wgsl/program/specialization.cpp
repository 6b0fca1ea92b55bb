#include "wgsl/program/specialization.h"

#include <ranges>

#include "module/types.h"

namespace spirv::wgsl {
namespace {

/// The operations that lengths are made of. Signed ones are known only where they agree with unsigned ones.
std::optional<Word> apply(Op opcode, Word left, Word right) {
  const bool signs_agree = (left | right) <= INT32_MAX;
  const auto only_if = [](bool holds, Word value) { return holds ? std::optional(value) : std::nullopt; };
  switch (opcode) {
    case Op::IAdd: return left + right;
    case Op::ISub: return left - right;
    case Op::IMul: return left * right;
    case Op::UDiv:
    case Op::SDiv: return only_if(right != 0 && signs_agree, left / std::max(right, 1U));
    case Op::UMod:
    case Op::SMod:
    case Op::SRem: return only_if(right != 0 && signs_agree, left % std::max(right, 1U));
    case Op::ShiftLeftLogical: return only_if(right < 32, left << right % 32);
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic: return only_if(right < 32 && signs_agree, left >> right % 32);
    case Op::BitwiseAnd:
    case Op::LogicalAnd: return left & right;
    case Op::BitwiseOr:
    case Op::LogicalOr: return left | right;
    case Op::IEqual: return left == right;
    case Op::INotEqual: return left != right;
    case Op::ULessThan:
    case Op::SLessThan: return only_if(signs_agree, left < right);
    case Op::UGreaterThan:
    case Op::SGreaterThan: return only_if(signs_agree, left > right);
    default: return std::nullopt;
  }
}

}  // namespace

Specialization::Specialization(const Module& module) : module_(module) {
  for (const InstructionIndex index : module.globals()) {
    const Op opcode = module.opcode(index);
    if (opcode < Op::SpecConstantTrue || opcode > Op::SpecConstantOp) continue;
    entries_.try_emplace(module[index].result(), Entry{evaluate(module[index])});
  }
  if (entries_.empty()) return;
  for (const InstructionIndex index : module.globals() | std::views::reverse) {
    const Instruction instruction = module[index];
    if (instruction.opcode() != Op::TypeArray && !is_fixed(instruction.result())) continue;
    instruction.for_each_use([&](Id id) {
      if (const auto found = entries_.find(id); found != entries_.end()) found->second.is_fixed = true;
    });
  }
}

std::optional<Word> Specialization::evaluate(Instruction operation) const {
  switch (operation.opcode()) {
    case Op::SpecConstantTrue: return 1;
    case Op::SpecConstantFalse: return 0;
    case Op::SpecConstant:
      if (module_.definition(operation.type()).opcode() != Op::TypeInt) return std::nullopt;
      return operation.argument(0);
    case Op::SpecConstantOp: break;
    default: return std::nullopt;
  }
  const auto opcode = static_cast<Op>(operation.argument(0));
  if (opcode == Op::CompositeExtract && operation.arguments().size() == 3) {
    return default_value(module_.definition(operation.argument(1)).argument(operation.argument(2) & 0xffff));
  }
  const std::optional<Word> left = default_value(operation.argument(1));
  if (left && opcode == Op::Select) return default_value(operation.argument(*left != 0 ? 2 : 3));
  const std::optional<Word> right = default_value(operation.argument(2));
  return left && right ? apply(opcode, *left, *right) : std::nullopt;
}

std::optional<Word> Specialization::default_value(Id constant) const {
  if (const std::optional<std::uint64_t> value = integer_constant(module_, constant)) {
    return std::min<std::uint64_t>(*value, UINT32_MAX);
  }
  const auto found = entries_.find(constant);
  return found == entries_.end() ? std::nullopt : found->second.value;
}

bool Specialization::is_fixed(Id constant) const {
  const auto found = entries_.find(constant);
  return found != entries_.end() && found->second.is_fixed;
}

}  // namespace spirv::wgsl
