#include "transform/optimize/spills.h"

#include "transform/optimize/flow.h"

namespace spirv::optimize {
namespace {

/// Calls `mend(value, block, before)` for each use of a value from another block, and uses what that gives. `block` is
/// where the value is needed, and `before` the place there for new instructions.
template <typename Mend>
void mend_far_uses(Draft& draft, const Flow& flow, Mend mend) {
  for (BlockIndex home = 0; home < flow.size(); ++home) {
    for (const NodeIndex index : draft.from(flow.blocks[home].begin, flow.blocks[home].end)) {
      if (draft.node(index).block == none) continue;
      const Instruction user = draft.refresh(index);
      draft.map_uses(index, [&](Id id, std::size_t word) {
        const Node& value = draft.defining(id);
        if (value.block == none || value.instruction.type() == 0) return id;
        const bool is_phi = user.opcode() == Op::Phi;
        const BlockIndex block =
            is_phi && word + 1 < user.words().size() ? draft.defining(user.word(word + 1)).block : home;
        if (value.block == block) return id;
        return mend(draft.node_of(id), block,
                    is_phi || index == flow.blocks[home].terminator ? flow.ending_of(block) : index);
      });
    }
  }
}

}  // namespace

void spill_undominated_values(Draft& draft, NodeIndex function) {
  const Flow flow(draft, function);
  const Dominators dominators(flow.graph().successors);
  mend_far_uses(draft, flow, [&](NodeIndex index, BlockIndex block, NodeIndex before) {
    const Instruction value = draft[index];
    const bool is_in_reach = !flow.is_reachable[block] || dominators.dominates(draft.node(index).block, block);
    if (is_in_reach || draft.types()[value.type()].is_void()) return value.result();
    if (draft.node(index).mark == 0) {
      const Id variable = draft.add_variable(draft.next(flow.blocks[0].begin), value.type());
      NodeIndex after = draft.next(index);
      while (draft.opcode(after) == Op::Phi) after = draft.next(after);
      draft.add(after, Op::Store, 0, {variable, value.result()});
      draft.node(index).mark = variable;
    }
    return draft.add(before, Op::Load, value.type(), {draft.node(index).mark});
  });
}

void repeat_sampled_images(Draft& draft, NodeIndex function) {
  mend_far_uses(draft, Flow(draft, function), [&](NodeIndex index, BlockIndex, NodeIndex before) {
    if (draft.opcode(index) != Op::SampledImage) return draft[index].result();
    const NodeIndex copy = draft.duplicate(index);
    draft.link(copy, before);
    return draft[copy].result();
  });
}

}  // namespace spirv::optimize
