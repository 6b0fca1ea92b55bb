#include "analysis/flow_graph.h"

#include "module/named_operands.h"

namespace spirv {

FlowGraph build_flow_graph(const Module& module, const Function& function) {
  FlowGraph graph{function, module.blocks(function)};
  const std::size_t count = graph.blocks.size();
  graph.headers.resize(count);
  graph.endings.resize(count);
  graph.successors.reserve(count, 2 * count);
  std::vector<BlockIndex> last_source(count, none);
  for (BlockIndex source = 0; source < count; ++source) {
    const Block& block = graph.blocks[source];
    if (block.merge != none) {
      const Instruction merge = module[block.merge];
      graph.endings[source].merge = merge.opcode();
      graph.headers[source].merge = block_labelled(module, function, as<ops::LoopMerge>(merge).merge_block());
      if (merge.opcode() == Op::LoopMerge) {
        graph.headers[source].continue_target =
            block_labelled(module, function, as<ops::LoopMerge>(merge).continue_target());
      }
    }
    if (block.terminator != none) {
      graph.endings[source].terminator = module.opcode(block.terminator);
      for_each_target(module[block.terminator], [&](Id label, std::size_t) {
        const BlockIndex target = block_labelled(module, function, label);
        if (target != none && std::exchange(last_source[target], source) != source) graph.successors.add(target);
      });
    }
    graph.successors.end_node();
  }
  return graph;
}

}  // namespace spirv
