#pragma once

#include "module/module.h"

// A long declaration may go on in further instructions, which a pass has to keep or move with it.

namespace spirv {

/// Whether an instruction holds more operands of the declaration before it. `index` may be the module's size.
bool is_continuation(const Module& module, InstructionIndex index);
/// The end of a declaration together with its continuations.
InstructionIndex declaration_end(const Module& module, InstructionIndex index);

}  // namespace spirv
