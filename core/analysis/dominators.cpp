#include "analysis/dominators.h"

#include <numeric>

namespace spirv {
namespace {

/// A depth-first spanning tree. Its vertices are numbered in pre-order.
struct SpanningTree {
  std::vector<BlockIndex> block;
  std::vector<std::uint32_t> parent;
  /// By block; `none` for an unreachable one.
  std::vector<std::uint32_t> number;
};

SpanningTree span_from_entry(const Adjacency& successors) {
  SpanningTree tree{.number = std::vector<std::uint32_t>(successors.size(), none)};
  std::vector<Adjacency::Pair> pending{{0, 0}};
  while (!pending.empty()) {
    const auto [block, parent] = pending.back();
    pending.pop_back();
    if (tree.number[block] != none) continue;
    tree.number[block] = tree.block.size();
    tree.block.push_back(block);
    tree.parent.push_back(parent);
    for (const BlockIndex target : successors[block]) pending.push_back({target, tree.number[block]});
  }
  return tree;
}

/// Lengauer and Tarjan's algorithm, with path compression. The usual iterative one is quadratic on long chains.
class SemiDominatorSearch {
 public:
  explicit SemiDominatorSearch(std::size_t count) : semi_(count), least_(count), ancestor_(count, none) {
    std::iota(semi_.begin(), semi_.end(), 0);
    least_ = semi_;
  }

  /// The immediate dominator of each vertex.
  std::vector<std::uint32_t> run(const SpanningTree& tree, const Adjacency& predecessors) {
    const std::size_t count = semi_.size();
    std::vector<std::uint32_t> dominator(count);
    // Linked lists of the vertices that have each vertex as their semidominator.
    std::vector<std::uint32_t> first_waiting(count, none);
    std::vector<std::uint32_t> next_waiting(count, none);
    for (std::uint32_t vertex = count - 1; vertex > 0; --vertex) {
      for (const BlockIndex block : predecessors[tree.block[vertex]]) {
        if (tree.number[block] != none)
          semi_[vertex] = std::min(semi_[vertex], semi_[least_on_path(tree.number[block])]);
      }
      next_waiting[vertex] = std::exchange(first_waiting[semi_[vertex]], vertex);
      const std::uint32_t parent = ancestor_[vertex] = tree.parent[vertex];
      for (auto waiting = std::exchange(first_waiting[parent], none); waiting != none;
           waiting = next_waiting[waiting]) {
        const std::uint32_t least = least_on_path(waiting);
        dominator[waiting] = semi_[least] < semi_[waiting] ? least : parent;
      }
    }
    for (std::uint32_t vertex = 1; vertex < count; ++vertex) {
      if (dominator[vertex] != semi_[vertex]) dominator[vertex] = dominator[dominator[vertex]];
    }
    return dominator;
  }

 private:
  std::uint32_t least_on_path(std::uint32_t start) {
    if (ancestor_[start] == none) return start;
    for (auto vertex = start; ancestor_[ancestor_[vertex]] != none; vertex = ancestor_[vertex]) path_.push_back(vertex);
    for (; !path_.empty(); path_.pop_back()) {
      const std::uint32_t vertex = path_.back();
      const std::uint32_t above = ancestor_[vertex];
      if (semi_[least_[above]] < semi_[least_[vertex]]) least_[vertex] = least_[above];
      ancestor_[vertex] = ancestor_[above];
    }
    return least_[start];
  }

  std::vector<std::uint32_t> semi_;
  std::vector<std::uint32_t> least_;
  std::vector<std::uint32_t> ancestor_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

Dominators::Dominators(const Adjacency& successors)
    : immediate_(successors.size(), none), enter_(successors.size(), none), size_(successors.size(), 1) {
  if (successors.size() == 0) return;
  const SpanningTree tree = span_from_entry(successors);
  const std::vector<std::uint32_t> dominator = SemiDominatorSearch(tree.block.size()).run(tree, successors.reversed());
  // A dominator has a lower number than what it dominates, so sizes add up backwards and ranges are dealt forwards.
  for (std::size_t vertex = tree.block.size() - 1; vertex > 0; --vertex) {
    immediate_[tree.block[vertex]] = tree.block[dominator[vertex]];
    size_[tree.block[dominator[vertex]]] += size_[tree.block[vertex]];
  }
  std::vector<std::uint32_t> next_free(successors.size());
  for (const BlockIndex block : tree.block) {
    const BlockIndex above = immediate_[block];
    enter_[block] = above == none ? 0 : std::exchange(next_free[above], next_free[above] + size_[block]);
    next_free[block] = enter_[block] + 1;
  }
}

}  // namespace spirv
