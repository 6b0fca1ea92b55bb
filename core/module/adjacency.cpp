#include "module/adjacency.h"

#include <utility>

namespace spirv {

Adjacency::Adjacency(std::size_t node_count, std::span<const Pair> pairs) : ends_(node_count), items_(pairs.size()) {
  for (const Pair& pair : pairs) ++ends_[pair.node];
  // Each entry becomes its node's start, and filling the node moves it on to the end.
  std::uint32_t start = 0;
  for (std::uint32_t& entry : ends_) start += std::exchange(entry, start);
  for (const Pair& pair : pairs) items_[ends_[pair.node]++] = pair.item;
}

Adjacency Adjacency::reversed() const {
  std::vector<Pair> pairs;
  pairs.reserve(items_.size());
  for (std::uint32_t node = 0; node < size(); ++node) {
    for (const std::uint32_t item : (*this)[node]) pairs.push_back({item, node});
  }
  return {size(), pairs};
}

}  // namespace spirv
