#include "analysis/diagnostics.h"

#include <algorithm>

#include "analysis/checks/checks.h"

namespace spirv {

std::vector<Diagnostic> diagnose(const Facts& facts) {
  const Module& module = facts.module();
  Report report;
  check_encoding(module, report);
  check_ids(module, report);
  check_sections(module, report);
  check_declaration_order(module, report);
  check_entry_points(facts, report);
  const bool is_structured = requires_structure(module);
  for (FunctionIndex function = 0; function < module.functions().size(); ++function) {
    const Structure& structure = facts.structure(function);
    check_function_layout(module, structure.graph, report);
    const bool has_whole_graph = check_branches(module, structure.graph, report);
    // With an edge missing, dominance is unknown, and each further message would be a guess.
    if (!has_whole_graph || structure.order.empty()) continue;
    check_dominance(module, structure.graph, report);
    if (is_structured) check_constructs(module, structure, report);
  }
  return std::move(report).in_module_order();
}

}  // namespace spirv
