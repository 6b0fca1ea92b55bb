// Goes through each function in block order, so that an instruction's operands are folded before it is.
#include "transform/optimize/anchors.h"
#include "transform/optimize/branches.h"
#include "transform/optimize/composites.h"
#include "transform/optimize/unreachable.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode only_copies{"replaced by the value that it copies"};
constexpr ReasonCode one_value{"replaced by the one value that it has on every path"};
}  // namespace why

class Round {
 public:
  Round(Draft& draft, Arithmetic& arithmetic, NodeIndex function)
      : draft_(draft), arithmetic_(arithmetic), flow_(draft, function), branches_(draft, flow_, arithmetic) {}

  void run() {
    for (const BlockIndex block : flow_.structure.order) {
      if (branches_.enter(block)) {
        for (const NodeIndex index : draft_.from(flow_.blocks[block].begin, flow_.ending_of(block))) fold(index);
      }
      branches_.leave(block);
    }
    // What a loop brings back to a phi is known only now. The inner loops come first.
    for (; !phis_.empty(); phis_.pop_back())
      has_late_phis_ |= apply(phis_.back(), fold_phi(draft_.refresh(phis_.back())));
  }

  bool has_new_branches() const { return branches_.has_changed(); }
  bool has_late_phis() const { return has_late_phis_; }

 private:
  void fold(NodeIndex index) {
    const Instruction instruction = draft_.refresh(index);
    const Op opcode = instruction.opcode();
    if (instruction.type() == 0 || opcode == Op::Load || opcode == Op::AccessChain) return;
    if (opcode != Op::Phi && opcode != Op::CopyObject && !moves_parts(opcode)) {
      apply(index, arithmetic_.fold(instruction));
    } else if (draft_.node(index).is_pinned) {
      return;
    } else if (opcode == Op::Phi) {
      if (!apply(index, fold_phi(instruction))) phis_.push_back(index);
    } else {
      apply(index,
            opcode == Op::CopyObject ? fold_copy(instruction) : fold_composite(draft_, arithmetic_, instruction));
    }
  }

  /// Whether the instruction is gone.
  bool apply(NodeIndex index, const Folded& folded) {
    if (folded.reason) draft_.decide(index, folded.value != 0 || folded.is_rewritten, *folded.reason);
    if (folded.value == 0) return false;
    if (!draft_.is_global(folded.value)) draft_.inherit_name(draft_.node_of(folded.value), index);
    draft_.replace(index, folded.value);
    return true;
  }

  Folded fold_copy(Instruction copy) const {
    // A sampled image may not be used outside its block.
    const bool is_needed = is_anchor(draft_, copy) || draft_.definition(copy.argument(0)).opcode() == Op::SampledImage;
    return is_needed ? Folded() : Folded{&why::only_copies, copy.argument(0)};
  }

  Folded fold_phi(Instruction phi) const {
    const BlockIndex block = draft_.node(phi.index()).block;
    Id only = 0;
    for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
      const Id value = phi.argument(at);
      if (value == phi.result() || !branches_.can_take(draft_.defining(phi.argument(at + 1)).block, block)) continue;
      if (only != 0 && only != value) return {};
      only = value;
    }
    return only == 0 ? Folded() : Folded{&why::one_value, only};
  }

  Draft& draft_;
  Arithmetic& arithmetic_;
  Flow flow_;
  Branches branches_;
  std::vector<NodeIndex> phis_;
  bool has_late_phis_ = false;
};

void fold_every_function(Draft& draft) {
  Arithmetic arithmetic(draft);
  for_each_function(draft, [&](NodeIndex function) {
    for (int count = 0; count < most_rounds; ++count) {
      Round round(draft, arithmetic, function);
      round.run();
      if (round.has_new_branches()) remove_unreachable_blocks(draft, Flow(draft, function));
      if (!round.has_new_branches() && !round.has_late_phis()) break;
    }
  });
}

}  // namespace
}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::fold_constants(const Facts& facts) {
  return optimize::with_draft(facts, optimize::fold_every_function);
}
