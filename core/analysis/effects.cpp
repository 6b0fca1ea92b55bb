#include "analysis/effects.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/types.h"

namespace spirv {
namespace {

bool takes_pointer(const Module& module, Instruction instruction) {
  bool found = false;
  instruction.for_each_use([&](Id id) { found |= is_pointer(type_of(module, id)); });
  return found;
}

Effect effect_of_extended(const Module& module, Instruction instruction) {
  const ExtSet set = extended_set_of(module, instruction);
  if (is_debug_info(set)) return Effect::Pure;
  if (set != ExtSet::Glsl && set != ExtSet::OpenCl && set != ExtSet::AmdTrinary) return Effect::Writes;
  if (!takes_pointer(module, instruction)) return Effect::Pure;
  const InstructionSpec* spec = find_instruction(set, instruction.argument(1));
  if (spec && spec->name.starts_with("Interpolate")) return Effect::Convergent;
  return spec && spec->name.starts_with("vload") ? Effect::Reads : Effect::Writes;
}

Effect effect_of_image(const InstructionSpec& spec) {
  if (spec.name.contains("ImplicitLod") || spec.name == "OpImageQueryLod") return Effect::Convergent;
  if (spec.name.ends_with("Read")) return Effect::Reads;
  return spec.result_word == 0 ? Effect::Writes : Effect::Pure;
}

}  // namespace

Effect effect_of(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::Load) {
    const bool is_volatile = (instruction.argument(1) & std::to_underlying(MemoryAccess::Volatile)) != 0;
    return is_volatile ? Effect::Writes : Effect::Reads;
  }
  if (is_extended(opcode)) return effect_of_extended(module, instruction);
  const InstructionSpec* spec = find_instruction(opcode);
  if (!spec) return Effect::Writes;
  switch (spec->op_class) {
    case OpClass::Miscellaneous: return opcode == Op::Nop || opcode == Op::Undef ? Effect::Pure : Effect::Writes;
    case OpClass::Debug:
    case OpClass::Conversion:
    case OpClass::Composite:
    case OpClass::Arithmetic:
    case OpClass::Bit:
    case OpClass::RelationalandLogical: return Effect::Pure;
    case OpClass::ControlFlow:
      return opcode == Op::DemoteToHelperInvocation || opcode == Op::LifetimeStart || opcode == Op::LifetimeStop
                 ? Effect::Writes
                 : Effect::Pure;
    case OpClass::Memory:
      if (spec->result_word == 0) return Effect::Writes;
      return spec->name.contains("Load") || spec->name.contains("Gather") ? Effect::Reads : Effect::Pure;
    case OpClass::Image: return effect_of_image(*spec);
    case OpClass::Derivative:
    case OpClass::NonUniform: return Effect::Convergent;
    default: return Effect::Writes;
  }
}

}  // namespace spirv
