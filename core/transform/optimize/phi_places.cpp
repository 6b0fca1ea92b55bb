#include "transform/optimize/phi_places.h"

namespace spirv::optimize {
namespace {

constexpr ReasonCode too_many_phis{"kept: its phis would make the function too large"};

constexpr std::size_t most_phi_parents = (most_words_in_an_instruction - 3) / 2;

/// Each block's dominance frontier. Nothing if they hold more blocks than the budget allows.
std::optional<Adjacency> find_frontiers(const Flow& flow, const Dominators& dominators, std::size_t budget) {
  std::vector<Adjacency::Pair> pairs;
  std::vector<BlockIndex> last_added(flow.size(), none);
  for (const BlockIndex join : flow.structure.order) {
    for (BlockIndex above : flow.predecessors[join]) {
      if (!dominators.is_reachable(above)) continue;
      for (; above != dominators.immediate(join) && last_added[above] != join; above = dominators.immediate(above)) {
        last_added[above] = join;
        pairs.push_back({above, join});
      }
    }
    if (pairs.size() > budget) return std::nullopt;
  }
  return Adjacency(flow.size(), pairs);
}

class PhiPlacer {
 public:
  PhiPlacer(Draft& draft, const Flow& flow, Locals& locals)
      : flow_(flow),
        locals_(locals),
        crosses_blocks_(locals.all.size()),
        has_phi_for_(flow.size(), none),
        queued_for_(flow.size(), none) {
    find_writers(draft);
  }

  Adjacency run(const Dominators& dominators, std::size_t& budget, Watch watch) {
    const std::optional<Adjacency> frontiers = find_frontiers(flow_, dominators, budget);
    for (std::uint32_t local = 0; local < locals_.all.size(); ++local) {
      if (locals_.all[local].obstacle) continue;
      if (!crosses_blocks_[local]) {
        if (watch.of(local)) watch.story->needs_no_phi(label(0));
        continue;
      }
      const std::size_t placed_before = placed_.size();
      if (frontiers && place(local, *frontiers, budget, watch.of(local))) continue;
      placed_.resize(placed_before);
      locals_.all[local].obstacle = too_many_phis;
    }
    return {flow_.size(), placed_};
  }

 private:
  Id label(BlockIndex block) const { return flow_.blocks[block].label; }

  void find_writers(const Draft& draft) {
    std::vector<Adjacency::Pair> pairs;
    std::vector<BlockIndex> last_writer(locals_.all.size(), none);
    for (BlockIndex block = 0; block < flow_.size(); ++block) {
      if (!flow_.is_reachable[block]) continue;
      for (const NodeIndex index : draft.from(flow_.blocks[block].begin, flow_.blocks[block].end)) {
        const Op opcode = draft.opcode(index);
        if (opcode != Op::Load && opcode != Op::Store) continue;
        const LocalPointer* pointer = locals_.pointer(draft[index].argument(0));
        if (!pointer || last_writer[pointer->local] == block) continue;
        // Writing a part reads the rest.
        if (opcode == Op::Load || pointer->index_count != 0) crosses_blocks_[pointer->local] = true;
        if (opcode == Op::Store) pairs.push_back({pointer->local, last_writer[pointer->local] = block});
      }
    }
    writers_ = Adjacency(locals_.all.size(), pairs);
  }

  bool place(std::uint32_t local, const Adjacency& frontiers, std::size_t& budget, PhiStory* story) {
    worklist_.assign_range(writers_[local]);
    for (const BlockIndex block : worklist_) {
      queued_for_[block] = local;
      if (story) story->writes(label(block));
    }
    for (std::size_t taken = 0; taken < worklist_.size(); ++taken) {
      const BlockIndex block = worklist_[taken];
      if (story) story->takes(label(block), !frontiers[block].empty());
      for (const BlockIndex join : frontiers[block]) {
        const bool has_phi = std::exchange(has_phi_for_[join], local) == local;
        const bool was_queued = std::exchange(queued_for_[join], local) == local;
        const std::size_t cost = has_phi ? 1 : flow_.predecessors[join].size();
        if (cost > budget || cost > most_phi_parents) return false;
        budget -= cost;
        if (!has_phi) placed_.push_back({join, local});
        if (!was_queued) worklist_.push_back(join);
        if (story) story->meets(label(block), label(join), has_phi, was_queued);
      }
    }
    return true;
  }

  const Flow& flow_;
  Locals& locals_;
  /// By local: the blocks that write it, and whether some block reads it without having written it.
  Adjacency writers_;
  std::vector<bool> crosses_blocks_;
  /// By block: the last local for which that was so.
  std::vector<std::uint32_t> has_phi_for_;
  std::vector<std::uint32_t> queued_for_;
  std::vector<BlockIndex> worklist_;
  std::vector<Adjacency::Pair> placed_;
};

}  // namespace

Adjacency place_phis(Draft& draft, const Flow& flow, const Dominators& dominators, Locals& locals, std::size_t& budget,
                     Watch watch) {
  return PhiPlacer(draft, flow, locals).run(dominators, budget, watch);
}

}  // namespace spirv::optimize
