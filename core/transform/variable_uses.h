#pragma once

#include <expected>

#include "analysis/facts.h"
#include "module/reason.h"
#include "transform/unexplained.h"

namespace spirv {

/// A part of a variable, as a half-open range. A composite shares its range out evenly among its parts, so that parts
/// can be compared without knowing any size.
struct Extent {
  std::uint64_t begin = 0;
  std::uint64_t end = UINT64_MAX;

  bool covers(Extent other) const { return begin <= other.begin && other.end <= end; }
};

struct MemoryUse {
  InstructionIndex instruction;
  bool is_read;
  /// What a write is certain to overwrite, which may be nothing.
  Extent written;
};

/// Everything that happens to a Private variable that only one function uses.
struct VariableUses {
  FunctionIndex function = none;
  /// The variable and the pointers derived from it.
  std::vector<InstructionIndex> pointers;
  std::vector<MemoryUse> accesses;
  /// Its `DebugGlobalVariable`s.
  std::vector<InstructionIndex> descriptions;
};

/// Follows a Private variable through every pointer derived from it. If it is not confined to one function, or a use
/// depends on its storage class, the error is the reason for keeping it.
std::expected<VariableUses, Reason> follow_variable(const Facts& facts, const Unexplained& unexplained,
                                                    Instruction variable);

}  // namespace spirv
