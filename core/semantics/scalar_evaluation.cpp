// Hands typed constants to `compute`, once it is sure that they are operands of the kind that the operation takes.
#include "semantics/evaluation.h"
#include "semantics/operation.h"
#include "semantics/scalars.h"

namespace spirv {
namespace {

TypeKind result_kind(Op opcode, const Operation& row, Type operand) {
  if (opcode == Op::ConvertFToS || opcode == Op::ConvertFToU) return TypeKind::Int;
  if (opcode == Op::ConvertSToF || opcode == Op::ConvertUToF) return TypeKind::Float;
  return row.topic == Topic::Comparisons ? TypeKind::Bool : operand.kind();
}

}  // namespace

Constant evaluate_scalar(Op opcode, Type result, const Constant& left, const Constant& right) {
  const Operation* row = find_operation(opcode);
  const std::size_t count = row ? row->operands.size() : 0;
  const bool is_logical = opcode >= Op::LogicalEqual && opcode <= Op::LogicalNot;
  const std::optional<ScalarFormat> format = scalar_format(result);
  if (!format || count == 0 || count > 2 || left.type().is_bool() != is_logical) return {};
  if (!result.is(result_kind(opcode, *row, left.type()))) return {};
  ScalarComputation computation{opcode, *format};
  for (std::size_t position = 0; position < count; ++position) {
    const Constant& operand = position == 0 ? left : right;
    const std::optional<ScalarFormat> own = scalar_format(operand.type());
    if (!operand.is_scalar() || !own || operand.type().kind() != left.type().kind()) return {};
    computation.operands[position] = {operand.bits(), *own};
  }
  const ScalarBits bits = compute(computation);
  return bits ? Constant::scalar(result, *bits) : Constant();
}

}  // namespace spirv
