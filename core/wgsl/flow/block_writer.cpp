#include "wgsl/flow/block_writer.h"

#include "analysis/effects.h"
#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "wgsl/operations/operation.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

/// An instruction may add several levels to an expression, so placement's own limit is not enough.
constexpr std::uint32_t deepest_inlined = inline_depth_limit + 8;

}  // namespace

BlockWriter::BlockWriter(Body& body, FunctionIndex function, Expression stage_result)
    : body(body),
      structure(body.program.facts.structure(function)),
      discards(body, function),
      module_(body.program.module),
      placements_(body.program.known, structure),
      return_type_(body.types[module_[structure.graph.function.begin].type()]),
      stage_result_(stage_result) {}

BlockIndex BlockWriter::block_labelled(Id label) const {
  return spirv::block_labelled(module_, structure.graph.function, label);
}

void BlockWriter::declare_hoisted(Instruction value) {
  body.current = value.index();
  const Type& type = body.types[value.type()];
  body.refuse_if(type.problem);
  const Expression name = body.local(value.result(), body.program.stem(value.result()), true);
  body.emit({Kind::HoistedVar, name, nullptr, body.types.name(type)});
  body.define(value.result(), {name});
}

void BlockWriter::declare_variable(Instruction variable) {
  const Type& type = *body.types[variable.type()].element;
  body.refuse_if(type.problem);
  if (storage_class(variable) != StorageClass::Function) body.refuse(why::local_storage);
  const auto declared = as<ops::Variable>(variable);
  const Expression start = declared.has_initializer() ? body.operand(declared.initializer(), type) : nullptr;
  const Expression name = body.local(variable.result(), body.program.stem(variable.result()), true);
  body.emit({Kind::Var, name, start, body.types.name(type)});
  body.define(variable.result(), {.reference = body.syntax.make(reference_to(name, type, nullptr, "function"))});
}

void BlockWriter::place(Instruction instruction, Placement placement, Expression value) {
  const Id result = instruction.result();
  if (placement == Placement::Unused || body.types[instruction.type()].kind == Type::Kind::Void)
    return body.emit(evaluation(value));
  const Expression variable = body.program.spelling(result).expression;
  if (placement == Placement::Hoisted && variable) return body.emit(assignment(variable, value));
  if (value->traits & Chooses) {
    // Each case of a switch will assign it.
    const Expression chosen = body.local(result, body.program.stem(result));
    body.emit({Kind::Var, chosen, nullptr, body.types.name(body.types[instruction.type()])});
    body.emit(assignment(chosen, value));
    return body.define(result, {chosen});
  }
  const bool has_a_name = value->kind == Node::Kind::Name && value->is_settled();
  if (has_a_name || (placement == Placement::Inline && value->depth <= deepest_inlined)) {
    return body.define(result, {body.syntax.stating(instruction.index(), value)});
  }
  const Expression name = body.local(result, body.program.stem(result));
  body.emit({Kind::Let, name, value});
  body.define(result, {name});
}

void BlockWriter::write_instruction(Instruction instruction) {
  const Op opcode = instruction.opcode();
  const Placement placement = placements_.of(instruction.index());
  if (is_merge(opcode) || has_no_meaning(module_, instruction)) return;
  if (opcode == Op::Phi && placement != Placement::Rebuilt) return;
  const bool is_idle = placement == Placement::Unused && instruction.result() != 0;
  if (is_idle && effect_of(module_, instruction) != Effect::Writes) return;
  body.current = instruction.index();
  if (opcode == Op::Variable) return declare_variable(instruction);
  Expression value = opcode == Op::Phi ? pseudo_call(body, instruction, body.types[instruction.type()].problem)
                                       : translate_operation(body, instruction, placement);
  if (opcode == Op::FunctionCall && discards.is_pending()) value = discards.unless_discarded(instruction, value);
  if (value) place(instruction, placement, value);
}

Instruction BlockWriter::write_block(BlockIndex index, bool can_return) {
  for (const InstructionIndex value : placements_.hoisted_to(index)) declare_hoisted(module_[value]);
  const Block& block = structure.graph.blocks[index];
  body.is_after_barrier = false;
  for (const Instruction instruction : module_.instructions(block.begin + 1, std::min(block.terminator, block.end))) {
    if (instruction.opcode() != Op::FunctionEnd) write_instruction(instruction);
    discards.after(instruction);
    if (can_return && discards.is_pending()) discards.leave_with(idle_return());
  }
  body.current = block.terminator == none ? block.begin : block.terminator;
  if (block.terminator == none) return {};
  const Instruction terminator = module_[block.terminator];
  if (terminator.flaw() != Flaw::None) body.refuse(why::malformed);
  return terminator;
}

void BlockWriter::write_copies(BlockIndex from, BlockIndex to) {
  const InstructionIndex terminator = body.current;
  Statements assignments;
  for (const Placements::Copy& copy : placements_.copies(from, to)) {
    const Instruction phi = module_[copy.phi];
    if (copy.value == phi.result() || std::exchange(body.current, copy.phi) == copy.phi) continue;
    const Expression variable = body.operand(phi.result());
    Expression value = body.operand(copy.value, body.types[phi.type()]);
    if (!variable->symbol) continue;
    // It reads a phi that is assigned before it, and has to see the old value.
    if (mentions_marked(value)) value = body.share(value, sentence("next_{}", {variable->text}));
    variable->symbol->is_marked = true;
    assignments.push_back({.kind = Kind::Assign, .target = variable, .value = value, .instruction = copy.phi});
  }
  for (Statement& statement : assignments) {
    statement.target->symbol->is_marked = false;
    body.emit(std::move(statement));
  }
  body.current = terminator;
}

Statement BlockWriter::idle_return() {
  return {Kind::Return, nullptr,
          return_type_.kind == Type::Kind::Void ? stage_result_ : body.program.zero(return_type_)};
}

void BlockWriter::write_exit(Instruction terminator) {
  if (!terminator) return body.refuse(why::no_terminator);
  switch (terminator.opcode()) {
    case Op::Unreachable: return body.emit(line("// unreachable"));
    case Op::ReturnValue:
      return body.emit({Kind::Return, nullptr, body.operand(as<ops::ReturnValue>(terminator).value(), return_type_)});
    case Op::Return:
      if (return_type_.kind != Type::Kind::Void) body.refuse(why::no_return_value);
      break;
    default:
      if (const Expression call = translate_operation(body, terminator, Placement::Unused)) body.emit(evaluation(call));
      discards.after(terminator);
  }
  body.emit(idle_return());
}

Expression BlockWriter::condition(Instruction branch) {
  return body.operand(as<ops::BranchConditional>(branch).condition(), body.types.numeric(Scalar::Bool));
}

Expression BlockWriter::selector(Instruction choice) {
  const bool is_signed = body.types.of_value(as<ops::Switch>(choice).selector()).scalar == Scalar::Signed;
  return body.operand(as<ops::Switch>(choice).selector(),
                      body.types.numeric(is_signed ? Scalar::Signed : Scalar::Unsigned));
}

}  // namespace spirv::wgsl
