#pragma once

#include "transform/optimize/phi_places.h"

namespace spirv::optimize {

/// Replaces the loads and stores of every local that has no obstacle with values, and removes it. Of the `phis` that
/// `place_phis` found, it makes those that something reads. Gives, by local, how many that is.
std::vector<std::uint32_t> rename_locals(Draft& draft, const Flow& flow, const Dominators& dominators,
                                         const Locals& locals, const Adjacency& phis, Watch watch);

}  // namespace spirv::optimize
