#include "module/types.h"

namespace spirv {

NumberFormat number_format(Instruction type) {
  using enum NumberFormat::Kind;
  if (type.opcode() == Op::TypeInt) return {type.argument(1) != 0 ? Signed : Unsigned, type.argument(0)};
  if (type.opcode() != Op::TypeFloat) return {};
  if (type.arguments().size() > 1) return {Float, type.argument(0), FPEncoding{type.argument(1)}};
  return {Float, type.argument(0)};
}

NumberFormat literal_format(const Module& module, Instruction instruction) {
  const bool is_switch = instruction.opcode() == Op::Switch;
  return number_format(is_switch ? type_of(module, instruction.argument(0)) : module.definition(instruction.type()));
}

bool is_opaque(const Module& module, Instruction type) {
  const Op opcode = (type.opcode() == Op::TypePointer ? pointee(module, type) : type).opcode();
  return opcode == Op::TypeImage || opcode == Op::TypeSampler || opcode == Op::TypeSampledImage;
}

Instruction element_type(const Module& module, Instruction composite, std::uint64_t index) {
  switch (composite.opcode()) {
    case Op::TypeStruct:
      return index < composite.arguments().size() ? module.definition(composite.argument(index)) : Instruction();
    case Op::TypeVector:
    case Op::TypeMatrix:
    case Op::TypeArray:
    case Op::TypeRuntimeArray: return module.definition(composite.argument(0));
    default: return {};
  }
}

std::optional<std::uint64_t> integer_constant(const Module& module, Id id) {
  const Instruction constant = module.definition(id);
  if (constant.opcode() != Op::Constant && constant.opcode() != Op::ConstantNull) return std::nullopt;
  if (module.definition(constant.type()).opcode() != Op::TypeInt) return std::nullopt;
  return std::uint64_t{constant.argument(1)} << 32 | constant.argument(0);
}

}  // namespace spirv
