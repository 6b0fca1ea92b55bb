// What the conversions between numbers give for one component, under each rounding mode.
#include <algorithm>
#include <cmath>

#include "semantics/scalars.h"

namespace spirv {
namespace {

/// Moves the nearest float one place if the rounding mode asks for its neighbour. `excess` has the sign of its size
/// minus the size of the exact value.
std::uint64_t directed(const ScalarComputation& computation, std::uint64_t nearest, double excess) {
  const FPRoundingMode mode = computation.rounding.value_or(FPRoundingMode::RTE);
  if (mode == FPRoundingMode::RTE) return nearest;
  const bool is_negative = (nearest & computation.result.layout->sign()) != 0;
  const bool goes_outward = mode == (is_negative ? FPRoundingMode::RTN : FPRoundingMode::RTP);
  return goes_outward ? nearest + (excess < 0) : nearest - (excess > 0);
}

ScalarBits float_to_float(const ScalarComputation& computation, double value) {
  const ScalarBits nearest = computation.rounded(value);
  if (!nearest) return std::nullopt;
  return directed(computation, *nearest, std::abs(Scalar{*nearest, computation.result}.number()) - std::abs(value));
}

ScalarBits integer_to_float(const ScalarComputation& computation, std::uint64_t size, bool is_negative) {
  if (!computation.result.layout) return std::nullopt;
  const std::uint64_t nearest = nearest_float({size, 0}, is_negative, *computation.result.layout);
  if (!computation.rounding) return nearest;
  const double got = std::abs(Scalar{nearest, computation.result}.number());
  const std::uint64_t whole = got < 0x1p64 ? static_cast<std::uint64_t>(got) : 0;
  return directed(computation, nearest, !(got < 0x1p64) || whole > size ? 1 : whole < size ? -1 : 0);
}

ScalarBits float_to_integer(const ScalarComputation& computation, double value, bool is_signed) {
  const FPRoundingMode mode = computation.rounding.value_or(FPRoundingMode::RTZ);
  const double whole = mode == FPRoundingMode::RTZ   ? std::trunc(value)
                       : mode == FPRoundingMode::RTE ? std::nearbyint(value)
                       : mode == FPRoundingMode::RTP ? std::ceil(value)
                                                     : std::floor(value);
  const std::uint64_t most = computation.result.all_bits() >> is_signed;
  const double end = static_cast<double>(1ULL << (computation.result.width - 1)) * (is_signed ? 1 : 2);
  if (whole >= (is_signed ? -end : 0) && whole < end)
    return whole < 0 ? static_cast<std::int64_t>(whole) : static_cast<std::uint64_t>(whole);
  if (!computation.saturates) return std::nullopt;
  return whole > 0 ? most : whole < 0 && is_signed ? ~most : 0;
}

std::uint64_t saturated(const ScalarComputation& computation, bool from_signed, bool to_signed) {
  const Scalar& from = computation.operands[0];
  const std::uint64_t most = computation.result.all_bits() >> to_signed;
  if (!from_signed || from.signed_bits() >= 0) return std::min(from.bits, most);
  return to_signed ? std::max(from.signed_bits(), static_cast<std::int64_t>(~most)) : 0;
}

double quantized(double value) {
  const double half = float_value(nearest_float(value, half_layout), half_layout);
  return std::abs(half) < 0x1p-14 ? std::copysign(0, value) : half;
}

}  // namespace

ScalarBits compute_conversion(const ScalarComputation& computation) {
  const Op opcode{computation.what.number};
  const Scalar& from = computation.operands[0];
  if (from.format.layout) {
    if (opcode == Op::FConvert) return float_to_float(computation, from.number());
    if (opcode == Op::QuantizeToF16) return computation.rounded(quantized(from.number()));
    if (opcode != Op::ConvertFToS && opcode != Op::ConvertFToU) return std::nullopt;
    return float_to_integer(computation, from.number(), opcode == Op::ConvertFToS);
  }
  switch (opcode) {
    case Op::UConvert: return computation.saturates ? saturated(computation, false, false) : from.bits;
    case Op::SConvert: return computation.saturates ? saturated(computation, true, true) : from.signed_bits();
    case Op::SatConvertSToU: return saturated(computation, true, false);
    case Op::SatConvertUToS: return saturated(computation, false, true);
    case Op::ConvertUToF: return integer_to_float(computation, from.bits, false);
    case Op::ConvertSToF: {
      const bool is_negative = from.signed_bits() < 0;
      const std::uint64_t size = is_negative ? 0 - static_cast<std::uint64_t>(from.signed_bits()) : from.bits;
      return integer_to_float(computation, size, is_negative);
    }
    default: return std::nullopt;
  }
}

}  // namespace spirv
