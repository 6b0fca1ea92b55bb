#include "analysis/resources.h"

#include <map>

#include "module/named_operands.h"

namespace spirv {
namespace {

/// Following every variable of a real module takes about one step for each word.
std::int64_t step_allowance(const Module& module) {
  return 2'000'000 + 4 * static_cast<std::int64_t>(module.words().size());
}

void summarise(Resource& resource, bool is_complete) {
  for (const AccessGroup& group : resource.accesses) {
    for (const AccessSite& site : group.sites) {
      resource.is_read |= site.kind != AccessKind::Written;
      if (site.kind == AccessKind::Read || std::exchange(resource.is_written, true)) continue;
      resource.write_path = group.path;
      resource.write_path.push_back(resource.id);
    }
  }
  if (is_complete) return;
  resource.is_read = true;
  if (!std::exchange(resource.is_written, true)) resource.write_path = resource.path;
}

}  // namespace

ResourceFinder::ResourceFinder(const Facts& facts)
    : facts_(facts), walker_(facts.module(), facts.declarations()), parameters_(find_parameters(facts.module())) {}

std::vector<AccessGroup> ResourceFinder::group(const Accesses& accesses, const ReachedCode& code,
                                               std::span<const DeclarationIndex> reached) const {
  std::vector<std::vector<Id>> handed_paths;
  const auto path_to = [&](InstructionIndex instruction, std::uint32_t call) {
    return call == none ? walker_.path_to(reached[code.rank_of(instruction)]) : handed_paths[call];
  };
  for (const HandingCall call : accesses.calls) {
    std::vector<Id> path = path_to(call.instruction, call.previous);
    if (path.size() == 2 * path_end_length) path.erase(path.begin() + path_end_length);
    path.push_back(as<ops::FunctionCall>(facts_.module()[call.instruction]).function());
    handed_paths.push_back(std::move(path));
  }

  // A key is a path, after its length and its function's place in the walk, so that the nearest comes first.
  std::map<std::vector<Id>, std::vector<AccessSite>> by_path;
  std::vector<std::uint64_t> order;
  order.reserve(accesses.sites.size());
  for (const AccessSite& site : accesses.sites) order.push_back(std::uint64_t{site.instruction} << 32 | order.size());
  std::ranges::sort(order);
  for (const std::uint64_t packed : order) {
    const AccessSite& site = accesses.sites[static_cast<std::uint32_t>(packed)];
    std::vector<Id> key = path_to(site.instruction, site.call);
    key.insert(key.begin(), {static_cast<Id>(key.size()), code.rank_of(site.instruction)});
    by_path[std::move(key)].push_back(site);
  }
  std::vector<AccessGroup> groups;
  groups.reserve(by_path.size());
  for (auto& [key, sites] : by_path) groups.push_back({{key.begin() + 2, key.end()}, std::move(sites)});
  return groups;
}

Reach ResourceFinder::reach(Id function) {
  const DeclarationGraph& graph = facts_.declarations();
  Reach reach;
  const std::span<const DeclarationIndex> reached = walker_.walk(function);
  std::vector<DeclarationIndex> variables;
  for (const DeclarationIndex node : reached) {
    if (graph.nodes[node].kind == DeclarationKind::Function) reach.functions.push_back(graph.nodes[node].id);
    if (graph.nodes[node].kind == DeclarationKind::Variable) variables.push_back(node);
  }
  std::ranges::sort(variables);

  const ReachedCode code(facts_, reached);
  std::int64_t steps_left = step_allowance(facts_.module());
  for (const DeclarationIndex node : variables) {
    const Instruction variable = facts_.module()[graph.nodes[node].instruction];
    const Accesses accesses = find_accesses(facts_, code, parameters_, variable, steps_left);
    Resource resource{
        .id = variable.result(), .path = walker_.path_to(node), .accesses = group(accesses, code, reached)};
    summarise(resource, accesses.is_complete);
    reach.has_all_accesses &= accesses.is_complete;
    reach.resources.push_back(std::move(resource));
  }
  return reach;
}

}  // namespace spirv
