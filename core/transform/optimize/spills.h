#pragma once

#include "transform/optimize/draft.h"

// New branches and new blocks can part a value from its uses. These bring them together again.

namespace spirv::optimize {

/// Passes each value that no longer dominates a use to that use through a variable.
void spill_undominated_values(Draft& draft, NodeIndex function);

/// Repeats each `OpSampledImage` in the other blocks that use it, since it may be used only in its own.
void repeat_sampled_images(Draft& draft, NodeIndex function);

}  // namespace spirv::optimize
