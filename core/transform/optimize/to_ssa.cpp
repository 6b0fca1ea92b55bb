// Turns local variables into values: it splits composites, places phis at dominance frontiers, and renames.
#include "transform/optimize/to_ssa.h"

#include <algorithm>

#include "transform/optimize/renaming.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode no_phi{"became a value, and needs no phi"};
constexpr ReasonCode one_phi{"became values, with one phi"};
constexpr ReasonCode some_phis{"became values, with {} phis"};
constexpr ReasonCode all_parts{"split into its parts, which became values"};
constexpr ReasonCode some_parts{"split into its parts, of which one or more are {}"};
}  // namespace why

/// What one function may gain in instructions and phi operands: this much, and that much for each of its instructions.
constexpr std::size_t least_budget = 1 << 18;
constexpr std::size_t budget_for_an_instruction = 32;

/// What became of one variable, or of one part of it.
struct Fate {
  NodeIndex local;
  /// The variable of the input.
  NodeIndex whole;
  std::uint32_t phi_count;
};

class Promoter {
 public:
  /// `story` is told about the local whose node is `watched`.
  Promoter(Draft& draft, NodeIndex function, NodeIndex watched = none, PhiStory* story = nullptr)
      : draft_(draft), function_(function), watched_(watched), story_(story) {}

  /// Gives the locals that became values.
  std::vector<Fate> run() && {
    if (!has_variables()) return {};
    std::optional<std::size_t> budget;
    for (int round = 1;; ++round) {
      Locals locals(draft_, function_);
      if (!budget) budget = least_budget + budget_for_an_instruction * locals.function_size;
      if (round < most_rounds && split_locals(draft_, function_, locals, *budget)) continue;
      // A load that has become a constant or a pointer may free another variable.
      const std::size_t count = promote(locals, *budget);
      if (count != 0 && count != locals.all.size() && round < most_rounds) continue;
      for (const Local& local : locals.all) {
        if (local.obstacle) explain_kept(local);
      }
      return std::move(fates_);
    }
  }

 private:
  bool has_variables() const {
    for (const NodeIndex index : draft_.from(draft_.next(draft_.entry_of(function_)))) {
      if (draft_.opcode(index) == Op::Variable || draft_.opcode(index) == Op::Label) {
        return draft_.opcode(index) == Op::Variable;
      }
    }
    return false;
  }

  std::size_t promote(Locals& locals, std::size_t& budget) {
    if (std::ranges::all_of(locals.all, [](const Local& local) { return bool{local.obstacle}; })) return 0;
    const Flow flow(draft_, function_);
    const Dominators dominators(flow.graph().successors);
    const Watch watch = start_watching(locals, flow.blocks[0].label);
    const Adjacency phis = place_phis(draft_, flow, dominators, locals, budget, watch);
    const std::vector<std::uint32_t> counts = rename_locals(draft_, flow, dominators, locals, phis, watch);
    const std::size_t known = fates_.size();
    for (std::uint32_t at = 0; at < counts.size(); ++at) {
      if (locals.all[at].obstacle) continue;
      const Fate fate = fates_.emplace_back(locals.all[at].node, draft_.node(locals.all[at].node).model, counts[at]);
      const Reason reason = fate.local != fate.whole ? Reason(why::all_parts)
                            : fate.phi_count > 1     ? Reason(why::some_phis, {fate.phi_count})
                                                     : Reason(fate.phi_count == 0 ? why::no_phi : why::one_phi);
      draft_.decide(fate.whole, true, reason);
    }
    return fates_.size() - known;
  }

  Watch start_watching(const Locals& locals, Id entry) {
    const auto found = std::ranges::find(locals.all, watched_, &Local::node);
    if (found == locals.all.end() || found->obstacle) return {};
    const NodeIndex whole = draft_.node(watched_).model;
    story_->begin(entry, draft_[whole].result(), whole != watched_, draft_.name(watched_));
    return {static_cast<std::uint32_t>(found - locals.all.begin()), story_};
  }

  void explain_kept(const Local& local) {
    const NodeIndex whole = draft_.node(local.node).model;
    const bool is_part = whole != local.node;
    draft_.decide(whole, is_part, is_part ? Reason(why::some_parts, {local.obstacle}) : local.obstacle);
  }

  Draft& draft_;
  NodeIndex function_;
  NodeIndex watched_;
  PhiStory* story_;
  std::vector<Fate> fates_;
};

void promote_in_every_function(Draft& draft) {
  for_each_function(draft, [&](NodeIndex function) { Promoter(draft, function).run(); });
}

/// One step with the decision on a variable that stays in memory, or on a function that the pass leaves alone.
PhiTrace explain_no_phis(Draft& draft, const Function& function, Id variable) {
  const Module& module = draft.module();
  for (const Decision& decision : draft.take_decisions()) {
    const bool is_wanted =
        module.opcode(decision.instruction) == Op::Variable && (variable == 0 || variable == decision.id);
    if (!is_wanted && decision.instruction != function.begin) continue;
    return {is_wanted ? decision.id : variable,
            {{TraceStep::Action::Look, module.blocks(function).front().label, 0,
              sentence("{} is {}.", {Ref{decision.id}, decision.reason.describe(module)})}}};
  }
  return {};
}

}  // namespace

// The pass runs twice: once to see which variable or part is worth following, and again to follow it.
PhiTrace trace_phis(const Facts& facts, const Function& function, Id variable) {
  const Module& module = facts.module();
  const std::optional<Id> first_free_id = Draft::first_free_id(module);
  if (function.block_count == 0 || !first_free_id) return {};
  Draft rehearsal(facts, *first_free_id);
  rehearsal.turn_to(function.begin);
  std::vector<Fate> fates;
  if (std::ranges::contains(rehearsal.functions(), function.begin)) fates = Promoter(rehearsal, function.begin).run();
  std::erase_if(fates, [&](const Fate& fate) { return variable != 0 && module[fate.whole].result() != variable; });
  if (fates.empty()) return explain_no_phis(rehearsal, function, variable);

  const auto with_phi = std::ranges::find_if(fates, [](const Fate& fate) { return fate.phi_count != 0; });
  const Fate followed = with_phi == fates.end() ? fates.front() : *with_phi;
  PhiTrace trace{module[followed.whole].result()};
  Draft draft(facts, *first_free_id);
  draft.turn_to(function.begin);
  PhiStory story(draft, trace.steps);
  Promoter(draft, function.begin, followed.local, &story).run();
  return trace;
}

}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::to_ssa(const Facts& facts) {
  return optimize::with_draft(facts, optimize::promote_in_every_function);
}
