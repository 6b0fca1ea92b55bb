#include "text/decimal.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace spirv {
namespace {

using Wide = unsigned __int128;

/// `digits` times ten to the power of `power`.
struct Decimal {
  std::uint64_t digits = 0;
  int power = 0;
};

/// The greatest power of five that fits in 63 bits.
constexpr int greatest_power = 27;

/// Nothing unless the text is well formed, and small enough for `round_exactly`.
std::optional<Decimal> short_decimal(std::string_view text) {
  if (text.size() > 32 || text == ".") return std::nullopt;
  Decimal decimal;
  const std::size_t mark = std::min(text.find('e'), text.size());
  if (mark < text.size()) {
    const std::string_view exponent = text.substr(mark + 1);
    std::int16_t power = 0;
    const auto [stop, error] = std::from_chars(exponent.data(), exponent.data() + exponent.size(), power);
    if (error != std::errc() || stop != exponent.data() + exponent.size() || text.starts_with(".e"))
      return std::nullopt;
    decimal.power = power;
  }
  bool is_fraction = false;
  for (const char character : text.substr(0, mark)) {
    if (character == '.' && !is_fraction) {
      is_fraction = true;
      continue;
    }
    if (character < '0' || character > '9' || decimal.digits >= UINT64_MAX / 10) return std::nullopt;
    decimal.digits = decimal.digits * 10 + (character - '0');
    if (is_fraction) --decimal.power;
  }
  return std::abs(decimal.power) <= greatest_power ? std::optional(decimal) : std::nullopt;
}

/// Scales by the power of five in integers. The lowest of the 64 bits that are kept stands for all that are dropped,
/// so the conversion to a float is the only rounding.
std::uint64_t round_exactly(Decimal decimal, bool is_double) {
  if (decimal.digits == 0) return 0;
  std::uint64_t fives = 1;
  for (int count = std::abs(decimal.power); count > 0; --count) fives *= 5;
  const int shift = std::countl_zero(decimal.digits) + (decimal.power < 0 ? 64 : 0);
  const Wide scaled = Wide{decimal.digits} << shift;
  const Wide value = decimal.power < 0 ? scaled / fives : scaled * fives;
  const int dropped = std::bit_width(static_cast<std::uint64_t>(value >> 64));
  const bool is_exact = value >> dropped << dropped == value && (decimal.power >= 0 || value * fives == scaled);
  const std::uint64_t kept = static_cast<std::uint64_t>(value >> dropped) | (is_exact ? 0 : 1);
  const int twos = decimal.power - shift + dropped;
  if (is_double) return std::bit_cast<std::uint64_t>(std::ldexp(static_cast<double>(kept), twos));
  return std::bit_cast<std::uint32_t>(std::ldexp(static_cast<float>(kept), twos));
}

}  // namespace

std::optional<std::uint64_t> nearest_to_decimal(std::string_view text, bool is_double) {
  // The C library would also take words such as "inf", and a sign.
  if (text.find_first_of(".0123456789") != 0) return std::nullopt;
  // In WebAssembly it works in emulated 128-bit floats, which would be a quarter of the time to assemble a maths
  // library.
  if (const std::optional<Decimal> decimal = short_decimal(text)) return round_exactly(*decimal, is_double);
  const std::string terminated(text);
  char* stop = nullptr;
  const std::uint64_t bits = is_double ? std::bit_cast<std::uint64_t>(std::strtod(terminated.c_str(), &stop))
                                       : std::bit_cast<std::uint32_t>(std::strtof(terminated.c_str(), &stop));
  return stop == terminated.c_str() + terminated.size() ? std::optional(bits) : std::nullopt;
}

}  // namespace spirv
