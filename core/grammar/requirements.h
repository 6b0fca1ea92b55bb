#pragma once

#include "grammar/grammar.h"

// This says what a module has to declare before it may use an opcode, an extended instruction or an enumerant.

namespace spirv {

/// Stands for the first version of what only an extension provides, and the last version of what was never removed.
inline constexpr std::uint32_t no_version = UINT32_MAX;

/// A place in `known_extensions()`.
using ExtensionIndex = std::uint16_t;

struct Requirements {
  /// Any one of these enables it. For an enumerant of `Capability`, they are the ones that declaring it implies.
  std::span<const Capability> capabilities;
  /// Any one of these provides it before `first_version`.
  std::span<const ExtensionIndex> extensions;
  /// Both are version words, as in a module's header.
  std::uint32_t first_version;
  std::uint32_t last_version;
};

/// Entries that ask the same share a row. Row 0 asks nothing, so `spec.requirements == 0` is a quick test.
const Requirements& requirements_of(const InstructionSpec& spec);
const Requirements& requirements_of(const Enumerant& enumerant);

/// Every extension that the grammar mentions, in alphabetical order.
std::span<const std::string_view> known_extensions();

}  // namespace spirv
