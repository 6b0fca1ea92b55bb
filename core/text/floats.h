#pragma once

#include <string>

#include "text/integers.h"

// Floating-point literals, with the rounding and the spelling of SPIRV-Tools.

namespace spirv {

inline constexpr NumberFormat single_format{NumberFormat::Kind::Float, 32};

/// Whether the width and the encoding name a layout that is known.
bool is_known_float(const NumberFormat& format);

/// Decimal text rounds to nearest at 32 and 64 bits, and toward zero below that. Hexadecimal text rounds toward zero,
/// and reaches infinities and NaNs through the exponent above the greatest finite one.
LiteralBits parse_float(std::string_view text, const NumberFormat& format);

/// Text that parses back to the same bits. The format is a known one.
std::string float_text(std::uint64_t bits, const NumberFormat& format);

/// For reading only: the shortest decimal that a person would have written, such as `0.1`, `inf` or `nan`.
std::string short_float_text(std::uint64_t bits, const NumberFormat& format);

}  // namespace spirv
