#pragma once

#include "transform/optimize/arithmetic.h"
#include "transform/optimize/flow.h"

namespace spirv::optimize {

/// Folds the branches of one function whose way is known, as far as structured control flow allows, and keeps track of
/// the edges that are left. Blocks have to come in block order. Those that are cut off are the caller's to remove.
class Branches {
 public:
  Branches(Draft& draft, const Flow& flow, const Arithmetic& arithmetic);

  /// Whether a block can still be reached.
  bool enter(BlockIndex block);
  /// Call for every block, once its other instructions are folded.
  void leave(BlockIndex block);
  bool can_take(BlockIndex from, BlockIndex to) const { return ways_[from] == any_way || ways_[from] == to; }
  bool has_changed() const { return has_changed_; }

 private:
  static constexpr BlockIndex any_way = none;
  static constexpr BlockIndex no_way = none - 1;

  BlockIndex known_target(Instruction terminator) const;
  bool is_entered_plainly(BlockIndex target, ConstructIndex construct, BlockIndex except) const;
  void fold_selection(BlockIndex header, BlockIndex target);
  void fold_back_edge(BlockIndex block, BlockIndex header, BlockIndex target);
  void branch(BlockIndex block, BlockIndex target);

  Draft& draft_;
  const Flow& flow_;
  const Arithmetic& arithmetic_;
  /// By block: the only one that it can go to, or one of the two values above.
  std::vector<BlockIndex> ways_;
  bool has_changed_ = false;
};

}  // namespace spirv::optimize
