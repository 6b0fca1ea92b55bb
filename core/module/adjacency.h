#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace spirv {

/// A list of numbers for each of a run of nodes, as ranges into one flat array.
class Adjacency {
 public:
  struct Pair {
    std::uint32_t node;
    std::uint32_t item;
  };

  Adjacency() = default;
  /// Groups the items by node, keeping their order.
  Adjacency(std::size_t node_count, std::span<const Pair> pairs);

  /// To build one node by node: `add` the items of the next node, then call `end_node`.
  void add(std::uint32_t item) { items_.push_back(item); }
  void end_node() { ends_.push_back(items_.size()); }
  void reserve(std::size_t nodes, std::size_t items) {
    ends_.reserve(nodes);
    items_.reserve(items);
  }

  std::size_t size() const { return ends_.size(); }
  std::span<const std::uint32_t> operator[](std::size_t node) const {
    return {items_.data() + (node == 0 ? 0 : ends_[node - 1]), items_.data() + ends_[node]};
  }

  /// For a graph, whose items are nodes: the graph with every edge turned round.
  Adjacency reversed() const;

 private:
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> items_;
};

}  // namespace spirv
