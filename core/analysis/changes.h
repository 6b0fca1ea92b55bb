#pragma once

#include <vector>

#include "module/module.h"

// This lines two modules up side by side, for a pass's report and for a comparison.

namespace spirv {

enum class ChangeKind : std::uint8_t { Same, Changed, Moved, Added, Removed };

/// A run of instructions. `before` is `none` if they are added, and `after` if they are removed.
struct Change {
  ChangeKind kind;
  InstructionIndex before;
  InstructionIndex after;
  std::uint32_t count;
};

/// Adds one more row, to the last run if it continues that.
void append_change(std::vector<Change>& changes, ChangeKind kind, InstructionIndex before, InstructionIndex after);

/// Covers every instruction of both modules once, in the order of a side-by-side view, and calls as few as possible
/// moved. A moved run stands where it arrives. `origins` gives each instruction of `after` its index in `before`.
std::vector<Change> find_changes(const Module& before, const Module& after, std::span<const InstructionIndex> origins);

/// Marks a longest increasing subsequence of the values that are not `none`: what can be said to stay in place.
std::vector<bool> longest_increasing(std::span<const std::uint32_t> values);

std::string_view change_kind_name(ChangeKind kind);

}  // namespace spirv
