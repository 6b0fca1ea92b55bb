#pragma once

#include <functional>

#include "wgsl/program/references.h"

// Passing a pointer into a buffer or into workgroup memory takes a language extension that wgpu and Firefox lack. So a
// generated function that works on such a place is made for that place: it names the variable itself, and its first
// parameters are the indices on the way.

namespace spirv::wgsl {

/// What there is to know for writing such a function.
struct PlaceFunction {
  std::string_view name;
  /// The parameters that lead to the place, separated by commas.
  std::string parameters;
  /// The place, as the function spells it.
  Reference reference;
  /// A name for a loop's counter, which no parameter has.
  std::string_view counter;

  /// Those parameters and some more, in parentheses.
  std::string signature(std::string_view more) const;
};

/// Calls the function that does `verb` to a place, with `arguments` after the indices. `declare` writes the function
/// if it is new.
Expression call_on_place(Program& program, std::string_view verb, const Reference& reference, Expressions arguments,
                         const std::function<void(const PlaceFunction&)>& declare);

/// A name for a parameter or a variable of those functions, which hides no declaration of the module.
std::string_view inner_name(Program& program, std::string_view stem);

}  // namespace spirv::wgsl
