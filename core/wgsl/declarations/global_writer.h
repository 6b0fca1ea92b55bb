#pragma once

#include "module/named_operands.h"
#include "wgsl/operations/body.h"
#include "wgsl/program/bindings.h"

namespace spirv::wgsl {

/// Writes the declaration of one global variable, of whatever kind.
class GlobalWriter {
 public:
  GlobalWriter(Program& program, Instruction variable);

  /// A block without an instance name is called after its type.
  std::string stem() const;
  Expression new_name(std::string_view stem, bool is_mutable, bool varies);
  /// `prefix` is the attributes and the keyword.
  void print(std::string_view prefix, Expression name, std::string_view type_name, Expression start = nullptr);
  void define(const Reference& reference) { body.define(id, {.reference = program.syntax.make(reference)}); }
  bool has_initializer() const {
    return variable.opcode() == Op::Variable && as<ops::Variable>(variable).has_initializer();
  }
  Id initializer() const { return as<ops::Variable>(variable).initializer(); }

  Program& program;
  const Instruction variable;
  const Id id;
  /// What it points to.
  const Type& type;
  const std::uint8_t access;
  Body body;
};

/// Declares a buffer, a texture, a sampler or an array of one of those. False if the variable is none of them.
bool declare_resource(GlobalWriter& writer, Bindings& bindings);

}  // namespace spirv::wgsl
