#pragma once

#include "wgsl/program/program.h"

namespace spirv::wgsl {

/// A function for something that WGSL lacks, declared once for each type that it is used with.
struct Helper {
  std::string_view name;
  /// What follows the name. `$T` is the type and `$E` its element. `$B`, `$U` and `$F` have its shape, in booleans,
  /// unsigned integers and 32-bit floats. `$X` is the extra text.
  std::string_view source;
};

Expression call_helper(Program& program, const Helper& helper, const Type& type, Expressions arguments,
                       std::string_view extra = {});

/// Declares a function made for one module. `signature` is what stands between its name and its body.
void declare_function(Program& program, std::string_view name, std::string_view signature, const Statements& body);

}  // namespace spirv::wgsl
