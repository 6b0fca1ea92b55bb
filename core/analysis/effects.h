#pragma once

#include "semantics/operation.h"

namespace spirv {

/// The effect of one instruction: that of its operation, unless it is a volatile load or debug information.
Effect effect_of(const Module& module, Instruction instruction);

}  // namespace spirv
