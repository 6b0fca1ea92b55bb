#include "analysis/resources.h"

#include <algorithm>

namespace spirv {

Reach ResourceFinder::reach(Id function) {
  Reach reach;
  const std::span<const DeclarationIndex> reached = walker_.walk(function);
  std::vector<DeclarationIndex> variables;
  for (const DeclarationIndex node : reached) {
    if (graph_.nodes[node].kind == DeclarationKind::Function) reach.functions.push_back(graph_.nodes[node].id);
    if (graph_.nodes[node].kind == DeclarationKind::Variable) variables.push_back(node);
  }
  std::ranges::sort(variables);
  for (const DeclarationIndex node : variables)
    reach.resources.push_back({graph_.nodes[node].id, {}, walker_.path_to(node)});

  // The walk is breadth first, so the first writer found is a nearest one.
  for (const DeclarationIndex user : reached) {
    accesses_.for_each(user, [&](DeclarationIndex variable, Access access) {
      Resource& resource = reach.resources[std::ranges::lower_bound(variables, variable) - variables.begin()];
      if (access.written && !resource.access.written) {
        resource.write_path = walker_.path_to(user);
        resource.write_path.push_back(resource.id);
      }
      resource.access = resource.access | access;
    });
  }
  return reach;
}

}  // namespace spirv
