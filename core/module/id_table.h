#pragma once

#include <vector>

#include "module/instruction.h"

namespace spirv {

/// Finds the first instruction that defines an id, in memory that follows the instruction count and not the ids.
class IdTable {
 public:
  /// Ids below `dense_limit` are looked up directly, and the rest by search.
  explicit IdTable(std::size_t dense_limit = 0) : dense_(dense_limit, none) {}

  void define(Id id, InstructionIndex instruction) {
    if (id >= dense_.size()) {
      sparse_.push_back(std::uint64_t{id} << 32 | instruction);
    } else if (dense_[id] == none) {
      dense_[id] = instruction;
    }
  }

  /// Call once, after the last `define`.
  void finish();

  InstructionIndex find(Id id) const { return id < dense_.size() ? dense_[id] : find_sparse(id); }

 private:
  /// Kept apart so that `find` is small enough to inline.
  [[gnu::noinline]] InstructionIndex find_sparse(Id id) const;

  std::vector<InstructionIndex> dense_;
  /// The id in the high half and the instruction in the low half.
  std::vector<std::uint64_t> sparse_;
};

}  // namespace spirv
