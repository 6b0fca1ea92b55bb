#pragma once

#include "transform/optimize/draft.h"

namespace spirv::optimize {

/// Whether a function has one return, outside all constructs. Otherwise its returns need a construct to break out of.
bool returns_plainly(const Structure& structure);

/// Why `make_single_return` cannot take a function of the input, or nothing.
Reason obstacle_to_single_return(const Facts& facts, const Structure& structure);

/// Makes a function end in its only return. Each old return stores its value and breaks out of a new switch around the
/// body. One that is in a loop or a switch sets a flag too, which is tested after each on the way out. In a kernel,
/// which has no constructs, each just branches to the end.
void make_single_return(Draft& draft, NodeIndex function, bool is_structured);

}  // namespace spirv::optimize
