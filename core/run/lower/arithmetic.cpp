// Lowers the core's arithmetic, comparisons and conversions. Vectors and matrices become steps on their scalars.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

bool is_by_component(Op opcode) {
  const auto within = [opcode](Op first, Op last) { return first <= opcode && opcode <= last; };
  return within(Op::ConvertFToU, Op::QuantizeToF16) || within(Op::SatConvertSToU, Op::SatConvertUToS) ||
         within(Op::SNegate, Op::FMod) || within(Op::IsNan, Op::LogicalNot) ||
         within(Op::IEqual, Op::FUnordGreaterThanEqual) || within(Op::ShiftRightLogical, Op::BitCount);
}

/// Matrices are held column by column. A vector on the left is one row, and on the right one column.
Numbers product(Lowering& lowering, const Numbers& left, const Numbers& right, std::size_t inner) {
  Numbers result;
  if (inner == 0 || left.size() > 256 || right.size() > 256) return result;
  const std::size_t rows = left.size() / inner;
  for (std::size_t column = 0; column < right.size() / inner; ++column) {
    for (std::size_t row = 0; row < rows; ++row) {
      Numbers across;
      Numbers down;
      for (std::size_t index = 0; index < inner; ++index) {
        across.push_back(left[index * rows + row]);
        down.push_back(right[column * inner + index]);
      }
      result.push_back(dot(lowering, across, down));
    }
  }
  return result;
}

/// The operations whose result is a struct of a low part and a high part.
Numbers extended(Lowering& lowering, Op opcode, const Numbers& left, const Numbers& right) {
  Numbers low;
  Numbers high;
  for (std::size_t index = 0; index < left.size(); ++index) {
    const Number a = left[index];
    const Number b = right[index];
    if (opcode == Op::IAddCarry || opcode == Op::ISubBorrow) {
      const bool adds = opcode == Op::IAddCarry;
      low.push_back(lowering.apply(adds ? Op::IAdd : Op::ISub, a, b));
      high.push_back({lowering.test(Op::ULessThan, adds ? low.back() : a, b).low, zero_slot, a.format});
    } else {
      low.push_back(lowering.apply(Op::IMul, a, b));
      high.push_back(lowering.apply(opcode == Op::SMulExtended ? OpenClOp::s_mul_hi : OpenClOp::u_mul_hi, a, b));
    }
  }
  low.insert(low.end(), high.begin(), high.end());
  return low;
}

Number integer_dot(Lowering& lowering, Op opcode) {
  const bool left_signed = opcode != Op::UDot && opcode != Op::UDotAccSat;
  const bool right_signed = opcode == Op::SDot || opcode == Op::SDotAccSat;
  const auto widened = [&](std::size_t position, bool is_signed) {
    Numbers parts = lowering.operand(position);
    if (parts.size() == 1) parts = recut(lowering, parts, {8});
    for (Number& part : parts)
      part = lowering.convert(is_signed ? Op::SConvert : Op::UConvert, part, lowering.result_format());
    return parts;
  };
  const Numbers left = widened(0, left_signed);
  const Number sum = dot(lowering, left, widened(1, right_signed));
  if (opcode < Op::SDotAccSat) return sum;
  return lowering.apply(left_signed ? OpenClOp::s_add_sat : OpenClOp::u_add_sat, sum, lowering.operand(2)[0]);
}

}  // namespace

Number dot(Lowering& lowering, const Numbers& left, const Numbers& right) {
  const bool is_float = left[0].format.layout != nullptr;
  Number sum;
  for (std::size_t index = 0; index < left.size(); ++index) {
    const Number term = lowering.apply(is_float ? Op::FMul : Op::IMul, left[index], right[index]);
    sum = index == 0 ? term : lowering.apply(is_float ? Op::FAdd : Op::IAdd, sum, term);
  }
  return sum;
}

Number interpolate(Lowering& lowering, const Number& x, const Number& y, const Number& share) {
  return lowering.apply(Op::FAdd, x, lowering.apply(Op::FMul, lowering.apply(Op::FSub, y, x), share));
}

void lower_by_component(Lowering& lowering, Operator what, std::span<const Id> operands) {
  ScalarComputation computation{what, lowering.result_format()};
  const Id result_id = lowering.instruction.result();
  if (const std::optional<Word> mode = lowering.annotations.find(result_id, Decoration::FPRoundingMode))
    computation.rounding = FPRoundingMode{*mode};
  computation.saturates = lowering.annotations.has(result_id, Decoration::SaturatedConversion);
  if (lowering.annotations.has(result_id, Decoration::SaturatedToLargestFloat8NormalConversionEXT))
    lowering.refuse("Saturating conversions to floats of 8 bits are not supported.");
  std::array<Numbers, 4> values;
  const std::size_t count = std::min(operands.size(), values.size());
  for (std::size_t position = 0; position < count; ++position) values[position] = lowering.numbers(operands[position]);
  Numbers result;
  for (std::size_t index = 0; index < values[0].size(); ++index) {
    const std::array parts{values[0][index], values[1][index], values[2][index], values[3][index]};
    result.push_back(lowering.apply(computation, std::span(parts).first(count)));
  }
  lowering.define(result);
}

bool lower_arithmetic(Lowering& lowering) {
  const Instruction instruction = lowering.instruction;
  const Op opcode = instruction.opcode();
  const bool scales = opcode == Op::VectorTimesScalar || opcode == Op::MatrixTimesScalar;
  if (scales || is_by_component(opcode)) {
    lower_by_component(lowering, scales ? Op::FMul : opcode, instruction.arguments());
    return true;
  }
  switch (opcode) {
    case Op::Dot:
    case Op::VectorTimesMatrix:
    case Op::MatrixTimesVector:
    case Op::MatrixTimesMatrix:
    case Op::OuterProduct: {
      const std::size_t inner =
          opcode == Op::OuterProduct ? 1 : lowering.types.of_value(instruction.argument(0)).count();
      const Numbers left = lowering.operand(0);
      lowering.define(product(lowering, left, lowering.operand(1), inner));
      return true;
    }
    case Op::IAddCarry:
    case Op::ISubBorrow:
    case Op::UMulExtended:
    case Op::SMulExtended: {
      const Numbers left = lowering.operand(0);
      lowering.define(extended(lowering, opcode, left, lowering.operand(1)));
      return true;
    }
    case Op::SDot:
    case Op::UDot:
    case Op::SUDot:
    case Op::SDotAccSat:
    case Op::UDotAccSat:
    case Op::SUDotAccSat: lowering.define(integer_dot(lowering, opcode)); return true;
    case Op::Any:
    case Op::All: {
      const Numbers parts = lowering.operand(0);
      Number result = parts[0];
      for (std::size_t index = 1; index < parts.size(); ++index)
        result = lowering.apply(opcode == Op::Any ? Op::LogicalOr : Op::LogicalAnd, result, parts[index]);
      lowering.define(result);
      return true;
    }
    default: return false;
  }
}

}  // namespace spirv::run
