#include "validate/flow/regions.h"

namespace spirv::validate {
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
void remove_entries(Context& context, const Structure& structure, BlockIndex header, std::vector<Edge>& edges) {
  const Module& module = context.module();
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
    context.edge_error(
        code::illegal_construct_entry, structure.graph.blocks[edge.from], to.id,
        "{} branches to {}, {} of the {} at {}, from outside it. Enter a construct only through its header.",
        {Ref{structure.label(edge.from)}, to, part, header_noun(module, structure.graph.blocks[header]),
         Ref{structure.label(header)}});
    return true;
  });
}

/// Reports, and gives true, if the block that a header names as its merge block or continue target has another job.
bool report_borrowed_block(Context& context, const Structure& structure, BlockIndex header, BlockIndex named) {
  const Module& module = context.module();
  const Block& block = structure.graph.blocks[header];
  const char* role = structure.graph.headers[header].merge == named ? "merge block" : "continue target";
  if (named == header) {
    context.error(code::illegal_construct_entry, module[block.merge],
                  "The {} at {} has its own header as its {}. Name the block where its ways meet.",
                  {header_noun(module, block), Ref{block.label}, role});
    return true;
  }
  // A header's own position tells which construct holds it, and so which loops are around it.
  const Construct& inner = structure.constructs[structure.inner[structure.position[header]]];
  const Construct* loop = inner.header == header && inner.parent != none ? &structure.constructs[inner.parent] : &inner;
  for (std::uint32_t step = 0; step < nesting_limit && loop->parent != none; ++step) {
    const auto [merge, continue_target] = structure.graph.headers[loop->header];
    if (loop->header != header && (named == merge || named == continue_target)) {
      const Block& owner = structure.graph.blocks[loop->header];
      context
          .error(code::illegal_construct_entry, module[block.merge],
                 "The {} at {} has {} as its {}, which is the {} of the {} at {}. Give the {} a block of its own.",
                 {header_noun(module, block), Ref{block.label}, Ref{structure.label(named)}, role,
                  named == merge ? "merge block" : "continue target", header_noun(module, owner), Ref{owner.label},
                  header_noun(module, block)})
          .related(module[owner.merge]);
      return true;
    }
    loop = &structure.constructs[loop->parent];
  }
  return false;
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

std::optional<Regions> find_regions(Context& context, const Structure& structure) {
  const Module& module = context.module();
  Regions regions{.edges = structure.edges};
  Dominators dominators = structural_dominators(structure, regions.edges);
  std::size_t searches = 0;
  for (const BlockIndex block : structure.order) {
    if (heads_its_construct(structure, dominators, block) || ++searches > most_entry_searches) continue;
    remove_entries(context, structure, block, regions.edges);
  }
  if (searches > 0) dominators = structural_dominators(structure, regions.edges);

  bool is_sound = true;
  for (const BlockIndex block : structure.order) {
    if (heads_its_construct(structure, dominators, block)) continue;
    is_sound = false;
    const Block& header = structure.graph.blocks[block];
    const auto [merge, continue_target] = structure.graph.headers[block];
    const bool is_merge_at_fault = merge == block || !dominators.dominates(block, merge);
    if (report_borrowed_block(context, structure, block, is_merge_at_fault ? merge : continue_target)) continue;
    context.error(
        code::illegal_construct_entry, module[header.merge],
        "The {} at {} has {} as its {}, which can be reached without passing the header. Give it a block of its own.",
        {header_noun(module, header), Ref{header.label},
         Ref{structure.label(is_merge_at_fault ? merge : continue_target)},
         is_merge_at_fault ? "merge block" : "continue target"});
  }
  if (!is_sound) return std::nullopt;
  assign_regions(module, structure, dominators, regions);
  return regions;
}

}  // namespace spirv::validate
