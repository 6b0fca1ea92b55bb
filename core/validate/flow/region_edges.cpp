#include "validate/flow/regions.h"

namespace spirv::validate {
namespace {

class RegionCheck {
 public:
  RegionCheck(Context& context, const Structure& structure, const Regions& regions)
      : module_(context.module()),
        structure_(structure),
        regions_(regions),
        context_(context),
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
      const bool is_one_block =
          region.kind == ConstructKind::Continue && headers(region.header).continue_target == region.header;
      if (region.kind == ConstructKind::Loop || is_one_block) check_loop_repeats(region.header);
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
      context_.edge_error(code::illegal_back_edge, block(edge.from), label(edge.to).id,
                          "{} branches back to the loop header {}, and is not the last block of that loop's continue "
                          "construct, which starts at {}. Go round by way of the continue target.",
                          {label(edge.from), label(edge.to), continue_target});
    } else if (earlier != none && regions_.within[earlier] == regions_.within[edge.from]) {
      context_.edge_error(code::illegal_back_edge, block(edge.from), label(edge.to).id,
                          "Both {} and {} branch back to the loop header {}. Join them in one block first.",
                          {label(earlier), label(edge.from), label(edge.to)});
    } else if (headers(edge.to).continue_target == edge.to && edge.from != edge.to) {
      context_.edge_error(
          code::illegal_back_edge, block(edge.from), label(edge.to).id,
          "{} is its own continue target, which only a loop of one block may be. Make {} the continue target.",
          {label(edge.to), label(edge.from)});
    }
  }

  /// Every path through a continue construct has to reach its back edge.
  void check_dead_end(BlockIndex index) {
    if (regions_.within[index] == none || !structure_.graph.successors[index].empty()) return;
    const std::uint32_t region = regions_.list[regions_.within[index]].nearest_continue;
    if (region == none || back_edge_block_[regions_.list[region].header] == none) return;
    context_.error(code::illegal_construct_exit, module_[block(index).terminator],
                   "{} ends in {} inside the continue construct of the loop at {}, every path of which must reach the "
                   "back edge. Move it to the loop's body.",
                   {label(index), module_.opcode(block(index).terminator), label(regions_.list[region].header)});
  }

  void check_loop_repeats(BlockIndex header) {
    if (back_edge_block_[header] != none) return;
    context_.error(code::illegal_back_edge, module_[block(header).merge],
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
      // Only the block with the back edge may leave a continue construct. Where that edge is at fault, it alone is
      // reported.
      const BlockIndex last = back_edge_block_[loop.header];
      const bool has_faulty_back_edge = last == none || (named.continue_target == loop.header && last != loop.header);
      if (edge.to == named.merge) return last == edge.from || has_faulty_back_edge;
    }
    return is_merge_of(regions_.within[edge.from]) || is_merge_of(region.nearest_breakable);
  }

  void check_forward_edge(const Edge& edge) {
    const std::uint32_t within = regions_.within[edge.from];
    const Region& region = regions_.list[within];
    const Region& entered = regions_.list[regions_.around[edge.to]];
    if (&entered == &region) return;
    if (region.kind == ConstructKind::Switch && region.header == edge.from && edge.to != headers(edge.from).merge &&
        is_structured_exit(region, edge)) {
      context_.edge_error(code::illegal_construct_exit, block(edge.from), label(edge.to).id,
                          "The switch at {} has {} as a case, which is outside it. Give the case a block of its own "
                          "that branches there.",
                          {label(edge.from), label(edge.to)});
      return;
    }
    if (is_structured_exit(region, edge)) return;
    if (entered.depth >= region.depth && entered.kind != ConstructKind::Function) {
      context_.edge_error(
          code::illegal_construct_entry, block(edge.from), label(edge.to).id,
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
    context_.edge_error(code::illegal_construct_exit, block(edge.from), label(edge.to).id,
                        "{} branches to {}, out of the {} at {}. {}",
                        {label(edge.from), label(edge.to),
                         is_continue ? "continue construct of the loop" : header_noun(module_, block(region.header)),
                         label(region.header), advice});
  }

  void check_depth() {
    const std::uint32_t limit = context_.options().max_control_flow_nesting_depth;
    for (const BlockIndex index : structure_.order) {
      if (regions_.around[index] == none || regions_.list[regions_.around[index]].depth <= limit) continue;
      context_.error(
          code::nesting_too_deep, module_[block(index).begin],
          "{} is nested deeper than the limit of {} constructs. Flatten the code, or move some into a function.",
          {label(index), limit});
      return;
    }
  }

  const Module& module_;
  const Structure& structure_;
  const Regions& regions_;
  Context& context_;
  /// By loop header.
  std::vector<BlockIndex> back_edge_block_;
};

}  // namespace

void check_region_edges(Context& context, const Structure& structure, const Regions& regions) {
  RegionCheck(context, structure, regions).run();
}

}  // namespace spirv::validate
