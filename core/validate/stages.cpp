#include "validate/stages.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

/// In the order of the bits of `Stages`, which is that of their values.
std::span<const Enumerant> execution_models() { return kind_spec(OperandKind::ExecutionModel).enumerants; }

}  // namespace

Stages stage_of(ExecutionModel model) {
  const Enumerant* found = find_enumerant(OperandKind::ExecutionModel, std::to_underlying(model));
  return found ? Stages{1} << (found - execution_models().data()) : 0;
}

std::string stage_names(Stages stages) {
  std::vector<std::string_view> names;
  for (const Enumerant& model : execution_models()) {
    if (stages & stage_of(ExecutionModel{model.value})) names.push_back(model.name);
  }
  return either(names);
}

Callers::Callers(const Facts& facts) : facts_(facts) {
  const DeclarationGraph& declarations = facts.declarations();
  for (DeclarationIndex node = 0; node < declarations.nodes.size(); ++node) {
    if (!is_extended(facts.module().opcode(declarations.nodes[node].instruction))) {
      for (const DeclarationIndex next : declarations.dependencies[node]) {
        if (declarations.nodes[next].kind <= DeclarationKind::Constant) graph_.add(next);
      }
    }
    graph_.end_node();
  }

  // A node waits again only when it gains a stage, so at most once for each.
  stages_.resize(graph_.size());
  std::vector<DeclarationIndex> pending;
  const auto add = [&](DeclarationIndex node, Stages stages) {
    if (node == none || (stages & ~stages_[node]) == 0) return;
    stages_[node] |= stages;
    pending.push_back(node);
  };
  for (const EntryPoint& entry : facts.entry_points()) {
    add(declarations.find(facts.module(), entry.function), stage_of(entry.model));
  }
  while (!pending.empty()) {
    const DeclarationIndex node = pending.back();
    pending.pop_back();
    for (const DeclarationIndex next : graph_[node]) add(next, stages_[node]);
  }
}

DeclarationIndex Callers::node_of(Instruction instruction) const {
  if (!instruction) return none;
  const Module& module = facts_.module();
  const FunctionIndex function = module.function_of(instruction.index());
  return facts_.declarations()
      .by_instruction[function == none ? instruction.index() : module.functions()[function].begin];
}

Stages Callers::stages(Instruction instruction) const {
  const DeclarationIndex node = node_of(instruction);
  return node == none ? 0 : stages_[node];
}

bool Callers::select(std::uint64_t key) {
  selected_ = std::ranges::find(walks_, key, &Walk::key) - walks_.begin();
  return selected_ < walks_.size();
}

void Callers::walk(std::uint64_t key, const std::vector<bool>& chosen) {
  std::vector<Visit>& visits = walks_.emplace_back(key, std::vector<Visit>(graph_.size())).visits;
  std::vector<DeclarationIndex> reached;
  const auto visit = [&](DeclarationIndex node, Visit how) {
    if (node == none || visits[node].entry != none) return;
    visits[node] = how;
    reached.push_back(node);
  };
  for (std::uint32_t entry = 0; entry < chosen.size(); ++entry) {
    if (chosen[entry])
      visit(facts_.declarations().find(facts_.module(), facts_.entry_points()[entry].function), {entry});
  }
  for (std::size_t turn = 0; turn < reached.size();) {
    const DeclarationIndex node = reached[turn++];
    for (const DeclarationIndex next : graph_[node]) visit(next, {visits[node].entry, node});
  }
}

const EntryPoint* Callers::entry_reaching(Instruction instruction) const {
  const DeclarationIndex node = node_of(instruction);
  const std::uint32_t entry = node == none ? none : walks_[selected_].visits[node].entry;
  return entry == none ? nullptr : &facts_.entry_points()[entry];
}

std::vector<Id> Callers::path(Instruction instruction) const {
  constexpr std::size_t longest = 32;
  std::vector<Id> path;
  if (selected_ >= walks_.size()) return path;
  for (DeclarationIndex node = node_of(instruction); node != none && path.size() < longest;
       node = walks_[selected_].visits[node].from) {
    path.push_back(facts_.declarations().nodes[node].id);
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace spirv::validate
