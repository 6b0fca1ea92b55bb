#pragma once

#include <functional>
#include <string>

#include "semantics/types.h"

// Types are written for people in the manner of WGSL: `ptr<Function, array<vec4<f32>, 3>>`.

namespace spirv {

/// A type's name for a sentence. A struct, and whatever else is better known by its id, is written as `%12`, which the
/// bindings replace with its label. A long name ends in `...`.
std::string type_name(const Types& types, Id type);
inline std::string type_name(const Types& types, Type type) {
  return type ? type_name(types, type.id()) : "an unknown type";
}

/// Appends the outermost level of a type's name, and calls `write_part` to append each id within it. Returns false,
/// with nothing written, for a type that is better known by its id.
bool append_type_name(std::string& out, Type type, const std::function<void(Id)>& write_part);

}  // namespace spirv
