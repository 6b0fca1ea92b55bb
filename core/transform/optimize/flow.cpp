#include "transform/optimize/flow.h"

#include "module/named_operands.h"

#include "grammar/opcodes.h"

namespace spirv::optimize {
namespace {

std::vector<Block> find_blocks(Draft& draft, NodeIndex function) {
  std::vector<Block> blocks;
  for (const NodeIndex index : draft.from(draft.entry_of(function))) {
    const Op opcode = draft.opcode(index);
    if ((opcode == Op::Label || opcode == Op::FunctionEnd) && !blocks.empty()) {
      blocks.back().end = index;
      blocks.back().terminator = draft.node(index).previous;
    }
    if (opcode == Op::Label) blocks.push_back({.label = draft[index].result(), .begin = index, .merge = none});
    if (is_merge(opcode)) blocks.back().merge = index;
    draft.node(index).block = blocks.size() - 1;
  }
  return blocks;
}

FlowGraph connect(Draft& draft, std::span<const Block> blocks) {
  FlowGraph graph{.blocks = blocks};
  graph.headers.resize(blocks.size());
  graph.endings.resize(blocks.size());
  graph.successors.reserve(blocks.size(), 2 * blocks.size());
  std::vector<BlockIndex> last_source(blocks.size(), none);
  for (BlockIndex source = 0; source < blocks.size(); ++source) {
    if (blocks[source].merge != none) {
      const Instruction merge = draft.refresh(blocks[source].merge);
      graph.endings[source].merge = merge.opcode();
      graph.headers[source].merge = draft.defining(as<ops::LoopMerge>(merge).merge_block()).block;
      if (merge.opcode() == Op::LoopMerge)
        graph.headers[source].continue_target = draft.defining(as<ops::LoopMerge>(merge).continue_target()).block;
    }
    const Instruction terminator = draft.refresh(blocks[source].terminator);
    graph.endings[source].terminator = terminator.opcode();
    for_each_target(terminator, [&](Id label, std::size_t) {
      const BlockIndex target = draft.defining(label).block;
      if (std::exchange(last_source[target], source) != source) graph.successors.add(target);
    });
    graph.successors.end_node();
  }
  return graph;
}

}  // namespace

Flow::Flow(Draft& draft, NodeIndex function)
    : function(function),
      blocks(find_blocks(draft, function)),
      structure(find_structure(connect(draft, blocks))),
      predecessors(structure.graph.successors.reversed()),
      is_reachable(blocks.size()) {
  std::vector<BlockIndex> pending{0};
  is_reachable[0] = 1;
  while (!pending.empty()) {
    const BlockIndex block = pending.back();
    pending.pop_back();
    for (const BlockIndex target : successors(block)) {
      if (std::exchange(is_reachable[target], 1) == 0) pending.push_back(target);
    }
  }
}

std::vector<BlockIndex> dominance_order(const Flow& flow, const Dominators& dominators) {
  std::vector<Adjacency::Pair> pairs;
  pairs.reserve(flow.size());
  for (std::size_t at = flow.structure.order.size(); at-- > 1;) {
    const BlockIndex block = flow.structure.order[at];
    if (dominators.is_reachable(block)) pairs.push_back({dominators.immediate(block), block});
  }
  const Adjacency last_child_first(flow.size(), pairs);
  std::vector<BlockIndex> order;
  order.reserve(flow.size());
  for (std::vector<BlockIndex> pending{0}; !pending.empty();) {
    order.push_back(pending.back());
    pending.pop_back();
    for (const BlockIndex child : last_child_first[order.back()]) pending.push_back(child);
  }
  return order;
}

Draft::Range phis_of(const Draft& draft, NodeIndex label) {
  NodeIndex end = draft.next(label);
  while (draft.opcode(end) == Op::Phi) end = draft.next(end);
  return draft.from(draft.next(label), end);
}

}  // namespace spirv::optimize
