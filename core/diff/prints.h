#pragma once

#include "diff/pairing.h"

// These hashes say how alike two instructions in functions are, from the narrowest view of them to the widest.

namespace spirv::diff {

struct LocalPrints {
  /// Of the instruction itself, with the globals that it uses. All locals look the same to it.
  std::vector<Hash> own;
  /// Of its operands and its users too. A label's has the instructions of its block.
  std::vector<Hash> near;
  /// Of theirs in turn, and of its name.
  std::vector<Hash> wide;
};

/// Globals and functions count as what they are paired with at this point.
std::vector<Hash> own_prints(const Pairing& pairing, Side side);
LocalPrints local_prints(const Pairing& pairing, Side side);

/// Of the `own` prints of a run of instructions, in order, leaving out what is only there for debugging.
Hash content_print(const Graph& graph, std::span<const Hash> own, Node begin, Node end);

}  // namespace spirv::diff
