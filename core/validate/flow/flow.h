#pragma once

#include "validate/rules.h"

// The rules of this folder are about functions, and the branches within them.

namespace spirv::validate {

void add_flow_rules(Rules& rules);

void add_function_rules(Rules& rules);
void add_terminator_rules(Rules& rules);

/// An entry point with the mode MaximallyReconvergesKHR that reaches an instruction, or null.
const EntryPoint* reconverging_entry(Context& context, Instruction at);

/// False if the graph lacks an edge that the function was meant to have.
bool check_branches(Context& context, const FlowGraph& graph);
void check_dominance(Context& context, const FlowGraph& graph);
void check_constructs(Context& context, const Structure& structure);
/// False if some block has two roles, which leaves the constructs undefined. This holds for kernels too.
bool check_merge_blocks(Context& context, const FlowGraph& graph);
/// The few rules of structure that hold even for blocks that nothing reaches.
void check_unreached_blocks(Context& context, const Structure& structure);

}  // namespace spirv::validate
