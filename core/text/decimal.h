#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace spirv {

/// The bits of the `double`, or else of the `float`, that is nearest to an unsigned decimal such as `1.5e-3`. One that
/// is too large gives infinity, and other text gives nothing.
std::optional<std::uint64_t> nearest_to_decimal(std::string_view text, bool is_double);

}  // namespace spirv
