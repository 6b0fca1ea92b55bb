#pragma once

#include <optional>
#include <string>

#include "semantics/types.h"
#include "text/id_names.h"

// This writes types and constants out for a reader who would otherwise have to look their ids up. It follows the manner
// of WGSL: `ptr<Function, vec4<f32>>`, `vec2<u32>(1u, 2u)`.

namespace spirv {

/// What to write in place of an id, if it is a type or a constant whose notation is short. A struct and a
/// specialization constant are known by their names, and have none.
std::optional<std::string> inline_notation(const Types& types, const IdNames& labels, Id id);

/// The notation of an id, or else its label with the `%`. A long one ends in `...`.
std::string notation(const Types& types, const IdNames& labels, Id id);

/// What a type or a constant declares, with a struct's members and a specialization constant's default. Nothing for
/// any other instruction.
std::optional<std::string> declared_value(const Types& types, const IdNames& labels, Instruction declaration);

}  // namespace spirv
