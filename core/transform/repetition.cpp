#include "transform/repetition.h"

#include "module/named_operands.h"
#include "module/sections.h"
#include "transform/cycles.h"
#include "transform/mentions.h"

namespace spirv {
namespace {

/// The walks from separate entry points may together cost this many walks of the whole call graph.
constexpr std::size_t most_walks = 64;

constexpr ReasonCode by_itself{"{} {}"};
constexpr ReasonCode through_caller{"{} is reached from {}, which {}"};
constexpr ReasonCode called_often{"is called from {} places"};
/// By `Repeats`.
constexpr ReasonCode predicates[] = {
    {"runs once"},    {"is called twice"},       {"is called in a loop"},
    {"is recursive"}, {"has its address taken"}, {"is exported"},
};

}  // namespace

Repetitions::Repetitions(const Facts& facts, const Unexplained& unexplained)
    : facts_(facts), call_counts_(facts.module().functions().size()), repetitions_(call_counts_.size()) {
  find_calls(unexplained);
  const std::vector<bool> is_recursive = nodes_on_cycles(callees_);
  for (FunctionIndex function = 0; function < repetitions_.size(); ++function) {
    blame(function, outside_access(function, unexplained));
    if (is_recursive[function]) blame(function, Repeats::Recursive);
  }
  walk_from_entry_points();
  using enum Repeats;
  for (const Repeats cause : {Exported, AddressTaken, Recursive, CalledInLoop, CalledTwice}) spread(cause);
}

void Repetitions::find_calls(const Unexplained& unexplained) {
  const Module& module = facts_.module();
  for (const Function& function : module.functions()) {
    // By block, from the first call on. Cycles are loops whether or not a merge instruction says so.
    std::vector<bool> is_in_loop;
    for (InstructionIndex index = function.begin; index < function.end; ++index) {
      if (module.opcode(index) != Op::FunctionCall) continue;
      const FunctionIndex callee = module.find_function(as<ops::FunctionCall>(module[index]).function());
      if (callee == none) continue;
      if (is_in_loop.empty() && function.block_count > 0) {
        is_in_loop = unexplained.knows_branches_of(function)
                         ? nodes_on_cycles(build_flow_graph(module, function).successors)
                         : std::vector<bool>(function.block_count, true);
      }
      const BlockIndex block = module.block_in(function, index);
      if (block != none && is_in_loop[block]) callees_in_loops_.add(callee);
      callees_.add(callee);
      ++call_counts_[callee];
    }
    callees_.end_node();
    callees_in_loops_.end_node();
  }
}

Repeats Repetitions::outside_access(FunctionIndex function, const Unexplained& unexplained) const {
  const Module& module = facts_.module();
  const Id id = module.functions()[function].id;
  if (module.find_function(id) != function) return Repeats::Never;
  if (facts_.annotations().has(id, Decoration::LinkageAttributes) ||
      facts_.annotations().has(id, Decoration::ReferencedIndirectlyINTEL)) {
    return Repeats::Exported;
  }
  if (unexplained.mention_of(id) != none) return Repeats::AddressTaken;
  for (const InstructionIndex index : facts_.users(id)) {
    const Instruction user = module[index];
    const ExtSet set = extended_set_of(module, user);
    const bool is_call = user.opcode() == Op::FunctionCall && as<ops::FunctionCall>(user).function() == id &&
                         module.function_of(index) != none;
    const bool is_harmless = is_call || user.opcode() == Op::EntryPoint || is_non_semantic(set) || is_debug_info(set) ||
                             section_of(module, index) == Section::ExecutionModes || only_annotates(module, user, id);
    if (!is_harmless) return Repeats::AddressTaken;
  }
  return Repeats::Never;
}

// An invocation has one entry point, so a function that each of several calls once still runs once. Telling them
// apart takes a walk for each. Once that grows costly the rest share a walk, which can only overstate repetition.
void Repetitions::walk_from_entry_points() {
  const Module& module = facts_.module();
  std::size_t steps_left = most_walks * repetitions_.size();
  for (const std::uint32_t count : call_counts_) steps_left += most_walks * count;
  std::vector<std::uint32_t> last_walk(repetitions_.size());
  std::vector<bool> is_root(repetitions_.size());
  std::vector<FunctionIndex> pending;
  std::uint32_t walk = 0;
  const auto arrive = [&](FunctionIndex function) {
    if (steps_left > 0) --steps_left;
    if (std::exchange(last_walk[function], walk) == walk) blame(function, Repeats::CalledTwice);
    // What lies below a function that repeats is settled by `spread`.
    if (cause(function) == Repeats::Never) pending.push_back(function);
  };
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::EntryPoint) continue;
    const FunctionIndex root = module.find_function(as<ops::EntryPoint>(module[index]).entry_point());
    if (root == none || is_root[root]) continue;
    is_root[root] = true;
    if (steps_left > 0) ++walk;
    arrive(root);
    while (!pending.empty()) {
      const FunctionIndex caller = pending.back();
      pending.pop_back();
      for (const FunctionIndex callee : callees_in_loops_[caller]) blame(callee, Repeats::CalledInLoop);
      for (const FunctionIndex callee : callees_[caller]) arrive(callee);
    }
  }
}

void Repetitions::blame(FunctionIndex function, Repeats cause) {
  if (cause > repetitions_[function].cause) repetitions_[function] = {cause, function};
}

void Repetitions::spread(Repeats cause) {
  std::vector<FunctionIndex> pending;
  for (FunctionIndex function = 0; function < repetitions_.size(); ++function) {
    if (repetitions_[function].cause == cause) pending.push_back(function);
  }
  while (!pending.empty()) {
    const FunctionIndex caller = pending.back();
    pending.pop_back();
    for (const FunctionIndex callee : callees_[caller]) {
      if (repetitions_[callee].cause >= cause) continue;
      repetitions_[callee] = repetitions_[caller];
      pending.push_back(callee);
    }
  }
}

bool Repetitions::is_reentrant(FunctionIndex function) const {
  const auto [cause, source] = repetitions_[function];
  return cause > Repeats::Recursive || (cause == Repeats::Recursive && source == function);
}

Reason Repetitions::explain(FunctionIndex function) const {
  const auto [cause, source] = repetitions_[function];
  const bool is_called_more = cause == Repeats::CalledTwice && call_counts_[source] > 2;
  const Reason predicate =
      is_called_more ? Reason(called_often, {call_counts_[source]}) : predicates[std::to_underlying(cause)];
  const std::span<const Function> functions = facts_.module().functions();
  if (source == function) return {by_itself, {Ref{functions[function].id}, predicate}};
  return {through_caller, {Ref{functions[function].id}, Ref{functions[source].id}, predicate}};
}

}  // namespace spirv
