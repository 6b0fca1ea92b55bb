#pragma once

#include "analysis/checks/report.h"

// One file of this folder each.

namespace spirv {

void check_encoding(const Module& module, Report& report);
void check_ids(const Module& module, Report& report);
void check_sections(const Module& module, Report& report);
void check_declaration_order(const Module& module, Report& report);
void check_entry_points(const Facts& facts, Report& report);

void check_function_layout(const Module& module, const FlowGraph& graph, Report& report);
/// False if the graph lacks an edge that the function was meant to have.
bool check_branches(const Module& module, const FlowGraph& graph, Report& report);
void check_dominance(const Module& module, const FlowGraph& graph, Report& report);

/// Shaders must have structured control flow, and kernels need not.
bool requires_structure(const Module& module);
void check_constructs(const Module& module, const Structure& structure, Report& report);

}  // namespace spirv
