#pragma once

#include "analysis/values.h"
#include "semantics/constants.h"

namespace spirv::wgsl {

/// The minimal placement of a function's values, arranged for writing its blocks.
class Placements {
 public:
  /// A phi's input on one edge.
  struct Copy {
    BlockIndex from;
    BlockIndex to;
    InstructionIndex phi;
    Id value;
  };

  Placements(const Constants& constants, const Structure& structure);

  /// An instruction without a result is `Unused`.
  Placement of(InstructionIndex instruction) const { return placements_[instruction - begin_]; }
  /// The values whose variables are declared at the start of a block.
  std::span<const InstructionIndex> hoisted_to(BlockIndex block) const { return hoisted_[block]; }
  std::span<const Copy> copies(BlockIndex from, BlockIndex to) const;

 private:
  void inline_swizzled(const spirv::Types& types, std::span<const Value> values);
  void gather_copies(const Module& module, const Structure& structure, std::span<const Value> values);

  InstructionIndex begin_;
  std::vector<Placement> placements_;
  Adjacency hoisted_;
  /// Sorted by edge, and then in the order of the phis.
  std::vector<Copy> copies_;
};

}  // namespace spirv::wgsl
