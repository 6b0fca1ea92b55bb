#include "analysis/structure.h"

#include <algorithm>

#include "analysis/block_order.h"

namespace spirv {
namespace {

bool ends_in_switch(const FlowGraph& graph, BlockIndex block) { return graph.endings[block].terminator == Op::Switch; }

/// Opens and closes constructs in one pass over the block order.
class ConstructBuilder {
 public:
  explicit ConstructBuilder(Structure& structure) : structure_(structure) {}

  void build() {
    const Position count = structure_.order.size();
    structure_.inner.resize(count);
    structure_.constructs.push_back({ConstructKind::Function, 0, count, count, 0, none, 0, none, none, none});
    open_.push_back(0);
    for (Position at = 0; at < count; ++at) {
      while (structure_.constructs[open_.back()].end <= at) open_.pop_back();
      open_constructs_of_header(at);
      structure_.inner[at] = open_.back();
    }
  }

 private:
  Position position_of(BlockIndex block) const { return block == none ? none : structure_.position[block]; }

  void open_constructs_of_header(Position at) {
    const BlockIndex header = structure_.order[at];
    const Position merge = position_of(structure_.graph.headers[header].merge);
    if (merge == none || merge <= at) return;
    const ConstructIndex parent = open_.back();
    const Position end = std::min(merge, structure_.constructs[parent].end);
    if (structure_.graph.endings[header].merge == Op::SelectionMerge) {
      open(ends_in_switch(structure_.graph, header) ? ConstructKind::Switch : ConstructKind::If, header, parent, at,
           end, end);
      return;
    }
    Position continuing = position_of(structure_.graph.headers[header].continue_target);
    if (continuing < at || continuing > end) continuing = end;
    // The continue construct waits under the loop on the stack, and surfaces when the loop closes.
    if (continuing < end) open(ConstructKind::Continue, header, parent, continuing, end, end);
    if (continuing == at) return;
    open(ConstructKind::Loop, header, parent, at, continuing, end);
    const auto targets_in_body = std::ranges::count_if(structure_.graph.successors[header], [&](BlockIndex target) {
      return at <= position_of(target) && position_of(target) < continuing;
    });
    if (targets_in_body > 1) open(ConstructKind::If, header, open_.back(), at, continuing, continuing);
  }

  void open(ConstructKind kind, BlockIndex header, ConstructIndex parent, Position begin, Position end,
            Position reach_end) {
    const ConstructIndex self = structure_.constructs.size();
    const Construct above = structure_.constructs[parent];
    const bool repeats = kind == ConstructKind::Loop || kind == ConstructKind::Continue;
    structure_.constructs.push_back({kind, begin, end, reach_end, header, parent, above.depth + 1,
                                     kind == ConstructKind::If ? above.nearest_breakable : self,
                                     kind == ConstructKind::Loop ? self : above.nearest_loop,
                                     repeats ? self : above.nearest_loop_or_continue});
    open_.push_back(self);
  }

  Structure& structure_;
  std::vector<ConstructIndex> open_;
};

EdgeKind classify(const Structure& structure, Position from, BlockIndex target, bool is_case_of_another_block) {
  if (structure.position[target] <= from) return EdgeKind::Back;
  const Construct& inner = structure.constructs[structure.inner[from]];
  const auto header_of = [&](ConstructIndex construct) {
    return construct == none ? FlowGraph::Header() : structure.graph.headers[structure.constructs[construct].header];
  };
  if (header_of(inner.nearest_breakable).merge == target) {
    const bool is_switch = structure.constructs[inner.nearest_breakable].kind == ConstructKind::Switch;
    return is_switch ? EdgeKind::SwitchBreak : EdgeKind::LoopBreak;
  }
  if (header_of(inner.nearest_loop_or_continue).merge == target) return EdgeKind::LoopBreak;
  if (header_of(inner.nearest_loop).continue_target == target) return EdgeKind::LoopContinue;
  if (structure.graph.headers[structure.order[inner.begin]].merge == target) return EdgeKind::IfBreak;
  return is_case_of_another_block ? EdgeKind::CaseFallThrough : EdgeKind::Forward;
}

void classify_edges(Structure& structure) {
  const FlowGraph& graph = structure.graph;
  std::vector<BlockIndex> switch_of(graph.blocks.size(), none);
  std::size_t edge_count = 0;
  for (const BlockIndex block : structure.order) {
    edge_count += graph.successors[block].size();
    if (!ends_in_switch(graph, block)) continue;
    for (const BlockIndex target : graph.successors[block]) {
      if (switch_of[target] == none) switch_of[target] = block;
    }
  }
  structure.edges.reserve(edge_count);
  for (Position at = 0; at < structure.order.size(); ++at) {
    const BlockIndex source = structure.order[at];
    for (const BlockIndex target : graph.successors[source]) {
      const bool is_case = switch_of[target] != none && switch_of[target] != source;
      structure.edges.push_back({source, target, classify(structure, at, target, is_case)});
    }
  }
}

}  // namespace

Structure find_structure(const Module& module, const Function& function) {
  return find_structure(build_flow_graph(module, function));
}

Structure find_structure(FlowGraph graph) {
  Structure structure{std::move(graph)};
  if (structure.graph.blocks.empty()) return structure;
  structure.order = structured_order(structure.graph);
  structure.position.assign(structure.graph.blocks.size(), none);
  for (Position at = 0; at < structure.order.size(); ++at) structure.position[structure.order[at]] = at;
  ConstructBuilder(structure).build();
  classify_edges(structure);
  return structure;
}

std::string_view construct_kind_name(ConstructKind kind) {
  static constexpr std::string_view names[] = {"function", "if", "switch", "loop", "continue"};
  return names[std::to_underlying(kind)];
}

std::string describe_construct(const Structure& structure, ConstructIndex index) {
  const Construct& construct = structure.constructs[index];
  if (construct.kind == ConstructKind::Function) return "the function";
  const std::string_view noun =
      construct.kind == ConstructKind::Continue ? "continue construct" : construct_kind_name(construct.kind);
  return sentence("the {} at {}", {noun, Ref{structure.label_at(construct.begin)}});
}

}  // namespace spirv
