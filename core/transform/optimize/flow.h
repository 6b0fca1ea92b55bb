#pragma once

#include "transform/optimize/draft.h"

namespace spirv::optimize {

/// The blocks, branches and constructs of a draft's function as it stands. The indexes in each `Block` are nodes.
/// Making one sets every node's `block`. It does not follow later edits.
struct Flow {
  Flow(Draft& draft, NodeIndex function);
  Flow(const Flow&) = delete;

  std::size_t size() const { return blocks.size(); }
  const FlowGraph& graph() const { return structure.graph; }
  std::span<const BlockIndex> successors(BlockIndex block) const { return structure.graph.successors[block]; }
  /// Whether a branch goes against the block order.
  bool goes_back(BlockIndex from, BlockIndex to) const {
    return structure.position[from] != none && structure.position[from] >= structure.position[to];
  }
  /// The innermost construct that holds a block, or `none` for one that is outside the block order.
  ConstructIndex construct_of(BlockIndex block) const {
    return structure.position[block] == none ? none : structure.inner[structure.position[block]];
  }
  /// Where an instruction goes to be the last that a block runs.
  NodeIndex ending_of(BlockIndex block) const {
    return blocks[block].merge == none ? blocks[block].terminator : blocks[block].merge;
  }

  NodeIndex function;
  std::vector<Block> blocks;
  Structure structure;
  Adjacency predecessors;
  /// By branches alone. The block order also lists merge blocks and continue targets that no branch reaches.
  std::vector<std::uint8_t> is_reachable;
};

/// The reachable blocks in a pre-order of the dominator tree that is also an order of the forward branches.
std::vector<BlockIndex> dominance_order(const Flow& flow, const Dominators& dominators);

/// The phis that follow a label.
Draft::Range phis_of(const Draft& draft, NodeIndex label);

}  // namespace spirv::optimize
