#include "transform/instructions.h"

#include "module/sentence.h"

namespace spirv {

std::string describe(const Module& module, InstructionIndex index) {
  const Instruction instruction = module[index];
  const std::uint32_t offset = module.word_offset(index);
  if (instruction.flaw() == Flaw::UnknownOpcode) {
    return sentence("the unknown instruction (opcode {}) at word {}",
                    {std::to_underlying(instruction.opcode()), offset});
  }
  const std::string_view remark = instruction.flaw() == Flaw::None ? "" : " (with unknown operands)";
  if (instruction.result() == 0) return sentence("the {} at word {}{}", {instruction.opcode(), offset, remark});
  return sentence("the {} {}{}", {instruction.opcode(), Ref{instruction.result()}, remark});
}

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
