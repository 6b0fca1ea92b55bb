#pragma once

#include "grammar/grammar.h"

// Families of opcodes that the grammar's printing classes do not capture.

namespace spirv {

bool is_type_declaration(Op opcode);
bool is_constant(Op opcode);
bool is_terminator(Op opcode);

inline bool is_variable(Op opcode) { return opcode == Op::Variable || opcode == Op::UntypedVariableKHR; }
inline bool is_merge(Op opcode) { return opcode == Op::SelectionMerge || opcode == Op::LoopMerge; }
inline bool is_kill(Op opcode) { return opcode == Op::Kill || opcode == Op::TerminateInvocation; }
inline bool is_line(Op opcode) { return opcode == Op::Line || opcode == Op::NoLine; }
inline bool is_extended(Op opcode) { return opcode == Op::ExtInst || opcode == Op::ExtInstWithForwardRefsKHR; }

/// SPV_ARM_graph adds a section after the functions, which has its own rules.
inline bool starts_graph_section(Op opcode) { return opcode == Op::GraphARM || opcode == Op::GraphEntryPointARM; }

inline bool is_typed_access_chain(Op opcode) {
  return opcode == Op::AccessChain || opcode == Op::InBoundsAccessChain || opcode == Op::PtrAccessChain ||
         opcode == Op::InBoundsPtrAccessChain;
}

}  // namespace spirv
