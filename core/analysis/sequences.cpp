#include "analysis/sequences.h"

namespace spirv {

std::vector<std::uint32_t> statement_sequences(const Structure& structure) {
  const std::size_t count = structure.order.size();
  std::vector<std::uint32_t> ways_in(count);
  // The block that simply runs next, unless a break, continue or back edge leaves first.
  std::vector<Position> follower(count, none);
  std::vector<std::uint32_t> choices(count);
  for (const Edge& edge : structure.edges) {
    const Position from = structure.position[edge.from];
    const Position to = structure.position[edge.to];
    const bool closes_structured_loop =
        edge.kind == EdgeKind::Back && structure.graph.headers[edge.to].continue_target != none;
    if (!closes_structured_loop) ++ways_in[to];
    if (edge.kind == EdgeKind::Forward) follower[from] = to;
    if (edge.kind == EdgeKind::Forward || edge.kind == EdgeKind::IfBreak || edge.kind == EdgeKind::CaseFallThrough) {
      ++choices[from];
    }
  }

  std::vector<std::uint32_t> sequence(count, none);
  std::uint32_t next_number = 0;
  const auto continue_at = [&](Position from, Position to, std::uint32_t number) {
    if (to != none && to > from && sequence[to] == none) sequence[to] = number;
  };
  for (Position at = 0; at < count; ++at) {
    if (sequence[at] == none) sequence[at] = next_number++;
    const FlowGraph::Header header = structure.graph.headers[structure.order[at]];
    if (header.merge != none) continue_at(at, structure.position[header.merge], sequence[at]);
    if (header.continue_target != none) {
      sequence[at] = next_number++;
    } else if (header.merge != none) {
      continue;
    }
    if (choices[at] == 1 && follower[at] != none && ways_in[follower[at]] == 1)
      continue_at(at, follower[at], sequence[at]);
  }
  return sequence;
}

}  // namespace spirv
