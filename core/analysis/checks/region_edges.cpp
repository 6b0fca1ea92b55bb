#include "analysis/checks/regions.h"

namespace spirv {
namespace {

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
      if (edge.kind != EdgeKind::Back && regions_.within[edge.from] != none) check_forward_edge(edge);
    }
    for (const Region& region : regions_.list) {
      if (region.kind == ConstructKind::Loop) check_loop_repeats(region.header);
    }
    for (const BlockIndex index : structure_.order) check_dead_end(index);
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
    } else if (headers(edge.to).continue_target == edge.to && edge.from != edge.to) {
      report_.edge_error(
          "illegal-back-edge", block(edge.from), label(edge.to).id,
          "{} is its own continue target, which only a loop of one block may be. Make {} the continue target.",
          {label(edge.to), label(edge.from)});
    }
  }

  /// Every path through a continue construct has to reach its back edge.
  void check_dead_end(BlockIndex index) {
    if (regions_.within[index] == none || !structure_.graph.successors[index].empty()) return;
    const std::uint32_t region = regions_.list[regions_.within[index]].nearest_continue;
    if (region == none || back_edge_block_[regions_.list[region].header] == none) return;
    report_.error("illegal-construct-exit", block(index).terminator,
                  "{} ends in {} inside the continue construct of the loop at {}, every path of which must reach the "
                  "back edge. Move it to the loop's body.",
                  {label(index), module_.opcode(block(index).terminator), label(regions_.list[region].header)});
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

  void check_forward_edge(const Edge& edge) {
    const std::uint32_t within = regions_.within[edge.from];
    const Region& region = regions_.list[within];
    const Region& entered = regions_.list[regions_.around[edge.to]];
    if (&entered == &region || is_structured_exit(region, edge)) return;
    if (entered.depth >= region.depth && entered.kind != ConstructKind::Function) {
      report_.edge_error(
          "illegal-construct-entry", block(edge.from), label(edge.to).id,
          "{} branches to {}, which belongs to the {} at {}: it is reached from there without passing the merge block "
          "{}. Enter a construct only through its header, and leave it through its merge block.",
          {label(edge.from), label(edge.to), header_noun(module_, block(entered.header)), label(entered.header),
           label(headers(entered.header).merge)});
      return;
    }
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

void check_region_edges(const Module& module, const Structure& structure, const Regions& regions, Report& report) {
  RegionCheck(module, structure, regions, report).run();
}

}  // namespace spirv
