#include "transform/optimize/unreachable.h"

#include <algorithm>

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode unreached_block{"removed: no branch reaches this block"};
constexpr ReasonCode emptied{"emptied: no branch reaches this block, but {} must name one"};
constexpr ReasonCode lost_edge{"dropped what came by a branch that is never taken"};
constexpr ReasonCode reordered{"put its blocks in structured order, so that each follows its dominator"};
}  // namespace why

class Pruner {
 public:
  Pruner(Draft& draft, const Flow& flow)
      : draft_(draft),
        flow_(flow),
        stays_(flow_.is_reachable),
        named_by_(flow_.size(), none),
        leads_to_(flow_.size(), none) {}

  void run() {
    if (would_lose_back_edge()) std::ranges::fill(stays_, 1);
    for (BlockIndex block = 0; block < flow_.size(); ++block) {
      const auto [merge, continue_target] = flow_.graph().headers[block];
      if (stays_[block] && merge != none) named_by_[merge] = block;
      if (stays_[block] && continue_target != none) named_by_[continue_target] = block;
    }
    if (is_out_of_order()) reorder();
    for (BlockIndex block = 0; block < flow_.size(); ++block) {
      if (stays_[block]) {
        mend_phis(block);
      } else {
        clear(block);
      }
    }
  }

 private:
  /// A loop needs its back edge, even if an endless loop in its continue construct stands in the way.
  bool would_lose_back_edge() const {
    return std::ranges::any_of(flow_.structure.edges, [&](const Edge& edge) {
      const BlockIndex continue_target = flow_.graph().headers[edge.to].continue_target;
      return edge.kind == EdgeKind::Back && !stays_[edge.from] && continue_target != none && stays_[continue_target];
    });
  }

  bool is_out_of_order() const {
    const auto goes_up = [&](const Edge& edge) { return edge.kind != EdgeKind::Back && edge.to < edge.from; };
    if (std::ranges::none_of(flow_.structure.edges, goes_up)) return false;
    const Dominators dominators(flow_.graph().successors);
    return std::ranges::any_of(flow_.structure.order, [&](BlockIndex block) {
      return dominators.immediate(block) != none && dominators.immediate(block) > block;
    });
  }

  void reorder() {
    NodeIndex after = flow_.blocks[0].terminator;
    for (const BlockIndex block : std::span(flow_.structure.order).subspan(1)) {
      draft_.move(flow_.blocks[block].begin, flow_.blocks[block].terminator, draft_.next(after));
      after = flow_.blocks[block].terminator;
    }
    draft_.decide(flow_.function, true, why::reordered);
  }

  void clear(BlockIndex index) {
    const Block& block = flow_.blocks[index];
    bool is_changed = draft_.next(block.begin) != block.terminator;
    for (const NodeIndex inside : draft_.from(draft_.next(block.begin), block.terminator)) draft_.remove(inside);
    if (named_by_[index] == none) {
      draft_.remove(block.begin);
      draft_.remove(block.terminator);
      return draft_.decide(block.begin, true, why::unreached_block);
    }
    const Id header = flow_.blocks[named_by_[index]].label;
    if (flow_.graph().headers[named_by_[index]].continue_target == index) {
      is_changed |= draft_.rewrite(block.terminator, Op::Branch, 0, {header});
    } else {
      is_changed |= draft_.rewrite(block.terminator, Op::Unreachable);
    }
    if (is_changed) draft_.decide(block.begin, true, Reason(why::emptied, {Ref{header}}));
  }

  void mend_phis(BlockIndex block) {
    for (const BlockIndex source : flow_.predecessors[block]) {
      if (stays_[source]) leads_to_[source] = block;
    }
    const BlockIndex continue_target = flow_.graph().headers[block].continue_target;
    for (const NodeIndex index : phis_of(draft_, flow_.blocks[block].begin)) {
      const Instruction phi = draft_.refresh(index);
      pairs_.clear();
      for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
        const Node& parent = draft_.defining(phi.argument(at + 1));
        if (leads_to_[parent.block] == block) pairs_.append_range(phi.arguments().subspan(at, 2));
      }
      // An emptied continue target still branches here, and brings nothing new.
      if (continue_target != none && !stays_[continue_target]) {
        pairs_.append_range(std::array{phi.result(), flow_.blocks[continue_target].label});
      }
      if (pairs_.empty()) {
        draft_.replace(index, draft_.undefined(phi.type()));
      } else if (!draft_.rewrite(index, Op::Phi, phi.type(), pairs_)) {
        continue;
      }
      draft_.decide(index, true, why::lost_edge);
    }
  }

  Draft& draft_;
  const Flow& flow_;
  std::vector<std::uint8_t> stays_;
  /// By block: the header that stays and names it, or `none`.
  std::vector<BlockIndex> named_by_;
  /// By block: its successor whose phis were mended last.
  std::vector<BlockIndex> leads_to_;
  std::vector<Word> pairs_;
};

}  // namespace

void remove_unreachable_blocks(Draft& draft, const Flow& flow) { Pruner(draft, flow).run(); }

}  // namespace spirv::optimize
