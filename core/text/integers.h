#pragma once

#include <expected>
#include <string_view>

#include "module/number_format.h"

namespace spirv {

enum class LiteralFault : std::uint8_t { Malformed, OutOfRange, UnsupportedType };

/// A literal's bits, or why it has none.
using LiteralBits = std::expected<std::uint64_t, LiteralFault>;

inline constexpr NumberFormat word_format{NumberFormat::Kind::Unsigned, 32};

/// Reads a decimal, hexadecimal or octal integer, as C writes them. A signed one is extended to 64 bits.
LiteralBits parse_integer(std::string_view text, const NumberFormat& format);

/// The id that is written as exactly these decimal digits, or 0.
Id decimal_id(std::string_view text);

/// The low `format.bits` of a value, extended to 64 bits with the sign or with zeros. The width is from 1 to 64.
std::uint64_t extended(std::uint64_t value, const NumberFormat& format);

}  // namespace spirv
