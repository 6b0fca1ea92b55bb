#include "wgsl/operations/narrow_integers.h"

#include "module/named_operands.h"
#include "module/sections.h"

namespace spirv::wgsl {
namespace {

bool is_narrow(spirv::Type type) { return type.scalar().is_int() && type.width() < 32; }

Widening effect_on_glsl(GlslOp operation) {
  const bool compares = operation >= GlslOp::UMin && operation <= GlslOp::SClamp;
  return compares || operation == GlslOp::SAbs || operation == GlslOp::SSign ? Widening::NeedsNarrowing
                                                                             : Widening::Wrong;
}

}  // namespace

Expression narrowed(Body& body, Expression value, spirv::Type type) {
  if (!is_narrow(type)) return value;
  Syntax& syntax = body.syntax;
  return syntax.call("extractBits", {value, syntax.number(0), syntax.number(type.width())});
}

spirv::Type narrow_integer_in(const Program& program, Instruction instruction) {
  spirv::Type found = program.source_types[instruction.type()];
  instruction.for_each_use([&](Id id) {
    if (!is_narrow(found)) found = program.source_types.of_value(id);
  });
  return is_narrow(found) ? found : spirv::Type();
}

Widening effect_of_widening(const Program& program, Instruction instruction) {
  if (!narrow_integer_in(program, instruction)) return Widening::Harmless;
  if (extended_set_of(program.module, instruction) == ExtSet::Glsl)
    return effect_on_glsl(GlslOp{as<ops::ExtInst>(instruction).number()});
  const bool is_constant = instruction.opcode() == Op::SpecConstantOp;
  const Op opcode = is_constant ? static_cast<Op>(as<ops::SpecConstantOp>(instruction).opcode()) : instruction.opcode();
  const auto within = [&](Op first, Op last) { return opcode >= first && opcode <= last; };
  if (within(Op::ConvertFToU, Op::SConvert) || within(Op::SNegate, Op::SMod) || within(Op::ShiftRightLogical, Op::Not))
    return Widening::NeedsNarrowing;
  if (opcode == Op::Bitcast) {
    const spirv::Type from = program.source_types.of_value(instruction.arguments().back());
    const spirv::Type to = program.source_types[instruction.type()];
    return is_narrow(from) && is_narrow(to) && from.width() == to.width() ? Widening::Harmless : Widening::Wrong;
  }
  // All up to `OpCopyObject` only make, move or pick values.
  const bool is_harmless =
      opcode <= Op::CopyObject || within(Op::Select, Op::SLessThanEqual) || opcode == Op::CopyLogical;
  return is_harmless ? Widening::Harmless : Widening::Wrong;
}

}  // namespace spirv::wgsl
