#include "semantics/exactness.h"

#include <algorithm>
#include <cmath>

namespace spirv {
namespace {

/// Zero or normal, and for a double large enough that the error of a product cannot vanish.
bool is_ordinary(const Scalar& value) {
  if (!value.format.layout) return true;
  const double size = std::abs(value.number());
  return size == 0 || (std::isfinite(size) && (value.bits & value.format.layout->infinity()) != 0 && size > 0x1p-400);
}

/// Taking away the larger term is itself exact, so it shows any error.
bool is_sum(double sum, double a, double b) { return sum - a == b && sum - b == a; }
bool is_product(double product, double a, double b) { return std::fma(a, b, -product) == 0; }

bool is_exact_glsl(GlslOp opcode, double a, double result) {
  using enum GlslOp;
  if (opcode == Sqrt) return is_product(a, result, result);
  return std::ranges::contains(std::array{RoundEven, Trunc, Floor, Ceil, FAbs, FSign, FMin, FMax, NMin, NMax}, opcode);
}

}  // namespace

bool is_exact(const ScalarComputation& computation, std::uint64_t result) {
  const Scalar& left = computation.operands[0];
  const Scalar given{result, computation.result};
  if (!left.format.layout && !given.format.layout) return true;
  if (!is_ordinary(given) || !std::ranges::all_of(computation.operands, is_ordinary)) return false;
  const double a = left.number();
  const double b = computation.operands[1].number();
  const double got = given.number();
  if (computation.what.set == ExtSet::Glsl) return is_exact_glsl(GlslOp{computation.what.number}, a, got);
  if (computation.what.set != ExtSet::Unknown) return false;
  switch (Op{computation.what.number}) {
    case Op::FNegate: return true;
    case Op::FAdd: return is_sum(got, a, b);
    case Op::FSub: return is_sum(got, a, -b);
    case Op::FMul: return is_product(got, a, b);
    case Op::FDiv: return is_product(a, got, b);
    case Op::FConvert:
    case Op::QuantizeToF16: return got == a;
    case Op::ConvertUToF: return got < 0x1p64 && static_cast<std::uint64_t>(got) == left.bits;
    case Op::ConvertSToF: return std::abs(got) < 0x1p63 && static_cast<std::int64_t>(got) == left.signed_bits();
    // Comparisons, and conversions to integers, which always cut off.
    default: return !given.format.layout;
  }
}

}  // namespace spirv
