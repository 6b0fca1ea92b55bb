#pragma once

#include "validate/codes.h"

// The codes of the rules about debug information and reflection.

namespace spirv::validate::code {

/// An operand of a debug or reflection instruction names the wrong kind of thing, or has a value that it cannot have.
inline constexpr Code debug_operand{"wrong-debug-operand"};
/// A line or a column is not in the source that the module embeds, or a range ends before it starts.
inline constexpr Code source_position{"wrong-source-position"};
/// A debug instruction is not where it has to be.
inline constexpr Code misplaced_debug{"misplaced-debug-instruction"};
/// The name of an imported set has no version, or one that lacks an instruction that the module uses.
inline constexpr Code import_version{"wrong-import-version", "SPIR-V 2.10, Extended Instruction Sets"};

}  // namespace spirv::validate::code
