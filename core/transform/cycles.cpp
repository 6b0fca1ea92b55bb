#include "transform/cycles.h"

#include <algorithm>

#include "module/instruction.h"

namespace spirv {

// Tarjan's search for strongly connected components.
std::vector<bool> nodes_on_cycles(const Adjacency& graph) {
  struct Frame {
    std::uint32_t node;
    std::uint32_t number;
    std::uint32_t next_edge = 0;
  };
  std::vector<bool> is_on_cycle(graph.size());
  // 0 for a node not yet seen, then the least number that it is known to reach, and `none` once its component is done.
  std::vector<std::uint32_t> least(graph.size());
  std::vector<std::uint32_t> open;
  std::vector<Frame> frames;
  std::uint32_t count = 0;
  const auto enter = [&](std::uint32_t node) {
    least[node] = ++count;
    frames.push_back({node, count});
    open.push_back(node);
  };
  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (least[root] == 0) enter(root);
    while (!frames.empty()) {
      auto& [node, number, next_edge] = frames.back();
      if (next_edge < graph[node].size()) {
        const std::uint32_t target = graph[node][next_edge];
        // The edge is looked at again after the search returns from its target.
        if (least[target] == 0) {
          enter(target);
          continue;
        }
        if (least[target] != none) is_on_cycle[node] = true;
        least[node] = std::min(least[node], least[target]);
        ++next_edge;
        continue;
      }
      for (; least[node] == number; open.pop_back()) least[open.back()] = none;
      frames.pop_back();
    }
  }
  return is_on_cycle;
}

}  // namespace spirv
