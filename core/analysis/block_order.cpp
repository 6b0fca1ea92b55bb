#include "analysis/block_order.h"

#include <algorithm>

namespace spirv {
namespace {

constexpr std::uint32_t merge_child = 0;
constexpr std::uint32_t continue_child = 1;
constexpr std::uint32_t first_branch_child = 2;

struct Frame {
  BlockIndex block;
  std::uint32_t next_child = merge_child;
};

/// The search visits first what is to be listed last.
BlockIndex child_of(const FlowGraph& graph, BlockIndex block, std::uint32_t child) {
  if (child == merge_child) return graph.headers[block].merge;
  if (child == continue_child) return graph.headers[block].continue_target;
  const auto targets = graph.successors[block];
  const bool false_first = graph.endings[block].terminator == Op::BranchConditional;
  return targets[false_first ? targets.size() - 1 - (child - first_branch_child) : child - first_branch_child];
}

TraceStep arrival(Id from, Id to, std::uint32_t child, bool was_marked) {
  const char* role = child == merge_child      ? "the merge block"
                     : child == continue_child ? "the continue target"
                                               : "a branch target";
  if (was_marked) {
    return {TraceStep::Action::Look, to, from,
            sentence("{} is {} of {}, but it is already marked.", {Ref{to}, role, Ref{from}})};
  }
  const char* why = child == merge_child      ? " It is searched first, so it will be listed after the whole construct."
                    : child == continue_child ? " It is searched before the body, so it will be listed after the body."
                                              : "";
  return {TraceStep::Action::Push, to, from,
          sentence("Go from {} to {}, {}, and mark it.{}", {Ref{from}, Ref{to}, role, why})};
}

void trace_departure(Trace& trace, Id label) {
  trace.push_back({TraceStep::Action::Pop, label, 0, sentence("{} has no child left to search.", {Ref{label}})});
  trace.push_back({TraceStep::Action::Prepend, label, 0,
                   sentence("Put {} at the front of the order, ahead of all that finished before it.", {Ref{label}})});
}

}  // namespace

std::vector<BlockIndex> structured_order(const FlowGraph& graph, Trace* trace) {
  std::vector<BlockIndex> order;
  if (graph.blocks.empty()) return order;
  order.reserve(graph.blocks.size());
  const auto label = [&](BlockIndex block) { return graph.blocks[block].label; };
  std::vector<std::uint8_t> is_marked(graph.blocks.size());
  std::vector<Frame> stack{{0}};
  is_marked[0] = 1;
  if (trace) {
    trace->push_back({TraceStep::Action::Push, label(0), 0, sentence("Start at the entry block {}.", {Ref{label(0)}})});
  }
  while (!stack.empty()) {
    const BlockIndex block = stack.back().block;
    const std::uint32_t child = stack.back().next_child++;
    if (child == first_branch_child + graph.successors[block].size()) {
      if (trace) trace_departure(*trace, label(block));
      order.push_back(block);
      stack.pop_back();
      continue;
    }
    const BlockIndex target = child_of(graph, block, child);
    if (target == none) continue;
    if (trace) trace->push_back(arrival(label(block), label(target), child, is_marked[target] != 0));
    if (std::exchange(is_marked[target], 1) == 0) stack.push_back({target});
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace spirv
