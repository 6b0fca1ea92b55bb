#include "validate/flow/codes.h"
#include "validate/flow/flow.h"

namespace spirv::validate {
namespace {

/// Searches the blocks that the function's entry does not lead to for branches that close a cycle.
class CycleSearch {
 public:
  CycleSearch(Context& context, const Structure& structure)
      : context_(context), graph_(structure.graph), states_(graph_.blocks.size()) {
    for (const BlockIndex block : structure.order) states_[block] = State::Done;
  }

  /// Blocks that nothing mentions go first, so that a cycle is entered where the code would enter it.
  void run() {
    std::vector<bool> is_mentioned(graph_.blocks.size());
    for (BlockIndex block = 0; block < graph_.blocks.size(); ++block) {
      for (std::size_t way = 0; way < way_count(block); ++way) {
        if (target(block, way) != none) is_mentioned[target(block, way)] = true;
      }
    }
    for (BlockIndex block = 0; block < graph_.blocks.size(); ++block) {
      if (!is_mentioned[block]) search_from(block);
    }
    for (BlockIndex block = 0; block < graph_.blocks.size(); ++block) search_from(block);
  }

 private:
  enum class State : std::uint8_t { New, Open, Done };
  /// A block's ways are its merge block, its continue target, and then its branches.
  static constexpr std::size_t first_branch = 2;

  std::size_t way_count(BlockIndex block) const { return first_branch + graph_.successors[block].size(); }
  BlockIndex target(BlockIndex block, std::size_t way) const {
    if (way >= first_branch) return graph_.successors[block][way - first_branch];
    return way == 0 ? graph_.headers[block].merge : graph_.headers[block].continue_target;
  }

  void search_from(BlockIndex root) {
    if (states_[root] != State::New) return;
    states_[root] = State::Open;
    std::vector<std::pair<BlockIndex, std::size_t>> stack{{root, 0}};
    while (!stack.empty()) {
      const BlockIndex from = stack.back().first;
      const std::size_t way = stack.back().second++;
      if (way == way_count(from)) {
        states_[from] = State::Done;
        stack.pop_back();
        continue;
      }
      const BlockIndex to = target(from, way);
      if (to == none) continue;
      if (states_[to] == State::New) {
        states_[to] = State::Open;
        stack.emplace_back(to, 0);
      } else if (states_[to] == State::Open && way >= first_branch && graph_.headers[to].continue_target == none) {
        const Ref header{graph_.blocks[to].label};
        context_.edge_error(
            code::back_edge_to_non_header, graph_.blocks[from], header.id,
            "{} branches back to {}, which is not a loop header. That counts even though nothing reaches them.",
            {Ref{graph_.blocks[from].label}, header});
      }
    }
  }

  Context& context_;
  const FlowGraph& graph_;
  std::vector<State> states_;
};

}  // namespace

void check_unreached_blocks(Context& context, const Structure& structure) {
  const FlowGraph& graph = structure.graph;
  if (structure.order.size() == graph.blocks.size()) return;
  CycleSearch(context, structure).run();
  for (BlockIndex header = 0; header < graph.blocks.size(); ++header) {
    const BlockIndex continue_target = graph.headers[header].continue_target;
    if (structure.position[header] != none || continue_target == none || structure.position[continue_target] == none)
      continue;
    context.error(
        code::illegal_construct_entry, context.module()[graph.blocks[header].merge],
        "Nothing reaches the loop at {}, and its continue target {} is reached without it. Give it a block of its own.",
        {Ref{structure.label(header)}, Ref{structure.label(continue_target)}});
  }
}

}  // namespace spirv::validate
