#include "module/float_layout.h"

#include <algorithm>
#include <cmath>

namespace spirv {
namespace {

constexpr FloatLayout double_layout{64, {}, 52};
constexpr FloatLayout layouts[] = {
    double_layout,
    single_layout,
    half_layout,
    {16, FPEncoding::BFloat16KHR, 7},
    {8, FPEncoding::Float8E4M3EXT, 3},
    {8, FPEncoding::Float8E5M2EXT, 2},
};

std::uint64_t shifted_left(std::uint64_t value, std::int64_t by) {
  return by >= 0 ? value << by : by > -64 ? value >> -by : 0;
}

/// The power of two of the last bit that a layout keeps of a number.
std::int64_t last_place(Magnitude magnitude, const FloatLayout& layout) {
  return std::max<std::int64_t>(magnitude.order(), 1 - layout.bias()) - layout.fraction_bits;
}

}  // namespace

const FloatLayout* float_layout(const NumberFormat& format) {
  for (const FloatLayout& layout : layouts) {
    if (layout.bits == format.bits && layout.encoding == format.encoding) return &layout;
  }
  return nullptr;
}

Magnitude unpack(std::uint64_t bits, const FloatLayout& layout) {
  const auto biased = static_cast<int>((bits & layout.infinity()) >> layout.fraction_bits);
  return {(bits & (layout.hidden_bit() - 1)) | (biased == 0 ? 0 : layout.hidden_bit()),
          std::max(biased, 1) - layout.bias() - layout.fraction_bits};
}

std::optional<std::uint64_t> pack(Magnitude magnitude, const FloatLayout& layout) {
  if (magnitude.significand == 0) return 0;
  if (magnitude.order() > layout.bias() + 1) return std::nullopt;
  const std::int64_t place = last_place(magnitude, layout);
  // The leading bit of a normal number carries into the exponent.
  return (static_cast<std::uint64_t>(place + layout.fraction_bits + layout.bias() - 1) << layout.fraction_bits) +
         shifted_left(magnitude.significand, magnitude.exponent - place);
}

double float_value(std::uint64_t bits, const FloatLayout& layout) {
  const std::uint64_t size = bits & (layout.sign() - 1);
  const Magnitude magnitude = unpack(bits, layout);
  double value = size == layout.infinity() ? INFINITY : NAN;
  if (size <= layout.greatest_finite()) value = std::ldexp(magnitude.significand, magnitude.exponent);
  return (bits & layout.sign()) != 0 ? -value : value;
}

std::uint64_t nearest_float(Magnitude magnitude, bool is_negative, const FloatLayout& layout) {
  const std::uint64_t too_large = layout.greatest_finite() + 1;
  std::uint64_t size = pack(magnitude, layout).value_or(too_large);
  const std::int64_t dropped = last_place(magnitude, layout) - magnitude.exponent;
  if (dropped > 0 && dropped <= 64) {
    constexpr std::uint64_t half = 1ULL << 63;
    const std::uint64_t rest = magnitude.significand << (64 - dropped);
    if (rest > half || (rest == half && size % 2 == 1)) ++size;
  }
  return std::min(size, too_large) | (is_negative ? layout.sign() : 0);
}

std::uint64_t nearest_float(double value, const FloatLayout& layout) {
  if (std::isnan(value)) return std::max(layout.infinity() | layout.hidden_bit() / 2, layout.greatest_finite() + 1);
  return nearest_float(unpack(std::bit_cast<std::uint64_t>(value), double_layout), std::signbit(value), layout);
}

}  // namespace spirv
