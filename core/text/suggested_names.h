#pragma once

#include <optional>

#include "text/id_names.h"

// The name that `spirv-dis` takes from each kind of instruction, before it is made legal and unique.

namespace spirv {

bool may_suggest_name(Op opcode);

/// The id that an instruction's suggestion is for.
Id named_by(Instruction instruction);

/// `names` has the names given so far.
std::optional<std::string> suggested_name(const Module& module, const IdNames& names, Instruction instruction);

}  // namespace spirv
