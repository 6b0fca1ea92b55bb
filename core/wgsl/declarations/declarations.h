#pragma once

#include "wgsl/flow/uniformity.h"
#include "wgsl/operations/body.h"
#include "wgsl/program/bindings.h"

namespace spirv::wgsl {

/// Gives a constant its spelling, and declares it if that is a name.
void declare_constant(Program& program, Instruction constant);

/// Declares a global variable. An initializer that WGSL cannot evaluate in advance goes into `startup`.
void declare_variable(Program& program, Bindings& bindings, Instruction variable, Statements& startup);

/// Declares the constants and variables that something needs, in module order. Gives a call that every entry point
/// has to start with, or null.
Expression declare_globals(Program& program);

/// Whether an input is simply a parameter of the entry point, because no other function uses it.
bool is_entry_parameter(const Program& program, Instruction variable);

struct Parameter {
  std::string_view attributes;
  Expression name;
  std::string_view type;
};

/// All of a function that comes before its body.
struct Signature {
  Expression name;
  InstructionIndex instruction;
  std::vector<Parameter> parameters;
  /// With its attributes; empty if there is none.
  std::string_view result;
  /// Of an entry point.
  const EntryPoint* entry_point = nullptr;
  std::vector<Expression> workgroup_size;
  Expression stage_result = nullptr;
};

/// Declares every function and every entry point.
void declare_functions(Program& program, std::span<const Expression> entry_names, Expression startup);

}  // namespace spirv::wgsl
