#include "validate/flow/flow.h"

#include "validate/flow/codes.h"

namespace spirv::validate {
namespace {

/// Shaders must have structured control flow, and kernels need not.
bool requires_structure(const Context& context) {
  // A shader that lacks only its capability is still known by its memory model.
  return context.has(Capability::Shader) ||
         (!context.has(Capability::Kernel) && context.memory_model() == MemoryModel::GLSL450);
}

/// With maximal reconvergence, paths meet only where a construct says that they do.
void check_joins(Context& context, const FlowGraph& graph) {
  const Module& module = context.module();
  std::vector<bool> may_join(graph.blocks.size());
  for (BlockIndex block = 0; block < graph.blocks.size(); ++block) {
    const auto [merge, continue_target] = graph.headers[block];
    if (merge != none) may_join[merge] = true;
    if (continue_target != none) may_join[block] = may_join[continue_target] = true;
    if (module.opcode(graph.blocks[block].terminator) != Op::Switch) continue;
    for (const BlockIndex target : graph.successors[block]) may_join[target] = true;
  }
  const Adjacency predecessors = graph.successors.reversed();
  for (BlockIndex block = 0; block < graph.blocks.size(); ++block) {
    if (may_join[block] || predecessors[block].size() < 2) continue;
    context.error(code::illegal_reconvergence, module[graph.blocks[block].begin],
                  "Both {} and {} branch to {}. With MaximallyReconvergesKHR, paths may meet only at a merge block, a "
                  "continue target, a loop header or a case.",
                  {Ref{graph.blocks[predecessors[block][0]].label}, Ref{graph.blocks[predecessors[block][1]].label},
                   Ref{graph.blocks[block].label}});
  }
}

void check_control_flow(Context& context) {
  const Module& module = context.module();
  const bool is_structured = requires_structure(context);
  for (FunctionIndex function = 0; function < module.functions().size(); ++function) {
    const Structure* structure = is_structured ? &context.facts().structure(function) : nullptr;
    const FlowGraph unstructured = structure ? FlowGraph{} : build_flow_graph(module, module.functions()[function]);
    const FlowGraph& graph = structure ? structure->graph : unstructured;
    // With an edge missing, dominance is unknown, and each further message would be a guess.
    if (!check_branches(context, graph) || graph.blocks.empty()) continue;
    check_dominance(context, graph);
    if (structure) {
      check_constructs(context, *structure);
    } else {
      check_merge_blocks(context, graph);
    }
    if (reconverging_entry(context, module[graph.function.begin])) check_joins(context, graph);
  }
}

}  // namespace

void add_flow_rules(Rules& rules) {
  add_function_rules(rules);
  add_terminator_rules(rules);
  rules.on_module(check_control_flow);
}

}  // namespace spirv::validate
