// Marks what has an effect and all that it needs, the branches that lead to it included, and removes the rest.
#include <algorithm>

#include "analysis/effects.h"
#include "grammar/opcodes.h"
#include "transform/optimize/anchors.h"
#include "transform/optimize/flow.h"
#include "transform/optimize/memory.h"
#include "transform/optimize/unreachable.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode unused_result{"removed: nothing that has an effect needs its result"};
constexpr ReasonCode unread_variable{"removed: nothing reads it"};
constexpr ReasonCode unread_store{"removed: nothing reads the variable that it writes"};
constexpr ReasonCode idle_selection{"goes straight to {}: nothing on the way has an effect"};
constexpr ReasonCode describes_dead_code{"removed: what it describes is removed"};
constexpr ReasonCode volatile_access{"kept: the memory is volatile or coherent, so every load counts"};
}  // namespace why

/// What is known of a node. Debug information needs nothing, and stays unless what it describes goes.
enum class Life : std::uint8_t { Dead, Live, Describes };

class Sweeper {
 public:
  Sweeper(Draft& draft, Memory& memory, std::vector<Life>& lives, const Flow& flow)
      : draft_(draft), memory_(memory), lives_(lives), flow_(flow) {
    lives_.resize(draft.size());
  }

  /// Whether a branch changed.
  bool run() {
    for (const NodeIndex index : body()) classify(index);
    for (const Edge& edge : flow_.structure.edges) {
      if (leaves_selection(edge)) keep(flow_.blocks[edge.from].terminator);
    }
    while (!pending_.empty()) {
      const NodeIndex index = pending_.back();
      pending_.pop_back();
      keep_needs_of(index);
    }
    bool has_new_branches = false;
    for (BlockIndex block = 0; block < flow_.size(); ++block) has_new_branches |= sweep(block);
    return has_new_branches;
  }

 private:
  Draft::Range body() const { return draft_.from(flow_.blocks.front().begin, flow_.blocks.back().end); }

  void keep(NodeIndex index) {
    if (lives_[index] != Life::Dead || draft_.node(index).block == none) return;
    lives_[index] = Life::Live;
    pending_.push_back(index);
  }

  /// Whether an edge skips code after the selection that it starts in.
  bool leaves_selection(const Edge& edge) const {
    const Construct& inner = flow_.structure.constructs[flow_.construct_of(edge.from)];
    const Position target = flow_.structure.position[edge.to];
    return edge.kind == EdgeKind::Back || target > inner.end ||
           (target == inner.end && flow_.graph().headers[inner.header].merge != edge.to);
  }

  void classify(NodeIndex index) {
    const Instruction instruction = draft_.refresh(index);
    const Op opcode = instruction.opcode();
    const BlockIndex block = draft_.node(index).block;
    if (opcode == Op::Label || opcode == Op::Branch || opcode == Op::SelectionMerge) return;
    if (index == flow_.blocks[block].terminator && flow_.graph().endings[block].merge == Op::SelectionMerge) return;
    if (opcode == Op::Store && is_plain_access(instruction)) {
      // The stores to a local variable wait in a list that starts at its mark, until something reads it.
      const Instruction root = root_of(draft_, instruction.argument(0));
      Node& variable = draft_.node(root.index());
      if (root.opcode() == Op::Variable && variable.block != none && !variable.is_pinned) {
        draft_.node(index).mark = std::exchange(variable.mark, index);
        return;
      }
    }
    const Effect effect = effect_of(draft_.module(), instruction);
    if (effect == Effect::Structural && is_extended(opcode)) {
      lives_[index] = Life::Describes;
    } else if (effect == Effect::Structural || effect == Effect::Writes || instruction.result() == 0 ||
               is_anchor(draft_, instruction)) {
      keep(index);
    } else if (opcode == Op::Load && memory_.stability_of(instruction) == Stability::Volatile) {
      draft_.decide(index, false, why::volatile_access);
      keep(index);
    }
  }

  void keep_needs_of(NodeIndex index) {
    const Instruction instruction = draft_[index];
    instruction.for_each_use([&](Id id) {
      const NodeIndex used = draft_.node_of(id);
      if (draft_.opcode(used) != Op::Label) return keep(used);
      if (instruction.opcode() == Op::Phi) keep(flow_.blocks[draft_.node(used).block].terminator);
    });
    if (instruction.opcode() == Op::Variable) {
      for (NodeIndex store = draft_.node(index).mark; store != 0; store = draft_.node(store).mark) keep(store);
    }
    const Position position = flow_.structure.position[draft_.node(index).block];
    if (position != none && flow_.structure.home(position) != 0) {
      keep(flow_.blocks[flow_.structure.constructs[flow_.structure.home(position)].header].terminator);
    }
    // A loop is its own home, so its header asks on its behalf.
    if (position != none && instruction.opcode() == Op::LoopMerge) keep_way_into_loop(draft_.node(index).block);
  }

  void keep_way_into_loop(BlockIndex header) {
    const std::vector<Construct>& constructs = flow_.structure.constructs;
    ConstructIndex around = flow_.construct_of(header);
    while (around != 0 && constructs[around].header == header) around = constructs[around].parent;
    if (around != 0) keep(flow_.blocks[constructs[around].header].terminator);
  }

  bool sweep(BlockIndex index) {
    const Block& block = flow_.blocks[index];
    for (const NodeIndex inside : draft_.from(draft_.next(block.begin), flow_.ending_of(index))) {
      const ReasonCode* reason = reason_to_remove(inside);
      if (!reason) continue;
      draft_.remove(inside);
      draft_.decide(inside, true, *reason);
    }
    if (flow_.graph().endings[index].merge != Op::SelectionMerge || lives_[block.terminator] == Life::Live)
      return false;
    const Id merge = draft_[block.merge].argument(0);
    draft_.remove(block.merge);
    draft_.rewrite(block.terminator, Op::Branch, 0, {merge});
    draft_.decide(block.terminator, true, Reason(why::idle_selection, {Ref{merge}}));
    return true;
  }

  const ReasonCode* reason_to_remove(NodeIndex index) {
    if (lives_[index] == Life::Live) return nullptr;
    if (lives_[index] == Life::Dead) {
      const Op opcode = draft_.opcode(index);
      return opcode == Op::Store   ? &why::unread_store
             : is_variable(opcode) ? &why::unread_variable
                                   : &why::unused_result;
    }
    bool is_stale = false;
    draft_[index].for_each_use([&](Id id) {
      const Node& used = draft_.defining(id);
      is_stale |= used.is_removed || (used.block != none && lives_[draft_.node_of(id)] == Life::Dead);
    });
    return is_stale ? &why::describes_dead_code : nullptr;
  }

  Draft& draft_;
  Memory& memory_;
  std::vector<Life>& lives_;
  const Flow& flow_;
  std::vector<NodeIndex> pending_;
};

void sweep_every_function(Draft& draft) {
  Memory memory(draft);
  std::vector<Life> lives;
  for_each_function(draft, [&](NodeIndex function) {
    std::optional<Flow> flow(std::in_place, draft, function);
    if (std::ranges::contains(flow->is_reachable, 0)) {
      remove_unreachable_blocks(draft, *flow);
      flow.emplace(draft, function);
    }
    if (Sweeper(draft, memory, lives, *flow).run()) remove_unreachable_blocks(draft, Flow(draft, function));
  });
}

}  // namespace
}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::remove_dead_code(const Facts& facts) {
  return optimize::with_draft(facts, optimize::sweep_every_function);
}
