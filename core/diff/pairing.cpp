#include "diff/pairing.h"

#include <algorithm>

namespace spirv::diff {
namespace {

/// The key in the high half, and the position in the low half.
std::vector<std::uint64_t> sorted_keys(Side side, Nodes nodes, const Key& key) {
  std::vector<std::uint64_t> keys;
  keys.reserve(nodes.size());
  for (std::uint32_t at = 0; at < nodes.size(); ++at) {
    if (const Hash hash = key(side, nodes[at])) keys.push_back(std::uint64_t{hash} << 32 | at);
  }
  std::ranges::sort(keys);
  return keys;
}

bool is_repeated(std::span<const std::uint64_t> keys, std::size_t at) {
  return (at > 0 && keys[at - 1] >> 32 == keys[at] >> 32) ||
         (at + 1 < keys.size() && keys[at + 1] >> 32 == keys[at] >> 32);
}

}  // namespace

std::vector<std::uint32_t> match_keys(Both<Nodes> nodes, const Key& key, Repeats repeats) {
  std::vector<std::uint32_t> matches(nodes[After].size(), none);
  if (nodes[Before].empty() || nodes[After].empty()) return matches;
  const std::vector<std::uint64_t> earlier = sorted_keys(Before, nodes[Before], key);
  const std::vector<std::uint64_t> later = sorted_keys(After, nodes[After], key);
  for (std::size_t left = 0, right = 0; left < earlier.size() && right < later.size();) {
    const Hash left_key = earlier[left] >> 32;
    const Hash right_key = later[right] >> 32;
    if (left_key == right_key &&
        (repeats == Repeats::InOrder || !(is_repeated(earlier, left) || is_repeated(later, right)))) {
      matches[static_cast<std::uint32_t>(later[right])] = static_cast<std::uint32_t>(earlier[left]);
    }
    if (left_key <= right_key) ++left;
    if (right_key <= left_key) ++right;
  }
  return matches;
}

Pairing::Pairing(const Module& before, const Module& after, bool ignores_debug)
    : graphs_{Graph(before), Graph(after)},
      ignores_debug_(ignores_debug),
      has_names_(graphs_[Before].has_names() && graphs_[After].has_names()) {
  for (const Side side : sides) partners_[side].assign(graphs_[side].size(), none);
}

NodeLists Pairing::open_among(Both<Nodes> nodes) const {
  NodeLists open;
  for (const Side side : sides) {
    for (const Node node : nodes[side]) {
      if (is_open(side, node)) open[side].push_back(node);
    }
  }
  return open;
}

void Pairing::pair(Node before, Node after) {
  if (const Node former = partner(Before, before); former != none) partners_[After][former] = none;
  if (const Node former = partner(After, after); former != none) partners_[Before][former] = none;
  partners_[Before][before] = after;
  partners_[After][after] = before;
}

void Pairing::pair_by(Both<Nodes> nodes, const Key& key, Repeats repeats) {
  const NodeLists open = open_among(nodes);
  const std::vector<std::uint32_t> matches = match_keys(view_of(open), key, repeats);
  for (std::uint32_t at = 0; at < matches.size(); ++at) {
    if (matches[at] != none) pair(open[Before][matches[at]], open[After][at]);
  }
}

bool Pairing::are_equal(Node before, Node after) const {
  const Instruction left = graphs_[Before].instruction(before);
  const Instruction right = graphs_[After].instruction(after);
  if (!left || !right || left.word(0) != right.word(0)) return false;
  const auto is_mapped = [&](Node from, Node to) { return partner(Before, from) == to; };
  if (!std::ranges::equal(graphs_[Before].targets(before), graphs_[After].targets(after), is_mapped)) return false;
  // Both lists of operands cover the same words, but a flaw may divide them differently.
  const Operand* other = right.operands().data();
  for (const Operand& operand : left.operands()) {
    for (std::uint32_t at = operand.offset; at < operand.offset + operand.word_count; ++at) {
      while (other->offset + other->word_count <= at) ++other;
      const bool is_id = operand.is_id() && left.word(at) != 0;
      if (is_id != (other->is_id() && right.word(at) != 0)) return false;
      if (!is_id && left.word(at) != right.word(at)) return false;
    }
  }
  return true;
}

bool Pairing::may_be_equal(Node before, Node after) const {
  return std::ranges::equal(graphs_[Before].targets(before), graphs_[After].targets(after), [&](Node from, Node to) {
    return partner(Before, from) == to || (partner(Before, from) == none && partner(After, to) == none);
  });
}

Hash Pairing::operands_key(Side side, Node node) const {
  Hash key = 1;
  for (const Node target : graphs_[side].targets(node)) key = mix(key, identity(side, target));
  return key;
}

}  // namespace spirv::diff
