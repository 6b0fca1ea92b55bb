#include "analysis/effects.h"

#include "module/named_operands.h"

namespace spirv {

Effect effect_of(const Module& module, Instruction instruction) {
  if (instruction.opcode() == Op::Load) {
    const bool is_volatile = as<ops::Load>(instruction).memory_access() & std::to_underlying(MemoryAccess::Volatile);
    if (is_volatile) return Effect::Writes;
  }
  const AppliedOperation operation(module, instruction);
  return is_debug_info(operation.set().value_or(ExtSet::Unknown)) ? Effect::Structural : operation.row().effect;
}

}  // namespace spirv
