#include "analysis/dominators.h"

#include <gtest/gtest.h>

#include <random>

namespace spirv {
namespace {

/// The definition itself: the nodes that can be reached from the entry without passing `removed`.
std::vector<bool> reached_without(const Adjacency& graph, std::uint32_t removed) {
  std::vector<bool> reached(graph.size());
  std::vector<std::uint32_t> pending{0};
  while (!pending.empty()) {
    const std::uint32_t node = pending.back();
    pending.pop_back();
    if (node == removed || reached[node]) continue;
    reached[node] = true;
    pending.insert(pending.end(), graph[node].begin(), graph[node].end());
  }
  return reached;
}

Adjacency random_graph(std::uint32_t seed) {
  std::mt19937 random(seed);
  const std::uint32_t count = 1 + random() % 16;
  std::vector<Adjacency::Pair> edges(random() % (3 * count));
  for (Adjacency::Pair& edge : edges) {
    edge = {static_cast<std::uint32_t>(random() % count), static_cast<std::uint32_t>(random() % count)};
  }
  return {count, edges};
}

TEST(Dominators, MatchTheDefinitionOnRandomGraphs) {
  for (std::uint32_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    const Adjacency graph = random_graph(seed);
    const Dominators dominators(graph);
    const std::vector<bool> reachable = reached_without(graph, none);
    for (std::uint32_t above = 0; above < graph.size(); ++above) {
      ASSERT_EQ(dominators.is_reachable(above), reachable[above]);
      const std::vector<bool> avoidable = reached_without(graph, above);
      for (std::uint32_t below = 0; below < graph.size(); ++below) {
        const bool dominates = reachable[below] && !avoidable[below];
        ASSERT_EQ(dominators.dominates(above, below), dominates);
        if (dominates && above != below) ASSERT_FALSE(avoidable[dominators.immediate(below)]);
      }
    }
  }
}

}  // namespace
}  // namespace spirv
