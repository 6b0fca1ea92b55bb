#include "analysis/checks/regions.h"

namespace spirv {
namespace {

/// Finding the way into one construct walks the function, so only so many are looked for in each.
constexpr std::size_t most_entry_searches = 32;

/// Branches count as edges, and so do a header's mentions of its merge block and continue target.
Dominators structural_dominators(const Structure& structure, std::span<const Edge> edges) {
  std::vector<Adjacency::Pair> pairs;
  pairs.reserve(edges.size() + 2 * structure.constructs.size());
  for (const Edge& edge : edges) pairs.push_back({edge.from, edge.to});
  for (const BlockIndex block : structure.order) {
    for (const BlockIndex named :
         {structure.graph.headers[block].merge, structure.graph.headers[block].continue_target}) {
      if (named != none) pairs.push_back({block, named});
    }
  }
  return Dominators(Adjacency(structure.graph.blocks.size(), pairs));
}

bool heads_its_construct(const Structure& structure, const Dominators& dominators, BlockIndex block) {
  const auto [merge, continue_target] = structure.graph.headers[block];
  if (merge == none || !dominators.is_reachable(block)) return true;
  return merge != block && dominators.dominates(block, merge) &&
         (continue_target == none || dominators.dominates(block, continue_target));
}

/// Reports and removes the edges by which the blocks between a header and its merge are reached without it.
void remove_entries(const Module& module, const Structure& structure, BlockIndex header, std::vector<Edge>& edges,
                    Report& report) {
  const auto [merge, continue_target] = structure.graph.headers[header];
  const Position end = structure.position[merge];
  if (end <= structure.position[header]) return;
  std::vector<bool> is_inside(structure.graph.blocks.size());
  is_inside[header] = true;
  if (continue_target != none && structure.position[continue_target] > structure.position[header]) {
    is_inside[continue_target] = true;
  }
  // Edges are in block order, so one pass follows every forward path.
  for (const Edge& edge : edges) {
    if (is_inside[edge.from] && edge.kind != EdgeKind::Back && structure.position[edge.to] < end)
      is_inside[edge.to] = true;
  }
  std::erase_if(edges, [&](const Edge& edge) {
    const bool enters = !is_inside[edge.from] && edge.to != header && (is_inside[edge.to] || edge.to == merge);
    if (!enters || edge.kind == EdgeKind::Back) return false;
    const char* part = edge.to == merge             ? "the merge block"
                       : edge.to == continue_target ? "the continue target"
                                                    : "a block";
    const Ref to{structure.label(edge.to)};
    report.edge_error(
        "illegal-construct-entry", structure.graph.blocks[edge.from], to.id,
        "{} branches to {}, {} of the {} at {}, from outside it. Enter a construct only through its header.",
        {Ref{structure.label(edge.from)}, to, part, header_noun(module, structure.graph.blocks[header]),
         Ref{structure.label(header)}});
    return true;
  });
}

std::uint32_t open_region(Regions& regions, ConstructKind kind, BlockIndex header, std::uint32_t parent) {
  const std::uint32_t self = regions.list.size();
  const Region above = regions.list[parent];
  const bool repeats = kind == ConstructKind::Loop || kind == ConstructKind::Continue;
  regions.list.push_back({kind, header, above.depth + 1, kind == ConstructKind::If ? above.nearest_breakable : self,
                          repeats ? self : above.nearest_loop_or_continue,
                          kind == ConstructKind::Continue ? self : above.nearest_continue});
  return self;
}

ConstructKind kind_headed_by(const Module& module, const Structure& structure, BlockIndex block) {
  const BlockIndex continue_target = structure.graph.headers[block].continue_target;
  if (continue_target != none) return continue_target == block ? ConstructKind::Continue : ConstructKind::Loop;
  return module.opcode(structure.graph.blocks[block].terminator) == Op::Switch ? ConstructKind::Switch
                                                                               : ConstructKind::If;
}

/// Block order puts each block after its dominator, from which it takes its region.
void assign_regions(const Module& module, const Structure& structure, const Dominators& dominators, Regions& regions) {
  const std::size_t count = structure.graph.blocks.size();
  regions.list.push_back({ConstructKind::Function, 0, 0, none, none, none});
  regions.around.assign(count, none);
  regions.within.assign(count, none);
  regions.case_of.assign(count, none);
  for (const BlockIndex block : structure.order) {
    const BlockIndex above = dominators.immediate(block);
    std::uint32_t& around = regions.around[block];
    if (block == 0) {
      around = 0;
    } else if (above == none || regions.around[above] == none) {
      continue;
    } else if (structure.graph.headers[above].merge == block) {
      around = regions.around[above];
      regions.case_of[block] = regions.case_of[above];
    } else if (structure.graph.headers[above].continue_target == block) {
      around = open_region(regions, ConstructKind::Continue, above, regions.around[above]);
    } else {
      around = regions.within[above];
      if (regions.list[around].kind == ConstructKind::Switch) {
        regions.case_of[block] = regions.list[around].header == above ? block : regions.case_of[above];
      }
    }
    const bool is_header = structure.graph.headers[block].merge != none;
    regions.within[block] =
        is_header ? open_region(regions, kind_headed_by(module, structure, block), block, around) : around;
  }
}

}  // namespace

std::string_view header_noun(const Module& module, const Block& header) {
  if (module.opcode(header.merge) == Op::LoopMerge) return "loop";
  return module.opcode(header.terminator) == Op::Switch ? "switch" : "if";
}

std::optional<Regions> find_regions(const Module& module, const Structure& structure, Report& report) {
  Regions regions{.edges = structure.edges};
  Dominators dominators = structural_dominators(structure, regions.edges);
  std::size_t searches = 0;
  for (const BlockIndex block : structure.order) {
    if (heads_its_construct(structure, dominators, block) || ++searches > most_entry_searches) continue;
    remove_entries(module, structure, block, regions.edges, report);
  }
  if (searches > 0) dominators = structural_dominators(structure, regions.edges);

  bool is_sound = true;
  for (const BlockIndex block : structure.order) {
    if (heads_its_construct(structure, dominators, block)) continue;
    is_sound = false;
    const Block& header = structure.graph.blocks[block];
    const auto [merge, continue_target] = structure.graph.headers[block];
    const bool is_merge_at_fault = merge == block || !dominators.dominates(block, merge);
    report.error(
        "illegal-construct-entry", header.merge,
        "The {} at {} has {} as its {}, which can be reached without passing the header. Give it a block of its own.",
        {header_noun(module, header), Ref{header.label},
         Ref{structure.label(is_merge_at_fault ? merge : continue_target)},
         is_merge_at_fault ? "merge block" : "continue target"});
  }
  if (!is_sound) return std::nullopt;
  assign_regions(module, structure, dominators, regions);
  return regions;
}

}  // namespace spirv
