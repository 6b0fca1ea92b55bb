#include <algorithm>

#include "validate/flow/regions.h"

namespace spirv::validate {
namespace {

/// The edge by which each case, known by its first block, falls into another.
using Fallthroughs = std::vector<const Edge*>;

Fallthroughs find_fallthroughs(Context& context, const Structure& structure, const Regions& regions) {
  const Module& module = context.module();
  const FlowGraph& graph = structure.graph;
  std::vector<bool> is_case(graph.blocks.size());
  Fallthroughs leaving(graph.blocks.size());
  std::vector<BlockIndex> fallen_into_from(graph.blocks.size(), none);
  // spirv-val follows branches here, so a merge block that none reaches falls nowhere.
  std::vector<bool> is_branched_to(graph.blocks.size());
  // A switch's own edges come before those of its cases.
  for (const Edge& edge : regions.edges) {
    const bool is_live = is_branched_to[edge.from] || module.opcode(graph.blocks[edge.from].terminator) == Op::Switch;
    is_branched_to[edge.to] = is_branched_to[edge.to] || is_live;
    if (!is_live || regions.case_of[edge.to] != edge.to || edge.kind == EdgeKind::Back) continue;
    const BlockIndex header = regions.list[regions.around[edge.to]].header;
    is_case[edge.to] = is_case[edge.to] || edge.from == header;
    if (edge.from == header || regions.within[edge.from] != regions.around[edge.to]) continue;
    const BlockIndex source = regions.case_of[edge.from];
    const Ref from{structure.label(source)};
    const Ref to{structure.label(edge.to)};
    const BlockIndex rival = std::exchange(fallen_into_from[edge.to], source);
    if (!is_case[edge.to]) {
      context.edge_error(
          code::illegal_construct_exit, graph.blocks[edge.from], to.id,
          "The case at {} branches to {}, which it shares with another case of the switch at {}. Branch to "
          "the first block of a case, or to the merge block.",
          {from, to, Ref{structure.label(header)}});
    } else if (leaving[source] && leaving[source]->to != edge.to) {
      context.edge_error(code::illegal_fallthrough, graph.blocks[edge.from], to.id,
                         "The case at {} falls into both {} and {}. Keep one.",
                         {from, Ref{structure.label(leaving[source]->to)}, to});
    } else if (rival != none && rival != source) {
      context.edge_error(code::illegal_fallthrough, graph.blocks[edge.from], to.id,
                         "The cases at {} and {} both fall into {}. Only one may.",
                         {Ref{structure.label(rival)}, from, to});
    } else {
      leaving[source] = &edge;
    }
  }
  return leaving;
}

void check_case_order(Context& context, const Structure& structure, BlockIndex header, const Fallthroughs& leaving) {
  const Module& module = context.module();
  std::vector<BlockIndex> targets;
  for_each_target(module[structure.graph.blocks[header].terminator], [&](Id label, std::size_t) {
    targets.push_back(block_labelled(module, structure.graph.function, label));
  });
  const BlockIndex default_case = targets[0];
  const bool is_default_listed = std::ranges::count(targets, default_case) > 1;
  const BlockIndex merge = structure.graph.headers[header].merge;
  for (std::size_t at = 1; at < targets.size(); ++at) {
    const BlockIndex next = at + 1 < targets.size() ? targets[at + 1] : none;
    if (next == targets[at] || targets[at] == merge) continue;
    const Edge* edge = leaving[targets[at]];
    // The default has no place in the list, so a fall through it is judged by where it ends.
    if (edge && edge->to == default_case && !is_default_listed) edge = leaving[default_case];
    if (!edge || edge->to == next) continue;
    const Ref to{structure.label(edge->to)};
    context.edge_error(
        code::illegal_fallthrough, structure.graph.blocks[edge->from], to.id,
        "The case at {} falls into {}, which does not follow it in the OpSwitch of {}. Reorder the cases.",
        {Ref{structure.label(targets[at])}, to, Ref{structure.label(header)}});
  }
}

}  // namespace

void check_fallthrough(Context& context, const Structure& structure, const Regions& regions) {
  const Fallthroughs leaving = find_fallthroughs(context, structure, regions);
  for (const Region& region : regions.list) {
    if (region.kind == ConstructKind::Switch) check_case_order(context, structure, region.header, leaving);
  }
}

}  // namespace spirv::validate
