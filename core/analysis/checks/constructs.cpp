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

class RegionCheck {
 public:
  RegionCheck(const Module& module, const Structure& structure, const Regions& regions, Report& report)
      : module_(module),
        structure_(structure),
        regions_(regions),
        report_(report),
        back_edge_block_(structure.graph.blocks.size(), none) {}

  void run() {
    for (const Edge& edge : regions_.edges) {
      const bool closes_loop = edge.kind == EdgeKind::Back && headers(edge.to).continue_target != none;
      if (closes_loop && regions_.within[edge.from] != none) check_back_edge(edge);
    }
    for (const Edge& edge : regions_.edges) {
      if (edge.kind != EdgeKind::Back && regions_.within[edge.from] != none) check_exit(edge);
    }
    for (const Region& region : regions_.list) {
      if (region.kind == ConstructKind::Loop) check_loop_repeats(region.header);
    }
    check_depth();
  }

 private:
  Ref label(BlockIndex block) const { return {structure_.label(block)}; }
  const Block& block(BlockIndex index) const { return structure_.graph.blocks[index]; }
  FlowGraph::Header headers(BlockIndex index) const { return structure_.graph.headers[index]; }

  void check_back_edge(const Edge& edge) {
    const Region& region = regions_.list[regions_.within[edge.from]];
    const Ref continue_target = label(headers(edge.to).continue_target);
    const BlockIndex earlier = std::exchange(back_edge_block_[edge.to], edge.from);
    if (region.kind != ConstructKind::Continue || region.header != edge.to) {
      report_.edge_error("illegal-back-edge", block(edge.from), label(edge.to).id,
                         "{} branches back to the loop header {}, and is not the last block of that loop's continue "
                         "construct, which starts at {}. Go round by way of the continue target.",
                         {label(edge.from), label(edge.to), continue_target});
    } else if (earlier != none && regions_.within[earlier] == regions_.within[edge.from]) {
      report_.edge_error("illegal-back-edge", block(edge.from), label(edge.to).id,
                         "Both {} and {} branch back to the loop header {}. Join them in one block first.",
                         {label(earlier), label(edge.from), label(edge.to)});
    } else if (continue_target.id == label(edge.to).id && edge.from != edge.to && has_other_successor(edge.to)) {
      report_.edge_error("illegal-back-edge", block(edge.from), label(edge.to).id,
                         "{} is its own continue target, yet can leave before the back edge from {}. Make {} the "
                         "continue target.",
                         {label(edge.to), label(edge.from), label(edge.from)});
    }
  }

  bool has_other_successor(BlockIndex header) const {
    return std::ranges::contains(structure_.graph.successors[header], headers(header).merge);
  }

  void check_loop_repeats(BlockIndex header) {
    if (back_edge_block_[header] != none) return;
    report_.error("illegal-back-edge", block(header).merge,
                  "Nothing branches back to the loop header {}. End its continue construct at {} with a branch to it.",
                  {label(header), label(headers(header).continue_target)});
  }

  bool is_structured_exit(const Region& region, const Edge& edge) const {
    const auto is_merge_of = [&](std::uint32_t index) {
      return index != none && headers(regions_.list[index].header).merge == edge.to;
    };
    if (region.nearest_loop_or_continue != none) {
      const Region& loop = regions_.list[region.nearest_loop_or_continue];
      const FlowGraph::Header named = headers(loop.header);
      if (loop.kind == ConstructKind::Loop && (edge.to == named.merge || edge.to == named.continue_target)) return true;
      // Only the block with the back edge may leave a continue construct. A loop that is its own continue target is
      // judged with its back edge.
      const BlockIndex last = back_edge_block_[loop.header];
      if (edge.to == named.merge) return last == none || last == edge.from || named.continue_target == loop.header;
    }
    return is_merge_of(regions_.within[edge.from]) || is_merge_of(region.nearest_breakable);
  }

  void check_exit(const Edge& edge) {
    const std::uint32_t within = regions_.within[edge.from];
    const Region& region = regions_.list[within];
    if (regions_.around[edge.to] == within || region.kind == ConstructKind::Function) return;
    if (is_structured_exit(region, edge)) return;
    const FlowGraph::Header named = headers(region.header);
    const bool is_continue = region.kind == ConstructKind::Continue;
    const std::string advice =
        is_continue ? "Only its last block may leave it, for the header or the merge block."
        : region.kind == ConstructKind::Loop
            ? sentence("Branch to its merge block {} or its continue target {}.",
                       {label(named.merge), label(named.continue_target)})
            : sentence("Branch to its merge block {}, or break or continue the nearest loop or switch.",
                       {label(named.merge)});
    report_.edge_error("illegal-construct-exit", block(edge.from), label(edge.to).id,
                       "{} branches to {}, out of the {} at {}. {}",
                       {label(edge.from), label(edge.to),
                        is_continue ? "continue construct of the loop" : header_noun(module_, block(region.header)),
                        label(region.header), advice});
  }

  void check_depth() {
    for (const BlockIndex index : structure_.order) {
      if (regions_.around[index] == none || regions_.list[regions_.around[index]].depth <= nesting_limit) continue;
      report_.error(
          "nesting-too-deep", block(index).begin,
          "{} is nested deeper than SPIR-V's limit of {} constructs. Flatten the code, or move some into a function.",
          {label(index), nesting_limit});
      return;
    }
  }

  const Module& module_;
  const Structure& structure_;
  const Regions& regions_;
  Report& report_;
  /// By loop header.
  std::vector<BlockIndex> back_edge_block_;
};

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
  RegionCheck(module, structure, *regions, report).run();
  check_fallthrough(module, structure, *regions, report);
}

}  // namespace spirv
