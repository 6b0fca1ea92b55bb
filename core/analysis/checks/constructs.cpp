#include <algorithm>

#include "analysis/checks/checks.h"
#include "analysis/checks/regions.h"
#include "module/sections.h"

namespace spirv {
namespace {

/// False if some block has two roles, which leaves the constructs undefined.
bool check_merge_blocks(const Structure& structure, Report& report) {
  const FlowGraph& graph = structure.graph;
  std::vector<BlockIndex> claimed_by(graph.blocks.size(), none);
  bool is_sound = true;
  for (BlockIndex header = 0; header < graph.blocks.size(); ++header) {
    const auto [merge, continue_target] = graph.headers[header];
    if (merge == none) continue;
    const Ref claimed{structure.label(merge)};
    const BlockIndex rival = std::exchange(claimed_by[merge], header);
    if (rival == none && merge != continue_target) continue;
    is_sound = false;
    Diagnostic& diagnostic =
        rival != none ? report.error("merge-block-claimed-twice", graph.blocks[header].merge,
                                     "{} is the merge block of both {} and {}. Give each header its own.",
                                     {claimed, Ref{structure.label(rival)}, Ref{structure.label(header)}})
                      : report.error("merge-block-claimed-twice", graph.blocks[header].merge,
                                     "{} is both the merge block and the continue target of {}. Use two blocks.",
                                     {claimed, Ref{structure.label(header)}});
    diagnostic.edge_from = structure.label(header);
    diagnostic.edge_to = claimed.id;
  }
  return is_sound;
}

void check_back_edge_targets(const Structure& structure, Report& report) {
  for (const Edge& edge : structure.edges) {
    if (edge.kind != EdgeKind::Back || structure.graph.headers[edge.to].continue_target != none) continue;
    const Ref to{structure.label(edge.to)};
    report.edge_error(
        "back-edge-to-non-header", structure.graph.blocks[edge.from], to.id,
        "{} branches back to {}, which is not a loop header. Give {} an OpLoopMerge, or branch to the header.",
        {Ref{structure.label(edge.from)}, to, to});
  }
}

/// A choice needs no merge instruction if at most one of its ways leads somewhere new.
void check_choices_have_merges(const Module& module, const Structure& structure, Report& report) {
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
    report.error("missing-merge", block.terminator, "The {} of {} starts a selection without an OpSelectionMerge. {}",
                 {branch, Ref{block.label},
                  block.merge == none ? "Add one just before it." : "Move the choice to a new block inside the loop."});
  }
}

}  // namespace

bool requires_structure(const Module& module) {
  // Many capabilities imply Shader without declaring it, and none of them goes with OpenCL's memory model.
  return declares_capability(module, Capability::Shader) ||
         std::ranges::any_of(module.globals(), [&](InstructionIndex index) {
           return module.opcode(index) == Op::MemoryModel &&
                  MemoryModel{module[index].argument(1)} != MemoryModel::OpenCL;
         });
}

void check_constructs(const Module& module, const Structure& structure, Report& report) {
  check_back_edge_targets(structure, report);
  check_choices_have_merges(module, structure, report);
  if (!check_merge_blocks(structure, report)) return;
  const std::optional<Regions> regions = find_regions(module, structure, report);
  if (!regions) return;
  check_region_edges(module, structure, *regions, report);
  check_fallthrough(module, structure, *regions, report);
}

}  // namespace spirv
