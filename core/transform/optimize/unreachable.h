#pragma once

#include "transform/optimize/flow.h"

namespace spirv::optimize {

/// Removes the blocks that no branch reaches, and mends what losing a branch breaks: phis, and the order of blocks. A
/// merge block or continue target that is still named stays, with nothing in it.
void remove_unreachable_blocks(Draft& draft, const Flow& flow);

}  // namespace spirv::optimize
