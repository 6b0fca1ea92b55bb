#include "grammar/opcodes.h"

namespace spirv {

bool is_type_declaration(Op opcode) {
  const InstructionSpec* spec = find_instruction(opcode);
  return spec && spec->declares == Declares::Type;
}

bool is_constant(Op opcode) {
  const InstructionSpec* spec = find_instruction(opcode);
  return spec && spec->declares == Declares::Constant;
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
