#pragma once

#include "transform/optimize/locals.h"
#include "transform/optimize/phi_story.h"

namespace spirv::optimize {

/// One local whose steps are recorded. The default one is none.
struct Watch {
  std::uint32_t local = none;
  PhiStory* story = nullptr;

  /// Null for any other local.
  PhiStory* of(std::uint32_t other) const { return other == local ? story : nullptr; }
};

/// For each block, the locals without an obstacle that may need a phi there: the iterated dominance frontier of the
/// blocks that write each. A local whose phis would take more steps and operands than `budget` has left gets an
/// obstacle instead.
Adjacency place_phis(Draft& draft, const Flow& flow, const Dominators& dominators, Locals& locals, std::size_t& budget,
                     Watch watch);

}  // namespace spirv::optimize
