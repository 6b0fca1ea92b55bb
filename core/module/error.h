#pragma once

#include <expected>
#include <string>
#include <vector>

#include "module/instruction.h"

namespace spirv {

/// A refusal. A module that is merely invalid is not refused: it has diagnostics.
struct Error {
  /// Stable, for programs.
  std::string_view code;
  std::string message;
  /// Counted from 1, in text input.
  std::uint32_t line = none;
  std::uint32_t column = none;
  std::uint32_t word_offset = none;
  std::vector<Id> ids;
};

template <typename T>
using Result = std::expected<T, Error>;

}  // namespace spirv
