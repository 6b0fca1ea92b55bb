#pragma once

#include <string>

#include "grammar/grammar.h"

namespace spirv {

/// An operand's name in the grammar or, if it has none, the name of its kind.
std::string_view operand_name(const OperandSpec& operand);

/// The operands that follow an opcode in assembly: `<Result Type> <Pointer> [<MemoryAccess>]`.
std::string synopsis(const InstructionSpec& instruction);

}  // namespace spirv
