#pragma once

#include "diff/pairing.h"

// This pairs two sequences in order, in time that is linear in their length.

namespace spirv::diff {

/// What an alignment knows about its sequences.
class Likeness {
 public:
  virtual ~Likeness() = default;

  /// Keys that mean "the same", from the strictest. A key that each side has once anchors the alignment.
  virtual std::span<const Key> keys() const = 0;
  /// Whether two nodes with equal keys may be paired without weighing the alternatives.
  virtual bool agree(Node before, Node after) const = 0;
  /// Scores each earlier node against each later one, row by row. A pair that scores 0 is never made.
  virtual void score(Both<Nodes> nodes, std::span<std::uint8_t> scores) const = 0;
};

/// Pairs the open nodes that lie between the same two pairs, where as few of those as possible are taken to have moved.
/// Both lists are in rising order.
void align(Pairing& pairing, Both<Nodes> nodes, const Likeness& likeness);

}  // namespace spirv::diff
