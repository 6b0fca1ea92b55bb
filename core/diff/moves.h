#pragma once

#include "diff/pairing.h"

// This decides which of the paired instructions have moved, and which of those have moved together.

namespace spirv::diff {

/// The instruction that stands for one on the other side. It is `none` also where only its id lives on, undefined.
inline Node partner_instruction(const Pairing& pairing, Side side, Node node) {
  const Node partner = pairing.partner(side, node);
  return partner < pairing[side == Before ? After : Before].module().size() ? partner : none;
}

/// For each instruction of the later module, the first of the function, block or run with which it moved, or `none`.
/// Declarations, names and decorations move only by leaving or entering their section.
std::vector<Node> find_moves(const Pairing& pairing);

}  // namespace spirv::diff
