#pragma once

#include "inspect/listing.h"

namespace spirv {

struct NamedOperand {
  std::string name;
  ListingToken token;
};

/// An instruction's operands, but for its result, by their names in the grammar.
std::vector<NamedOperand> named_operands(const Module& module, const IdNames& labels, Instruction instruction);

/// A decoration with its parameters and without its target: `Location 0`.
std::string decoration_text(const Module& module, const IdNames& labels, const AppliedDecoration& decoration);

/// For a variable without a name, as GLSL makes of `uniform Camera { ... };`, the name of its block.
std::optional<std::string_view> block_name(const Facts& facts, Instruction variable);

/// The instructions that have an id as an operand, in module order, even if nothing defines it.
std::vector<InstructionIndex> users_of(const Facts& facts, Id id);

/// The id that a label or a number stands for, with or without its `%`; or 0. A number needs a definition.
Id id_labelled(const Module& module, const IdNames& labels, std::string_view label);

}  // namespace spirv
