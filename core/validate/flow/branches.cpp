#include "validate/flow/codes.h"
#include "validate/flow/flow.h"

namespace spirv::validate {
namespace {

/// False if the label is not one of the function's blocks.
bool check_target(Context& context, const FlowGraph& graph, const Block& source, Instruction user, Id label) {
  const Module& module = context.module();
  if (block_labelled(module, graph.function, label) != none) return true;
  const Instruction target = module.definition(label);
  // An undefined id has its own diagnostic.
  if (!target) return false;
  const FunctionIndex owner = module.function_of(target.index());
  const std::string what = target.opcode() == Op::Label && owner != none
                               ? sentence("a block of {}", {Ref{module.functions()[owner].id}})
                               : sentence("an {}", {target.opcode()});
  const Finding finding =
      context.error(code::branch_out_of_function, user, "The {} of {} names {}, which is {}. Name a block of {}.",
                    {user.opcode(), Ref{source.label}, Ref{label}, what, Ref{graph.function.id}});
  finding.edge(source.label, label);
  return false;
}

}  // namespace

bool check_branches(Context& context, const FlowGraph& graph) {
  const Module& module = context.module();
  bool is_whole = true;
  for (const Block& block : graph.blocks) {
    if (block.merge != none) {
      const Instruction merge = module[block.merge];
      is_whole &= check_target(context, graph, block, merge, merge.argument(0));
      if (merge.opcode() == Op::LoopMerge) is_whole &= check_target(context, graph, block, merge, merge.argument(1));
    }
    if (block.terminator == none) {
      is_whole = false;
      // An unknown instruction may be a terminator.
      if (module[block.end - 1].flaw() == Flaw::UnknownOpcode) continue;
      context.error(code::missing_terminator, module[block.end - 1],
                    "The block {} ends without a terminator. Add a branch, a return or OpUnreachable after this.",
                    {Ref{block.label}});
      continue;
    }
    const Instruction terminator = module[block.terminator];
    is_whole &= terminator.flaw() == Flaw::None;
    for_each_target(terminator,
                    [&](Id label, std::size_t) { is_whole &= check_target(context, graph, block, terminator, label); });
  }
  for (BlockIndex source = 0; source < graph.blocks.size(); ++source) {
    for (const BlockIndex target : graph.successors[source]) {
      if (target != 0) continue;
      const Id entry = graph.blocks[0].label;
      context.edge_error(
          code::branch_to_entry_block, graph.blocks[source], entry,
          "{} branches to {}, the function's first block, which nothing may. Put a new first block ahead of it.",
          {Ref{graph.blocks[source].label}, Ref{entry}});
    }
  }
  return is_whole;
}

}  // namespace spirv::validate
