// What the functions of GLSL.std.450 and OpenCL.std give for one component. Outside its domain, a function gives NaN.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "semantics/scalars.h"

namespace spirv {
namespace {

/// Exact for powers of two, and needs no table of its own.
double binary_logarithm(double value) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  const bool is_low = fraction < std::numbers::sqrt2 / 2;
  return std::log(is_low ? fraction * 2 : fraction) * std::numbers::log2e + (exponent - is_low);
}

/// The high half of the product of two integers of one width.
std::uint64_t high_product(const Scalar& left, const Scalar& right, bool is_signed) {
  const std::uint64_t a = left.bits;
  const std::uint64_t b = right.bits;
  std::uint64_t high = 0;
  if (left.format.width <= 32) {
    high = a * b >> left.format.width;
  } else {
    const std::uint64_t middle = (a >> 32) * (b & UINT32_MAX) + ((a & UINT32_MAX) * (b & UINT32_MAX) >> 32);
    high = (a >> 32) * (b >> 32) + (middle >> 32) + (((a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX)) >> 32);
  }
  return is_signed ? high - (left.signed_bits() < 0 ? b : 0) - (right.signed_bits() < 0 ? a : 0) : high;
}

std::uint64_t saturating_sum(const Scalar& left, const Scalar& right, bool subtracts) {
  const auto most = static_cast<std::int64_t>(left.format.all_bits() >> 1);
  std::int64_t sum = 0;
  const bool overflows = subtracts ? __builtin_sub_overflow(left.signed_bits(), right.signed_bits(), &sum)
                                   : __builtin_add_overflow(left.signed_bits(), right.signed_bits(), &sum);
  return overflows ? (left.signed_bits() < 0 ? ~most : most) : std::clamp(sum, ~most, most);
}

ScalarBits opencl_of_integers(OpenClOp opcode, const Scalar& left, const Scalar& right) {
  const std::uint64_t a = left.bits;
  const std::uint64_t b = right.bits;
  const std::int64_t signed_a = left.signed_bits();
  const std::int64_t signed_b = right.signed_bits();
  const std::uint32_t width = left.format.width;
  switch (opcode) {
    case OpenClOp::u_abs: return a;
    case OpenClOp::s_abs_diff: return signed_a < signed_b ? b - a : a - b;
    case OpenClOp::u_abs_diff: return a < b ? b - a : a - b;
    case OpenClOp::s_add_sat: return saturating_sum(left, right, false);
    case OpenClOp::s_sub_sat: return saturating_sum(left, right, true);
    case OpenClOp::u_add_sat: return a + std::min(b, left.format.all_bits() - a);
    case OpenClOp::u_sub_sat: return a - std::min(a, b);
    case OpenClOp::s_hadd: return (signed_a >> 1) + (signed_b >> 1) + (signed_a & signed_b & 1);
    case OpenClOp::s_rhadd: return (signed_a >> 1) + (signed_b >> 1) + ((signed_a | signed_b) & 1);
    case OpenClOp::u_hadd: return (a >> 1) + (b >> 1) + (a & b & 1);
    case OpenClOp::u_rhadd: return (a >> 1) + (b >> 1) + ((a | b) & 1);
    case OpenClOp::clz: return width - std::bit_width(a);
    case OpenClOp::ctz: return std::min<std::uint32_t>(std::countr_zero(a), width);
    case OpenClOp::s_mul_hi: return high_product(left, right, true);
    case OpenClOp::u_mul_hi: return high_product(left, right, false);
    case OpenClOp::rotate: return b % width == 0 ? a : a << b % width | a >> (width - b % width);
    case OpenClOp::s_upsample:
    case OpenClOp::u_upsample: return a << width % 64 | b;
    default: return std::nullopt;
  }
}

std::optional<double> opencl_of_floats(OpenClOp opcode, const Scalar& left, const Scalar& right) {
  const double x = left.number();
  const double y = right.format.layout ? right.number() : static_cast<double>(right.signed_bits());
  switch (opcode) {
    case OpenClOp::acospi: return std::acos(x) / std::numbers::pi;
    case OpenClOp::asinpi: return std::asin(x) / std::numbers::pi;
    case OpenClOp::atanpi: return std::atan(x) / std::numbers::pi;
    case OpenClOp::atan2pi: return std::atan2(x, y) / std::numbers::pi;
    case OpenClOp::cbrt: return std::cbrt(x);
    case OpenClOp::copysign: return std::copysign(x, y);
    case OpenClOp::cospi: return std::sin((0.5 - std::abs(std::remainder(x, 2))) * std::numbers::pi);
    case OpenClOp::sinpi: return std::trunc(x) == x ? x * 0 : std::sin(std::remainder(x, 2) * std::numbers::pi);
    case OpenClOp::exp10: return std::pow(10, x);
    case OpenClOp::expm1: return std::expm1(x);
    case OpenClOp::fdim: return x <= y ? 0 : x - y;
    case OpenClOp::fmod: return std::fmod(x, y);
    case OpenClOp::hypot: return std::hypot(x, y);
    case OpenClOp::log10: return std::log10(x);
    case OpenClOp::log1p: return std::log1p(x);
    case OpenClOp::maxmag: return std::abs(x) > std::abs(y) ? x : std::abs(y) > std::abs(x) ? y : std::fmax(x, y);
    case OpenClOp::minmag: return std::abs(x) < std::abs(y) ? x : std::abs(y) < std::abs(x) ? y : std::fmin(x, y);
    case OpenClOp::remainder: return std::remainder(x, y);
    case OpenClOp::pown: return std::pow(x, y);
    case OpenClOp::round: return std::round(x);
    default: return std::nullopt;
  }
}

std::optional<double> glsl_of_floats(GlslOp opcode, const ScalarComputation& computation) {
  const double x = computation.operands[0].number();
  const double y = computation.operands[1].number();
  switch (opcode) {
    case GlslOp::Round:
    case GlslOp::RoundEven: return std::nearbyint(x);
    case GlslOp::Trunc: return std::trunc(x);
    case GlslOp::Floor: return std::floor(x);
    case GlslOp::Ceil: return std::ceil(x);
    case GlslOp::FAbs: return std::abs(x);
    case GlslOp::FSign: return x > 0 ? 1 : x < 0 ? -1 : 0;
    case GlslOp::Radians: return x * (std::numbers::pi / 180);
    case GlslOp::Degrees: return x * (180 / std::numbers::pi);
    case GlslOp::Sin: return std::sin(x);
    case GlslOp::Cos: return std::cos(x);
    case GlslOp::Tan: return std::tan(x);
    case GlslOp::Asin: return std::asin(x);
    case GlslOp::Acos: return std::acos(x);
    case GlslOp::Atan: return std::atan(x);
    case GlslOp::Sinh: return std::sinh(x);
    case GlslOp::Cosh: return std::cosh(x);
    case GlslOp::Tanh: return std::tanh(x);
    case GlslOp::Asinh: return std::asinh(x);
    case GlslOp::Acosh: return std::acosh(x);
    case GlslOp::Atanh: return std::atanh(x);
    case GlslOp::Atan2: return std::atan2(x, y);
    case GlslOp::Pow: return std::pow(x, y);
    case GlslOp::Exp: return std::exp(x);
    case GlslOp::Log: return std::log(x);
    case GlslOp::Exp2: return std::exp2(x);
    case GlslOp::Log2: return binary_logarithm(x);
    case GlslOp::Sqrt: return std::sqrt(x);
    case GlslOp::FMin:
    case GlslOp::NMin: return y < x || std::isnan(x) ? y : x;
    case GlslOp::FMax:
    case GlslOp::NMax: return x < y || std::isnan(x) ? y : x;
    case GlslOp::Fma: {
      // The product of two narrower floats is exact in a double.
      const double z = computation.operands[2].number();
      return computation.result.width == 64 ? std::fma(x, y, z) : x * y + z;
    }
    case GlslOp::Ldexp:
      return std::ldexp(x, std::clamp<std::int64_t>(computation.operands[1].signed_bits(), -4096, 4096));
    default: return std::nullopt;
  }
}

}  // namespace

ScalarBits compute_glsl(GlslOp opcode, const ScalarComputation& computation) {
  const Scalar& left = computation.operands[0];
  const Scalar& right = computation.operands[1];
  if (opcode == GlslOp::Frexp) {
    // It has two results, and the format that is asked for says which.
    int exponent = 0;
    const double fraction = std::frexp(left.number(), &exponent);
    return computation.result.layout ? computation.rounded(fraction)
                                     : ScalarBits(std::isfinite(fraction) ? exponent : 0);
  }
  if (left.format.layout) {
    const std::optional<double> value = glsl_of_floats(opcode, computation);
    return value ? computation.rounded(*value) : std::nullopt;
  }
  const std::int64_t a = left.signed_bits();
  switch (opcode) {
    case GlslOp::SAbs: return a < 0 ? 0 - left.bits : left.bits;
    case GlslOp::SSign: return (a > 0) - (a < 0);
    case GlslOp::UMin: return std::min(left.bits, right.bits);
    case GlslOp::UMax: return std::max(left.bits, right.bits);
    case GlslOp::SMin: return std::min(a, right.signed_bits());
    case GlslOp::SMax: return std::max(a, right.signed_bits());
    case GlslOp::FindILsb: return a == 0 ? -1 : std::countr_zero(left.bits);
    case GlslOp::FindUMsb: return std::bit_width(left.bits) - 1;
    case GlslOp::FindSMsb: return std::bit_width(static_cast<std::uint64_t>(a < 0 ? ~a : a)) - 1;
    default: return std::nullopt;
  }
}

ScalarBits compute_opencl(OpenClOp opcode, const ScalarComputation& computation) {
  const Scalar& left = computation.operands[0];
  if (!left.format.layout) return opencl_of_integers(opcode, left, computation.operands[1]);
  const std::optional<double> value = opencl_of_floats(opcode, left, computation.operands[1]);
  return value ? computation.rounded(*value) : std::nullopt;
}

}  // namespace spirv
