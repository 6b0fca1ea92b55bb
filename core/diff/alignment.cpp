#include "diff/alignment.h"

#include <algorithm>

#include "analysis/changes.h"

namespace spirv::diff {
namespace {

/// The table of all pairs is filled only where it costs at most this many cells a node.
constexpr std::size_t cells_per_node = 100;
/// Longer runs with nothing to anchor them are weighed a window at a time.
constexpr std::size_t window = 128;

/// Calls `visit` with the stretches between matches that are in order, and `anchor` with those matches.
template <typename Visit, typename Anchor>
void split_at(Both<Nodes> nodes, std::span<const std::uint32_t> matches, Visit visit, Anchor anchor) {
  const std::vector<bool> stays = longest_increasing(matches);
  Both<std::size_t> start{};
  for (std::size_t at = 0; at <= matches.size(); ++at) {
    const bool is_end = at == matches.size();
    if (!is_end && !stays[at]) continue;
    const std::size_t match = is_end ? nodes[Before].size() : matches[at];
    if (match > start[Before] && at > start[After]) {
      visit({nodes[Before].subspan(start[Before], match - start[Before]),
             nodes[After].subspan(start[After], at - start[After])});
    }
    if (!is_end) anchor(nodes[Before][match], nodes[After][at]);
    start = {match + 1, at + 1};
  }
}

class Aligner {
 public:
  Aligner(Pairing& pairing, const Likeness& likeness) : pairing_(pairing), likeness_(likeness) {}

  void align(Both<Nodes> nodes, std::span<const Key> keys) {
    if (!keys.empty()) trim(nodes, keys.front());
    const std::size_t left = nodes[Before].size();
    const std::size_t right = nodes[After].size();
    if (left == 0 || right == 0) return;
    if (std::uint64_t{left} * right <= std::uint64_t{cells_per_node} * (left + right)) {
      weigh(nodes, {left, right});
    } else if (keys.empty()) {
      slide(nodes);
    } else {
      split_at(
          nodes, match_keys(nodes, keys.front(), Repeats::Skip), [&](Both<Nodes> gap) { align(gap, keys.subspan(1)); },
          [&](Node before, Node after) { pairing_.pair(before, after); });
    }
  }

 private:
  void trim(Both<Nodes>& nodes, const Key& key) {
    auto& [earlier, later] = nodes;
    const auto pairs = [&](Node before, Node after) {
      if (key(Before, before) != key(After, after) || !likeness_.agree(before, after)) return false;
      pairing_.pair(before, after);
      return true;
    };
    while (!earlier.empty() && !later.empty() && pairs(earlier.front(), later.front())) {
      for (Nodes& list : nodes) list = list.subspan(1);
    }
    while (!earlier.empty() && !later.empty() && pairs(earlier.back(), later.back())) {
      for (Nodes& list : nodes) list = list.first(list.size() - 1);
    }
  }

  /// Follows the alignment with the highest score until it has passed `limit` nodes of a side, and says where that is.
  Both<std::size_t> weigh(Both<Nodes> nodes, Both<std::size_t> limit) {
    const std::size_t rows = nodes[Before].size();
    const std::size_t columns = nodes[After].size();
    scores_.resize(rows * columns);
    likeness_.score(nodes, scores_);
    // Each cell has the best total for what starts there, which is at most 255 for each node of the shorter side.
    const std::size_t stride = columns + 1;
    best_.assign((rows + 1) * stride, 0);
    for (std::size_t row = rows; row-- > 0;) {
      std::uint16_t* const here = &best_[row * stride];
      const std::uint16_t* const below = here + stride;
      const std::uint8_t* const score = &scores_[row * columns];
      for (std::size_t column = columns; column-- > 0;) {
        here[column] = std::max<int>(std::max(here[column + 1], below[column]), below[column + 1] + score[column]);
      }
    }
    std::size_t row = 0;
    std::size_t column = 0;
    while (row < limit[Before] && column < limit[After]) {
      const std::uint16_t* const here = &best_[row * stride + column];
      const std::uint8_t score = scores_[row * columns + column];
      if (score > 0 && *here == here[stride + 1] + score) {
        pairing_.pair(nodes[Before][row++], nodes[After][column++]);
      } else if (*here == here[stride] && (*here != here[1] || row <= column)) {
        ++row;
      } else {
        ++column;
      }
    }
    return {row, column};
  }

  /// The far half of a window is weighed again, since what follows may suit it better.
  void slide(Both<Nodes> nodes) {
    while (!nodes[Before].empty() && !nodes[After].empty()) {
      trim(nodes, likeness_.keys().back());
      Both<Nodes> part;
      Both<std::size_t> limit{};
      for (const Side side : sides) {
        part[side] = nodes[side].first(std::min(window, nodes[side].size()));
        limit[side] = std::min(window / 2, part[side].size());
      }
      const Both<std::size_t> passed = weigh(part, limit);
      for (const Side side : sides) nodes[side] = nodes[side].subspan(passed[side]);
    }
  }

  Pairing& pairing_;
  const Likeness& likeness_;
  std::vector<std::uint8_t> scores_;
  std::vector<std::uint16_t> best_;
};

}  // namespace

void align(Pairing& pairing, Both<Nodes> nodes, const Likeness& likeness) {
  const Nodes earlier = nodes[Before];
  std::vector<std::uint32_t> matches(nodes[After].size(), none);
  std::size_t next = 0;
  for (std::size_t at = 0; at < matches.size(); ++at) {
    const Node partner = pairing.partner(After, nodes[After][at]);
    if (partner == none) continue;
    if (next >= earlier.size() || earlier[next] != partner)
      next = std::ranges::lower_bound(earlier, partner) - earlier.begin();
    if (next < earlier.size() && earlier[next] == partner) matches[at] = next++;
  }
  Aligner aligner(pairing, likeness);
  split_at(
      nodes, matches, [&](Both<Nodes> gap) { aligner.align(view_of(pairing.open_among(gap)), likeness.keys()); },
      [](Node, Node) {});
}

}  // namespace spirv::diff
