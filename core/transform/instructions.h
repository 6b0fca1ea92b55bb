#pragma once

#include <string>

#include "module/module.h"

namespace spirv {

/// An instruction in a sentence: "the OpPhi %12", "the OpStore at word 120", or an unknown one by its number.
std::string describe(const Module& module, InstructionIndex index);

/// Whether an instruction holds more operands of the declaration before it. `index` may be the module's size.
bool is_continuation(const Module& module, InstructionIndex index);
/// The end of a declaration together with its continuations.
InstructionIndex declaration_end(const Module& module, InstructionIndex index);

}  // namespace spirv
