#pragma once

#include "transform/optimize/draft.h"

// A pipeline's layout and some of its state follow from the variables that its code names, whether or not that code
// has any effect. So where a function loses its last use of one, it gets an anchor: an `OpCopyObject` of the pointer.

namespace spirv::optimize {

bool is_anchor(const Draft& draft, Instruction instruction);

/// Anchors what each function named, itself or through its calls, and names no more.
void anchor_lost_uses(Draft& draft);

}  // namespace spirv::optimize
