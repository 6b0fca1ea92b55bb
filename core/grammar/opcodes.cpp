#include "grammar/opcodes.h"

namespace spirv {

// Vendors' types and constants are often filed under "Reserved", so the name decides.

bool is_type_declaration(Op opcode) {
  const InstructionSpec* spec = find_instruction(opcode);
  return spec && spec->result_word == 1 && spec->name.starts_with("OpType");
}

bool is_constant(Op opcode) {
  const InstructionSpec* spec = find_instruction(opcode);
  return spec && spec->result_word == 2 &&
         (spec->name.starts_with("OpConstant") || spec->name.starts_with("OpSpecConstant"));
}

bool is_terminator(Op opcode) {
  switch (opcode) {
    case Op::Branch:
    case Op::BranchConditional:
    case Op::Switch:
    case Op::Return:
    case Op::ReturnValue:
    case Op::Kill:
    case Op::Unreachable:
    case Op::TerminateInvocation:
    case Op::IgnoreIntersectionKHR:
    case Op::TerminateRayKHR:
    case Op::EmitMeshTasksEXT:
    case Op::AbortKHR: return true;
    default: return false;
  }
}

}  // namespace spirv
