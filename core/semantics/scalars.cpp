// What the core's arithmetic, comparisons and operations on bits give for one component.
#include "semantics/scalars.h"

#include <cmath>

namespace spirv {
namespace {

ScalarBits signed_division(Op opcode, const Scalar& left, const Scalar& right) {
  const std::int64_t a = left.signed_bits();
  const std::int64_t b = right.signed_bits();
  const bool overflows = b == -1 && left.bits == 1ULL << (left.format.width - 1);
  if (b == 0 || overflows) return std::nullopt;
  if (opcode == Op::SDiv) return a / b;
  const std::int64_t rest = a % b;
  return opcode == Op::SMod && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

ScalarBits bit_field(Op opcode, const std::array<Scalar, 4>& operands) {
  const bool inserts = opcode == Op::BitFieldInsert;
  const std::uint64_t base = operands[0].bits;
  const std::uint64_t offset = operands[1 + inserts].bits;
  const std::uint64_t count = operands[2 + inserts].bits;
  const std::uint32_t width = operands[0].format.width;
  if (offset > width || count > width - offset) return std::nullopt;
  if (count == 0) return inserts ? base : 0;
  const ScalarFormat field{static_cast<std::uint32_t>(count)};
  if (inserts) return (base & ~(field.all_bits() << offset)) | (operands[1].bits & field.all_bits()) << offset;
  const Scalar taken{base >> offset & field.all_bits(), field};
  return opcode == Op::BitFieldSExtract ? taken.signed_bits() : taken.bits;
}

ScalarBits of_integers(Op opcode, const ScalarComputation& computation) {
  const Scalar& left = computation.operands[0];
  const Scalar& right = computation.operands[1];
  const std::uint64_t a = left.bits;
  const std::uint64_t b = right.bits;
  const bool can_shift = b < left.format.width;
  switch (opcode) {
    case Op::SNegate: return 0 - a;
    case Op::Not:
    case Op::LogicalNot: return ~a;
    case Op::IAdd: return a + b;
    case Op::ISub: return a - b;
    case Op::IMul: return a * b;
    case Op::UDiv: return b != 0 ? ScalarBits(a / b) : std::nullopt;
    case Op::UMod: return b != 0 ? ScalarBits(a % b) : std::nullopt;
    case Op::SDiv:
    case Op::SRem:
    case Op::SMod: return signed_division(opcode, left, right);
    case Op::ShiftLeftLogical: return can_shift ? ScalarBits(a << b) : std::nullopt;
    case Op::ShiftRightLogical: return can_shift ? ScalarBits(a >> b) : std::nullopt;
    case Op::ShiftRightArithmetic: return can_shift ? ScalarBits(left.signed_bits() >> b) : std::nullopt;
    case Op::BitwiseAnd:
    case Op::LogicalAnd: return a & b;
    case Op::BitwiseOr:
    case Op::LogicalOr: return a | b;
    case Op::BitwiseXor: return a ^ b;
    case Op::BitCount: return std::popcount(a);
    case Op::BitReverse: return __builtin_bitreverse64(a) >> (64 - left.format.width);
    case Op::BitFieldInsert:
    case Op::BitFieldSExtract:
    case Op::BitFieldUExtract: return bit_field(opcode, computation.operands);
    case Op::IEqual:
    case Op::LogicalEqual: return a == b;
    case Op::INotEqual:
    case Op::LogicalNotEqual: return a != b;
    case Op::ULessThan: return a < b;
    case Op::ULessThanEqual: return a <= b;
    case Op::UGreaterThan: return a > b;
    case Op::UGreaterThanEqual: return a >= b;
    case Op::SLessThan: return left.signed_bits() < right.signed_bits();
    case Op::SLessThanEqual: return left.signed_bits() <= right.signed_bits();
    case Op::SGreaterThan: return left.signed_bits() > right.signed_bits();
    case Op::SGreaterThanEqual: return left.signed_bits() >= right.signed_bits();
    default: return compute_conversion(computation);
  }
}

ScalarBits of_floats(Op opcode, const ScalarComputation& computation) {
  const Scalar& left = computation.operands[0];
  const double a = left.number();
  const double b = computation.operands[1].number();
  switch (opcode) {
    case Op::FNegate: return left.bits ^ left.format.layout->sign();
    case Op::FAdd: return computation.rounded(a + b);
    case Op::FSub: return computation.rounded(a - b);
    case Op::FMul: return computation.rounded(a * b);
    case Op::FDiv: return computation.rounded(a / b);
    case Op::FRem:
    case Op::FMod: {
      if (b == 0) return std::nullopt;
      const double rest = std::fmod(a, b);
      return computation.rounded(opcode == Op::FMod && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
    }
    case Op::IsNan: return std::isnan(a);
    case Op::IsInf: return std::isinf(a);
    case Op::IsFinite: return std::isfinite(a);
    case Op::IsNormal: return std::isfinite(a) && (left.bits & left.format.layout->infinity()) != 0;
    case Op::SignBitSet: return (left.bits & left.format.layout->sign()) != 0;
    case Op::Ordered: return !std::isunordered(a, b);
    case Op::Unordered: return std::isunordered(a, b);
    case Op::FOrdEqual: return a == b;
    case Op::LessOrGreater:
    case Op::FOrdNotEqual: return a < b || a > b;
    case Op::FOrdLessThan: return a < b;
    case Op::FOrdLessThanEqual: return a <= b;
    case Op::FOrdGreaterThan: return a > b;
    case Op::FOrdGreaterThanEqual: return a >= b;
    case Op::FUnordEqual: return !(a < b || a > b);
    case Op::FUnordNotEqual: return a != b;
    case Op::FUnordLessThan: return !(a >= b);
    case Op::FUnordLessThanEqual: return !(a > b);
    case Op::FUnordGreaterThan: return !(a <= b);
    case Op::FUnordGreaterThanEqual: return !(a < b);
    default: return compute_conversion(computation);
  }
}

}  // namespace

std::optional<ScalarFormat> scalar_format(Type type) {
  const Type scalar = type.scalar();
  if (scalar.is_bool()) return ScalarFormat{1};
  if (!scalar.is_number() || scalar.width() == 0 || scalar.width() > 64) return std::nullopt;
  const FloatLayout* layout = scalar.is_float() ? float_layout(scalar.format()) : nullptr;
  return scalar.is_int() || layout ? std::optional(ScalarFormat{scalar.width(), layout}) : std::nullopt;
}

ScalarBits compute(const ScalarComputation& computation) {
  const Operator what = computation.what;
  const ScalarBits bits = what.set == ExtSet::Glsl                ? compute_glsl(GlslOp{what.number}, computation)
                          : what.set == ExtSet::OpenCl            ? compute_opencl(OpenClOp{what.number}, computation)
                          : computation.operands[0].format.layout ? of_floats(Op{what.number}, computation)
                                                                  : of_integers(Op{what.number}, computation);
  return bits ? ScalarBits(*bits & computation.result.all_bits()) : std::nullopt;
}

}  // namespace spirv
