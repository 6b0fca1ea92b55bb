#include "module/number_format.h"

namespace spirv {

NumberFormat number_format(Instruction type) {
  using enum NumberFormat::Kind;
  if (type.opcode() == Op::TypeInt) return {type.argument(1) != 0 ? Signed : Unsigned, type.argument(0)};
  if (type.opcode() != Op::TypeFloat) return {};
  if (type.arguments().size() > 1) return {Float, type.argument(0), FPEncoding{type.argument(1)}};
  return {Float, type.argument(0)};
}

NumberFormat literal_format(const Module& module, Instruction instruction) {
  const Instruction typed =
      instruction.opcode() == Op::Switch ? module.definition(instruction.argument(0)) : instruction;
  return number_format(module.definition(typed.type()));
}

}  // namespace spirv
