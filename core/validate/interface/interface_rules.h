#pragma once

#include "validate/decorations/decorated.h"

// The rules of this folder are about what a shader shares with its pipeline: built-ins, inputs, outputs and resources.

namespace spirv::validate {

/// The `BuiltIn` decorations of a module, in order of target.
using BuiltIns = std::span<const Decorated>;

void check_built_ins_and_interfaces(Context& context, BuiltIns built_ins);

/// One of the variables that an entry point lists.
struct Listed {
  const EntryPoint& entry;
  Instruction variable;
  StorageClass storage;
  /// What it holds.
  Type type;
  /// Those of the variable itself, or else of the struct that it holds, alone or in arrays.
  BuiltIns built_ins;

  Id id() const { return variable.result(); }
  bool is_input() const { return storage == StorageClass::Input; }
  bool is_output() const { return storage == StorageClass::Output; }
  bool is_in(Stages stages) const { return (stage_of(entry.model) & stages) != 0; }
};

/// Those on an id or on its members.
BuiltIns built_ins_on(BuiltIns all, Id id);
/// As in `Listed`.
BuiltIns built_ins_held(const Context& context, BuiltIns all, Instruction variable);

void check_built_in_declarations(Context& context, BuiltIns built_ins);
/// "The built-in Position is {wanted}, and %x is {found}." The built-in has a row in the table.
Finding report_built_in_type(Context& context, const Decorated& one, Type found, Term wanted, std::uint32_t vuid);
/// Against the stages whose code uses the variable.
void check_built_in_uses(Context& context, Instruction variable, BuiltIns held);
void check_workgroup_sizes(Context& context, BuiltIns built_ins);
/// `listed` is the interface of one entry point.
void check_stage_variables(Context& context, std::span<const Listed> listed);
/// These two are Vulkan's rules, though a tile attachment needs its binding anywhere.
void check_resource(Context& context, Instruction variable);
void check_push_constants(Context& context);

}  // namespace spirv::validate
