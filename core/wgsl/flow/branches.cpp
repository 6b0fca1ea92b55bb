#include "wgsl/flow/branches.h"

#include "analysis/dominators.h"

namespace spirv::wgsl {

Branches::Branches(const Module& module, const Structure& structure)
    : is_reached_(structure.graph.blocks.size()), falls_into_(is_reached_.size(), none) {
  struct State {
    /// Whether a merge instruction or a branch has named it so far.
    bool is_met = false;
    bool is_declared = false;
    /// The first block of the case that holds it, and for such a block the switch's header.
    BlockIndex arm = none;
    BlockIndex switch_header = none;
  };
  const FlowGraph& graph = structure.graph;
  std::vector<State> states(graph.blocks.size());
  std::vector<BlockIndex> joins;
  is_reached_[0] = true;
  // Block order puts a block after all that lead to it, back edges aside.
  for (const BlockIndex block : structure.order) {
    if (!is_reached_[block]) continue;
    const BlockIndex arm = states[block].arm;
    for (const BlockIndex named : {graph.headers[block].merge, graph.headers[block].continue_target}) {
      if (named != none && !states[named].is_met) states[named] = {true, true, arm};
    }
    const InstructionIndex terminator = graph.blocks[block].terminator;
    const bool is_switch = terminator != none && module.opcode(terminator) == Op::Switch;
    for (const BlockIndex next : graph.successors[block]) {
      if (structure.position[next] <= structure.position[block]) continue;
      is_reached_[next] = true;
      State& state = states[next];
      if (!state.is_met) {
        state = is_switch ? State{true, true, next, block} : State{true, false, arm};
      } else if (state.switch_header != none && arm != none && states[arm].switch_header == state.switch_header) {
        falls_into_[arm] = next;
      } else if (!std::exchange(state.is_declared, true)) {
        joins.push_back(next);
      }
    }
  }
  if (!joins.empty()) find_joins(structure, joins);
}

void Branches::find_joins(const Structure& structure, std::span<const BlockIndex> joins) {
  std::vector<bool> is_join(is_reached_.size());
  for (const BlockIndex join : joins) is_join[join] = true;
  const Dominators dominators(structure.graph.successors);
  std::vector<Adjacency::Pair> pairs;
  for (const BlockIndex block : structure.order) {
    if (is_join[block] && dominators.immediate(block) != none) pairs.push_back({dominators.immediate(block), block});
  }
  joins_ = Adjacency(is_join.size(), pairs);
}

}  // namespace spirv::wgsl
