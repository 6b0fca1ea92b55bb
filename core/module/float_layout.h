#pragma once

#include <bit>

#include "module/number_format.h"

namespace spirv {

/// Where the sign, the exponent and the fraction are in one format of floating-point number.
struct FloatLayout {
  std::uint32_t bits;
  std::optional<FPEncoding> encoding;
  int fraction_bits;

  std::uint64_t sign() const { return 1ULL << (bits - 1); }
  std::uint64_t hidden_bit() const { return 1ULL << fraction_bits; }
  /// Every bit of the exponent.
  std::uint64_t infinity() const { return sign() - hidden_bit(); }
  int bias() const { return (infinity() >> fraction_bits) / 2; }
  /// E4M3 has no infinity, and spends only one pattern on NaN.
  std::uint64_t greatest_finite() const { return encoding == FPEncoding::Float8E4M3EXT ? sign() - 2 : infinity() - 1; }
};

inline constexpr FloatLayout single_layout{32, {}, 23};
inline constexpr FloatLayout half_layout{16, {}, 10};

/// Null if the width and the encoding name no layout that is known.
const FloatLayout* float_layout(const NumberFormat& format);

/// `significand` times two to the power of `exponent`.
struct Magnitude {
  std::uint64_t significand;
  std::int64_t exponent;

  /// The power of two of the leading bit.
  std::int64_t order() const { return exponent + std::bit_width(significand) - 1; }
};

/// Infinities and NaNs are read as if they were finite.
Magnitude unpack(std::uint64_t bits, const FloatLayout& layout);
/// Rounds toward zero. Nothing if the exponent does not fit.
std::optional<std::uint64_t> pack(Magnitude magnitude, const FloatLayout& layout);

/// Exact, since a double holds every value of every layout.
double float_value(std::uint64_t bits, const FloatLayout& layout);
/// Both round to nearest, and a tie to even. What is too large becomes infinity, or NaN in a layout that has none.
std::uint64_t nearest_float(Magnitude magnitude, bool is_negative, const FloatLayout& layout);
std::uint64_t nearest_float(double value, const FloatLayout& layout);

}  // namespace spirv
