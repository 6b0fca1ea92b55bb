#pragma once

#include "wgsl/operations/body.h"

// WGSL has only 32-bit integers. A narrower one that never meets the host is held in one of those, with zeros above it
// if its type is unsigned, and with copies of its sign if not.

namespace spirv::wgsl {

/// Brings a value that was computed in 32 bits back to that form. Any value whose type is not narrow is left alone.
Expression narrowed(Body& body, Expression value, spirv::Type type);

/// What holding its integers in 32 bits means for an instruction.
enum class Widening : std::uint8_t { Harmless, NeedsNarrowing, Wrong };
Widening effect_of_widening(const Program& program, Instruction instruction);

/// The first narrow integer among an instruction's result and operands, or the unknown type.
spirv::Type narrow_integer_in(const Program& program, Instruction instruction);

}  // namespace spirv::wgsl
