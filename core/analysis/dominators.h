#pragma once

#include "module/adjacency.h"
#include "module/module.h"

namespace spirv {

/// The dominator tree of a graph whose entry is node 0.
class Dominators {
 public:
  explicit Dominators(const Adjacency& successors);

  bool is_reachable(BlockIndex block) const { return enter_[block] != none; }
  /// `none` for the entry and for unreachable blocks.
  BlockIndex immediate(BlockIndex block) const { return immediate_[block]; }
  /// A reachable block dominates itself. False if either block is unreachable.
  bool dominates(BlockIndex above, BlockIndex below) const {
    return is_reachable(below) && enter_[above] <= enter_[below] && enter_[below] - enter_[above] < size_[above];
  }

 private:
  std::vector<BlockIndex> immediate_;
  /// Each subtree is a range of a pre-order numbering.
  std::vector<std::uint32_t> enter_;
  std::vector<std::uint32_t> size_;
};

}  // namespace spirv
