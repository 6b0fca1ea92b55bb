#include "transform/continuations.h"

namespace spirv {

bool is_continuation(const Module& module, InstructionIndex index) {
  if (index == 0 || index >= module.size()) return false;
  const auto continues = [&](Op head, Op rest) {
    return module.opcode(index) == rest && (module.opcode(index - 1) == head || module.opcode(index - 1) == rest);
  };
  return continues(Op::TypeStruct, Op::TypeStructContinuedINTEL) ||
         continues(Op::ConstantComposite, Op::ConstantCompositeContinuedINTEL) ||
         continues(Op::SpecConstantComposite, Op::SpecConstantCompositeContinuedINTEL);
}

InstructionIndex declaration_end(const Module& module, InstructionIndex index) {
  InstructionIndex end = index + 1;
  while (is_continuation(module, end)) ++end;
  return end;
}

}  // namespace spirv
