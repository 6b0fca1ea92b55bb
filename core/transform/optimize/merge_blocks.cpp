// Joins a block that ends in a plain branch with its target, where nothing else leads to that and no construct needs
// it.
#include "transform/optimize/flow.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode joined{"joined to {}, the only block that leads to it"};
constexpr ReasonCode only_value{"replaced by its only value, as its block is joined to the one before"};
constexpr ReasonCode ends_construct{"kept: it is the merge block of {}, where invocations meet again"};
constexpr ReasonCode starts_continue{"kept: it is the continue target of {}, and {} cannot take that role"};
constexpr ReasonCode unfit_for_header{"kept: the loop header {} cannot end as this block does"};
}  // namespace why

class Joiner {
 public:
  Joiner(Draft& draft, NodeIndex function) : draft_(draft), flow_(draft, function), roles_(flow_.size()) {
    for (BlockIndex block = 0; block < flow_.size(); ++block) {
      const auto [merge, continue_target] = flow_.graph().headers[block];
      if (merge != none) roles_[merge].merge_of = block;
      if (continue_target != none) roles_[continue_target].continue_of = block;
      if (flow_.graph().endings[block].terminator != Op::Switch) continue;
      for (const BlockIndex target : flow_.successors(block)) roles_[target].is_case = true;
    }
  }

  void run() {
    for (const BlockIndex first : flow_.structure.order) {
      if (!flow_.is_reachable[first] || draft_.node(flow_.blocks[first].begin).is_removed) continue;
      for (BlockIndex last = first; flow_.graph().endings[last].terminator == Op::Branch;) {
        const BlockIndex next = flow_.successors(last)[0];
        if (flow_.predecessors[next].size() != 1) break;
        if (const Reason obstacle = obstacle_to(first, next)) {
          draft_.decide(flow_.blocks[next].begin, false, obstacle);
          break;
        }
        join(first, last, next);
        last = next;
      }
    }
  }

 private:
  struct Role {
    BlockIndex merge_of = none;
    BlockIndex continue_of = none;
    bool is_case = false;
  };

  Ref label(BlockIndex block) const { return {flow_.blocks[block].label}; }
  bool heads_loop(BlockIndex block) const { return flow_.graph().endings[block].merge == Op::LoopMerge; }

  Reason obstacle_to(BlockIndex first, BlockIndex next) const {
    const Role& role = roles_[next];
    if (role.merge_of != none) return {why::ends_construct, {label(role.merge_of)}};
    if (role.continue_of != none) {
      const Construct& around = flow_.structure.constructs[flow_.construct_of(first)];
      const bool can_continue = around.kind == ConstructKind::Loop && around.header == role.continue_of &&
                                !heads_loop(first) && roles_[first].merge_of == none && !roles_[first].is_case;
      if (!can_continue) return {why::starts_continue, {label(role.continue_of), label(first)}};
    }
    const auto [merge, terminator] = flow_.graph().endings[next];
    const bool suits_header = merge == Op::Nop && (terminator == Op::Branch || terminator == Op::BranchConditional);
    return heads_loop(first) && !suits_header ? Reason(why::unfit_for_header, {label(first)}) : Reason();
  }

  void join(BlockIndex first, BlockIndex last, BlockIndex next) {
    const Block& joined = flow_.blocks[next];
    for (const NodeIndex phi : phis_of(draft_, joined.begin)) {
      const Instruction old = draft_[phi];
      draft_.substitute(phi, old.arguments().empty() ? draft_.undefined(old.type()) : old.argument(0));
      draft_.decide(phi, true, why::only_value);
    }
    draft_.move(joined.begin, joined.terminator, flow_.blocks[last].terminator);
    draft_.remove(flow_.blocks[last].terminator);
    draft_.replace(joined.begin, flow_.blocks[first].label);
    if (heads_loop(first)) draft_.move(flow_.blocks[first].merge, flow_.blocks[first].merge, joined.terminator);
    draft_.decide(joined.begin, true, Reason(why::joined, {label(first)}));
  }

  Draft& draft_;
  Flow flow_;
  std::vector<Role> roles_;
};

void join_in_every_function(Draft& draft) {
  for_each_function(draft, [&](NodeIndex function) {
    const Module& module = draft.module();
    if (module.functions()[module.function_of(function)].block_count > 1) Joiner(draft, function).run();
  });
}

}  // namespace
}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::merge_blocks(const Facts& facts) {
  return optimize::with_draft(facts, optimize::join_in_every_function);
}
