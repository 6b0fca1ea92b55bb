#pragma once

#include "analysis/handle_place.h"
#include "semantics/constants.h"

// These say where a handle is after one instruction that passes an operand on to its result, and where it was before.

namespace spirv {

/// The place in the result of `user`, whose operand at `position` holds the handle at `place`. It is nothing if the
/// result leaves the handle out, and lost if there is no telling where it went.
std::optional<HandlePlace> place_in_result(const Constants& constants, Instruction user, std::size_t position,
                                           HandlePlace place);

/// The other way, for an instruction that derives one pointer from another: the place in the pointer `base`.
HandlePlace place_in_base(const Constants& constants, Instruction derived, Id base, HandlePlace place);

}  // namespace spirv
