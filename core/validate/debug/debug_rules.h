#pragma once

#include "validate/rules.h"

// The rules of this folder are about what describes a module and does not change its meaning: lines, sources, the two
// sets of debug information, clspv's reflection and printf.

namespace spirv::validate {

void add_debug_rules(Rules& rules);

/// An extended instruction, whose operands are counted from the first after the instruction's number.
struct Extended {
  Instruction at;
  ExtSet set;
  const InstructionSpec& spec;

  /// Without any operands that a later version of the set has added.
  std::size_t size() const;
  Word operator[](std::size_t position) const { return at.argument(2 + position); }
  /// Which of the grammar's operands this is. The last one or two may be repeated.
  std::size_t listed_at(std::size_t position) const;
  const OperandSpec& operand(std::size_t position) const { return spec.operands[listed_at(position)]; }
};

/// "The Name of DebugTypeBasic has to be {wanted}, and %x is an OpConstant."
Finding report_debug_operand(Context& context, const Extended& one, std::size_t position, const char* wanted);
/// The value of an `OpConstant` that is a 32-bit unsigned integer.
std::optional<Word> unsigned_constant(const Context& context, Id id);
/// The number after the last dot in the name of an imported set.
std::optional<Word> import_version(Instruction import);

/// Whether each operand is of the right kind.
bool check_debug_info_operands(Context& context, const Extended& one);
void check_reflection(Context& context, const Extended& one);

/// How the name of the set that describes Arm's graphs begins.
inline constexpr std::string_view graph_debug_set = "NonSemantic.Graph.DebugInfo.";
/// For any `OpExtInst`, since the grammar does not have this set.
void check_graph_description(Context& context, Instruction at);

}  // namespace spirv::validate
