#include "text/integers.h"

#include <charconv>

namespace spirv {

std::uint64_t extended(std::uint64_t value, const NumberFormat& format) {
  const std::uint32_t spare = 64 - format.bits;
  if (format.kind != NumberFormat::Kind::Signed) return value << spare >> spare;
  return static_cast<std::int64_t>(value << spare) >> spare;
}

LiteralBits parse_integer(std::string_view text, const NumberFormat& format) {
  if (format.bits == 0 || format.bits > 64) return std::unexpected(LiteralFault::UnsupportedType);
  if (text.size() == 1 && text[0] >= '0' && text[0] <= '9' && format.bits >= 8) return text[0] - '0';
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);

  std::uint64_t magnitude = 0;
  const int base = is_hex ? 16 : text.starts_with('0') ? 8 : 10;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, base);
  if (stop != text.data() + text.size() || error == std::errc::invalid_argument)
    return std::unexpected(LiteralFault::Malformed);

  const bool is_signed = format.kind == NumberFormat::Kind::Signed;
  const std::uint64_t all_bits = UINT64_MAX >> (64 - format.bits);
  // Hexadecimal spells out bits, so it may set the sign.
  std::uint64_t greatest = is_signed && !is_hex ? all_bits / 2 : all_bits;
  if (is_negative) greatest = is_signed ? all_bits / 2 + 1 : 0;
  if (error != std::errc() || magnitude > greatest) return std::unexpected(LiteralFault::OutOfRange);
  return extended(is_negative ? -magnitude : magnitude, format);
}

Id decimal_id(std::string_view text) {
  return !text.empty() && text[0] >= '1' && text[0] <= '9' ? parse_integer(text, word_format).value_or(0) : 0;
}

}  // namespace spirv
