#include "text/floats.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "module/float_layout.h"
#include "module/sentence.h"
#include "text/decimal.h"

namespace spirv {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

/// Reads what follows `0x`.
std::optional<Magnitude> parse_hex(std::string_view text) {
  const std::size_t mark = text.find_first_of("pP");
  if (mark == std::string_view::npos) return std::nullopt;
  std::string_view power = text.substr(mark + 1);
  const bool is_negative = power.starts_with('-');
  if (is_negative || power.starts_with('+')) power.remove_prefix(1);
  if (power.empty()) return std::nullopt;

  Magnitude magnitude{0, 0};
  for (const char digit : power) {
    if (digit < '0' || digit > '9') return std::nullopt;
    magnitude.exponent = std::min<std::int64_t>(magnitude.exponent * 10 + digit - '0', INT32_MAX);
  }
  if (is_negative) magnitude.exponent = -magnitude.exponent;
  bool is_fraction = false;
  for (const char character : text.substr(0, mark)) {
    if (character == '.' && !std::exchange(is_fraction, true)) continue;
    const std::size_t digit = hex_digits.find(character >= 'A' ? character | 0x20 : character);
    if (digit == std::string_view::npos) return std::nullopt;
    if (is_fraction) magnitude.exponent -= 4;
    if (magnitude.significand >> 60 == 0) {
      magnitude.significand = magnitude.significand << 4 | digit;
    } else {
      magnitude.exponent += 4;
    }
  }
  return magnitude;
}

LiteralBits parse_decimal(std::string_view text, const FloatLayout& layout) {
  const std::optional<std::uint64_t> nearest = nearest_to_decimal(text, layout.bits == 64);
  if (!nearest) return std::unexpected(LiteralFault::Malformed);
  const auto bits = layout.bits >= 32 ? nearest : pack(unpack(*nearest, single_layout), layout);
  // The other narrow formats take a value that rounds down to their greatest.
  const bool is_past_e4m3 =
      layout.encoding == FPEncoding::Float8E4M3EXT && std::bit_cast<float>(static_cast<Word>(*nearest)) > 448;
  if (!bits || *bits > layout.greatest_finite() || is_past_e4m3) return std::unexpected(LiteralFault::OutOfRange);
  return *bits;
}

std::string hex_text(std::uint64_t bits, const FloatLayout& layout) {
  std::string text = (bits & layout.sign()) != 0 ? "-0x" : "0x";
  const Magnitude magnitude = unpack(bits, layout);
  if (magnitude.significand == 0) return text + "0p+0";
  std::uint64_t fraction = magnitude.significand << std::countl_zero(magnitude.significand) << 1;
  text += fraction == 0 ? "1" : "1.";
  for (; fraction != 0; fraction <<= 4) text += hex_digits[fraction >> 60];
  text += magnitude.order() < 0 ? "p-" : "p+";
  append_number(text, std::abs(magnitude.order()));
  return text;
}

/// `std::to_chars` would add 100 KB of tables to the WebAssembly.
std::string decimal_text(std::uint64_t bits, const FloatLayout& layout, int digits) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, float_value(bits, layout));
  return text;
}

int digits_to_round_trip(const FloatLayout& layout) { return layout.bits == 64 ? 17 : 9; }

}  // namespace

bool is_known_float(const NumberFormat& format) { return float_layout(format) != nullptr; }

LiteralBits parse_float(std::string_view text, const NumberFormat& format) {
  const FloatLayout* layout = float_layout(format);
  if (!layout) return std::unexpected(LiteralFault::UnsupportedType);
  const std::uint64_t sign = text.starts_with('-') ? layout->sign() : 0;
  if (sign != 0 || text.starts_with('+')) text.remove_prefix(1);
  if (!text.starts_with("0x") && !text.starts_with("0X")) {
    const LiteralBits bits = parse_decimal(text, *layout);
    return bits ? *bits | sign : bits;
  }
  const std::optional<Magnitude> magnitude = parse_hex(text.substr(2));
  if (!magnitude) return std::unexpected(LiteralFault::Malformed);
  return pack(*magnitude, *layout).value_or(layout->infinity()) | sign;
}

std::string float_text(std::uint64_t bits, const NumberFormat& format) {
  const FloatLayout& layout = *float_layout(format);
  const std::uint64_t size = bits & (layout.sign() - 1);
  const bool is_ordinary = size == 0 || (size >= layout.hidden_bit() && size < layout.infinity());
  if (layout.bits < 32 || !is_ordinary) return hex_text(bits, layout);
  return decimal_text(bits, layout, digits_to_round_trip(layout));
}

std::string short_float_text(std::uint64_t bits, const NumberFormat& format) {
  const FloatLayout& layout = *float_layout(format);
  const std::uint64_t size = bits & (layout.sign() - 1);
  if (size > layout.greatest_finite()) return size != layout.infinity() ? "nan" : size == bits ? "inf" : "-inf";
  // With fewer than six digits, %g would write 100 as 1e+02.
  std::string text;
  for (int digits = 6; digits <= digits_to_round_trip(layout); ++digits) {
    text = decimal_text(bits, layout, digits);
    if (layout.bits < 32 || parse_float(text, format) == bits) break;
  }
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace spirv
