#pragma once

#include "analysis/structure.h"

namespace spirv::wgsl {

/// What a function's branches do beyond what its merge instructions declare.
class Branches {
 public:
  Branches(const Module& module, const Structure& structure);

  /// A merge block or a continue target is listed even if no branch reaches it.
  bool is_reached(BlockIndex block) const { return block != none && is_reached_[block]; }
  /// For the first block of a case: that of the case into which it falls, or `none`.
  BlockIndex falls_into(BlockIndex block) const { return block == none ? none : falls_into_[block]; }
  /// The blocks at which paths from this one meet although no merge instruction names them, in block order.
  std::span<const BlockIndex> joins_after(BlockIndex block) const {
    return joins_.size() == 0 ? std::span<const BlockIndex>() : joins_[block];
  }

 private:
  void find_joins(const Structure& structure, std::span<const BlockIndex> joins);

  std::vector<bool> is_reached_;
  std::vector<BlockIndex> falls_into_;
  Adjacency joins_;
};

}  // namespace spirv::wgsl
