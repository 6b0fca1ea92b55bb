#pragma once

#include <cstdint>
#include <optional>

namespace spirv {

/// A number of bytes, or nothing where the types and decorations do not settle it or it passes 2^62. Sums and products
/// pass "nothing" on, so a layout can be worked out with no checks on the way.
using ByteCount = std::optional<std::uint64_t>;

inline constexpr std::uint64_t most_bytes_counted = 1ULL << 62;

inline ByteCount plus(ByteCount left, ByteCount right) {
  return left && right && *left + *right <= most_bytes_counted ? ByteCount(*left + *right) : std::nullopt;
}

inline ByteCount times(ByteCount size, ByteCount count) {
  const bool fits = size && count && (*count == 0 || *size <= most_bytes_counted / *count);
  return fits ? ByteCount(*size * *count) : std::nullopt;
}

inline ByteCount greater_of(ByteCount left, ByteCount right) {
  return left && right ? ByteCount(*left > *right ? *left : *right) : std::nullopt;
}

inline std::uint64_t round_up(std::uint64_t size, std::uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace spirv
