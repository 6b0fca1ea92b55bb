#include <algorithm>

#include "analysis/block_order.h"
#include "analysis/changes.h"
#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/cycles.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode moved{"moved: in structured order it comes after {}"};
constexpr ReasonCode moved_unreachable{"moved to after {}: nothing reaches it, so it has no place of its own"};
constexpr ReasonCode kept_unreachable{"kept: nothing reaches it, but this pass drops no block"};
constexpr ReasonCode unknown_terminator{"left alone: one of its blocks has no known terminator"};
constexpr ReasonCode repeated_label{"left alone: one of its labels is defined twice"};
}  // namespace why

/// The blocks that each must follow. A reachable one follows its dominator, which brings all that it may use. An
/// unreachable one has no dominator, and follows the blocks whose values it uses.
Adjacency required_predecessors(const Module& module, const FlowGraph& graph, const Dominators& dominators) {
  Adjacency needs;
  for (BlockIndex block = 0; block < graph.blocks.size(); ++block) {
    if (dominators.immediate(block) != none) needs.add(dominators.immediate(block));
    if (!dominators.is_reachable(block)) {
      for (const Instruction instruction : module.instructions(graph.blocks[block])) {
        if (instruction.opcode() == Op::Phi) continue;
        instruction.for_each_use([&](Id id) {
          const BlockIndex source = module.block_in(graph.function, module.index_of(id));
          if (source != none && source != block && graph.blocks[source].label != id) needs.add(source);
        });
      }
    }
    needs.end_node();
  }
  return needs;
}

/// The listed blocks and then the others, except that a block is brought forward if an earlier one needs it.
std::vector<BlockIndex> complete_order(std::span<const BlockIndex> listed, const Adjacency& needs) {
  // Only a broken function has needs that go in a circle, and no order meets them.
  const std::vector<bool> is_on_cycle = nodes_on_cycles(needs);
  std::vector<BlockIndex> order;
  std::vector<bool> is_seen(needs.size());
  std::vector<Adjacency::Pair> stack;
  const auto place = [&](BlockIndex root) {
    if (!is_seen[root]) stack.push_back({root, 0});
    while (!stack.empty()) {
      auto& [block, next_need] = stack.back();
      is_seen[block] = true;
      if (is_on_cycle[block] || next_need == needs[block].size()) {
        order.push_back(block);
        stack.pop_back();
      } else if (const BlockIndex need = needs[block][next_need++]; !is_seen[need]) {
        stack.push_back({need, 0});
      }
    }
  };
  for (const BlockIndex block : listed) place(block);
  for (BlockIndex block = 0; block < needs.size(); ++block) place(block);
  return order;
}

/// Line instructions between a terminator and a label describe the block that follows.
InstructionIndex start_of(const Module& module, std::span<const Block> blocks, BlockIndex block) {
  if (block == blocks.size()) return blocks.back().end;
  InstructionIndex start = blocks[block].begin;
  while (block > 0 && (is_line(module.opcode(start - 1)) || is_debug_marker(module, module[start - 1]))) --start;
  return start;
}

void order_function(const Function& function, Edits& edits, std::vector<Decision>& decisions) {
  const Module& module = edits.module();
  const FlowGraph graph = build_flow_graph(module, function);
  const std::vector<BlockIndex> listed = structured_order(graph);
  const std::vector<BlockIndex> order =
      complete_order(listed, required_predecessors(module, graph, Dominators(graph.successors)));
  std::vector<InstructionIndex> instructions;
  for (const BlockIndex block : order) {
    const InstructionIndex end = start_of(module, graph.blocks, block + 1);
    for (auto index = start_of(module, graph.blocks, block); index < end; ++index) instructions.push_back(index);
  }
  edits.reorder(instructions, function.end);

  std::vector<bool> is_listed(order.size());
  for (const BlockIndex block : listed) is_listed[block] = true;
  // The blocks that count as moved are those that a side-by-side view shows as moved.
  const std::vector<bool> stays = longest_increasing(instructions);
  Ref previous{0};
  for (std::size_t at = 0; at < instructions.size(); ++at) {
    const Instruction label = module[instructions[at]];
    if (label.opcode() != Op::Label) continue;
    const bool has_place = is_listed[module.block_in(function, label.index())];
    if (!stays[at]) {
      const ReasonCode& code = has_place ? why::moved : why::moved_unreachable;
      decisions.push_back(changed(label, Reason(code, {previous})));
    } else if (!has_place) {
      decisions.push_back(unchanged(label, why::kept_unreachable));
    }
    previous = {label.result()};
  }
}

}  // namespace

Result<Outcome> order_blocks(const Facts& facts) {
  const Module& module = facts.module();
  const Unexplained unexplained(module);
  if (auto refusal = unexplained.refuse_if_cut_short()) return std::unexpected(std::move(*refusal));
  Edits edits(module);
  std::vector<Decision> decisions;
  for (const Function& function : module.functions()) {
    if (function.block_count < 2) continue;
    const auto has_own_label = [&](const Block& block) { return module.index_of(block.label) == block.begin; };
    if (!unexplained.knows_branches_of(function)) {
      decisions.push_back(unchanged(module[function.begin], why::unknown_terminator));
    } else if (!std::ranges::all_of(module.blocks(function), has_own_label)) {
      decisions.push_back(unchanged(module[function.begin], why::repeated_label));
    } else {
      order_function(function, edits, decisions);
    }
  }
  return Outcome{std::move(decisions), edits.commit()};
}

}  // namespace spirv
