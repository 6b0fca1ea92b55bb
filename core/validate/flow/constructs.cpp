#include "validate/flow/codes.h"
#include "validate/flow/flow.h"
#include "validate/flow/regions.h"

namespace spirv::validate {
namespace {

void check_back_edge_targets(Context& context, const Structure& structure) {
  for (const Edge& edge : structure.edges) {
    if (edge.kind != EdgeKind::Back || structure.graph.headers[edge.to].continue_target != none) continue;
    const Ref to{structure.label(edge.to)};
    context.edge_error(
        code::back_edge_to_non_header, structure.graph.blocks[edge.from], to.id,
        "{} branches back to {}, which is not a loop header. Give {} an OpLoopMerge, or branch to the header.",
        {Ref{structure.label(edge.from)}, to, to});
  }
}

/// A choice needs no merge instruction if at most one of its ways leads somewhere new.
void check_choices_have_merges(Context& context, const Structure& structure) {
  const Module& module = context.module();
  const FlowGraph& graph = structure.graph;
  std::vector<bool> is_spoken_for(graph.blocks.size());
  for (const BlockIndex index : structure.order) {
    const Block& block = graph.blocks[index];
    is_spoken_for[index] = true;
    for (const BlockIndex named : {graph.headers[index].merge, graph.headers[index].continue_target}) {
      if (named != none) is_spoken_for[named] = true;
    }
    const Op branch = module.opcode(block.terminator);
    if (branch != Op::BranchConditional && branch != Op::Switch) continue;
    std::size_t new_ways = 0;
    for (const BlockIndex target : graph.successors[index]) {
      new_ways += is_spoken_for[target] ? 0 : 1;
      is_spoken_for[target] = true;
    }
    const bool has_selection_merge = block.merge != none && module.opcode(block.merge) == Op::SelectionMerge;
    if (has_selection_merge || (branch == Op::BranchConditional && new_ways < 2)) continue;
    context.error(
        code::missing_merge, module[block.terminator],
        "The {} of {} starts a selection without an OpSelectionMerge. {}",
        {branch, Ref{block.label},
         block.merge == none ? "Add one just before it." : "Move the choice to a new block inside the loop."});
  }
}

}  // namespace

bool check_merge_blocks(Context& context, const FlowGraph& graph) {
  const auto label = [&](BlockIndex block) { return Ref{graph.blocks[block].label}; };
  std::vector<BlockIndex> claimed_by(graph.blocks.size(), none);
  bool is_sound = true;
  for (BlockIndex header = 0; header < graph.blocks.size(); ++header) {
    const auto [merge, continue_target] = graph.headers[header];
    if (merge == none) continue;
    const Instruction at = context.module()[graph.blocks[header].merge];
    if (const BlockIndex rival = std::exchange(claimed_by[merge], header); rival != none) {
      context.error(code::merge_block_claimed_twice, at,
                    "{} is the merge block of both {} and {}. Give each header its own.",
                    {label(merge), label(rival), label(header)});
    } else if (merge == continue_target) {
      context.error(code::merge_block_claimed_twice, at,
                    "{} is both the merge block and the continue target of {}. Use two blocks.",
                    {label(merge), label(header)});
    } else if (merge == header && continue_target != none) {
      context.error(code::illegal_construct_entry, at,
                    "The loop at {} has its own header as its merge block. Name the block that follows the loop.",
                    {label(header)});
    } else {
      continue;
    }
    context.last().edge(label(header).id, label(merge).id);
    is_sound = false;
  }
  return is_sound;
}

void check_constructs(Context& context, const Structure& structure) {
  check_back_edge_targets(context, structure);
  check_choices_have_merges(context, structure);
  if (!check_merge_blocks(context, structure.graph)) return;
  check_unreached_blocks(context, structure);
  const std::optional<Regions> regions = find_regions(context, structure);
  if (!regions) return;
  check_region_edges(context, structure, *regions);
  check_fallthrough(context, structure, *regions);
}

}  // namespace spirv::validate
