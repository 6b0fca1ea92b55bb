// Finds the rule for an instruction, and falls back on a pseudo-call.
#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "wgsl/operations/narrow_integers.h"
#include "wgsl/operations/operation.h"

namespace spirv::wgsl {
namespace {

class RuleIndex {
 public:
  RuleIndex(std::initializer_list<Rules> tables) {
    for (const Rules rules : tables) {
      for (const Rule& rule : rules) {
        if (rule.number >= by_number_.size()) by_number_.resize(rule.number + 1);
        by_number_[rule.number] = &rule;
      }
    }
  }

  const Rule* find(std::uint32_t number) const { return number < by_number_.size() ? by_number_[number] : nullptr; }

 private:
  std::vector<const Rule*> by_number_;
};

/// Takes the words that name the operation off the front of `arguments`.
const Rule* find_rule(const Module& module, Instruction instruction, std::span<const Word>& arguments) {
  static const RuleIndex core{arithmetic_rules(), conversion_rules(),      composite_rules(), memory_rules(),
                              call_rules(),       synchronisation_rules(), image_rules(),     subgroup_rules()};
  static const RuleIndex glsl{glsl_rules()};
  if (instruction.opcode() == Op::SpecConstantOp) {
    arguments = arguments.subspan(1);
    const InstructionSpec* spec = find_instruction(static_cast<Op>(as<ops::SpecConstantOp>(instruction).opcode()));
    const bool may_be_constant =
        spec && (spec->op_class == OpClass::Arithmetic || spec->op_class == OpClass::Bit ||
                 spec->op_class == OpClass::Conversion || spec->op_class == OpClass::Composite ||
                 spec->op_class == OpClass::RelationalandLogical);
    return may_be_constant ? core.find(spec->opcode) : nullptr;
  }
  if (extended_set_of(module, instruction) != ExtSet::Glsl) return core.find(std::to_underlying(instruction.opcode()));
  arguments = arguments.subspan(2);
  return glsl.find(as<ops::ExtInst>(instruction).number());
}

std::string_view operation_name(const Module& module, Instruction instruction) {
  const InstructionSpec* spec = find_instruction(instruction.opcode());
  if (instruction.opcode() == Op::SpecConstantOp)
    spec = find_instruction(static_cast<Op>(as<ops::SpecConstantOp>(instruction).opcode()));
  if (is_extended(instruction.opcode()))
    spec = find_instruction(extended_set_of(module, instruction), as<ops::ExtInst>(instruction).number());
  return spec ? spec->name : "";
}

Reason lack_of(Body& body, Instruction instruction) {
  const InstructionSpec* spec = find_instruction(instruction.opcode());

  if (spec->op_class == OpClass::Conversion) {
    if (const Reason& problem = body.types[instruction.type()].problem) return problem;
    if (const Reason& problem = body.types.of_value(as<ops::Bitcast>(instruction).operand()).problem) return problem;
  }
  const std::string_view name = operation_name(body.program.module, instruction);
  if (extended_set_of(body.program.module, instruction) == ExtSet::OpenCl) return why::opencl;
  return Reason(why::nothing_like, {name.empty() ? spec->name : name});
}

Expression pseudo_argument(Body& body, Instruction instruction, const Operand& operand) {
  const Word word = instruction.word(operand);
  if (operand.category == OperandCategory::Id) {
    const Instruction definition = body.program.module.definition(word);
    if (is_type_declaration(definition.opcode())) return body.syntax.literal(body.types.name(body.types[word]));
    return body.operand(word);
  }
  const bool is_named = operand.category == OperandCategory::Enum || operand.category == OperandCategory::Mask;
  const std::string_view name = is_named ? enumerant_name(operand.kind, word) : "";
  return name.empty() ? body.syntax.number(word) : body.syntax.literal(name);
}

/// Why the result or the first operand keeps the operation from being stated.
Reason type_problem(const Body& body, const Operation& operation) {
  const bool is_address = operation.type.kind == Type::Kind::Pointer || operation.type.kind == Type::Kind::Opaque;
  const bool has_value = operation.result != 0 && operation.type.kind != Type::Kind::Void;
  if (has_value && operation.type.problem && !(is_address && (operation.rule.flags & Moves)))
    return operation.type.problem;
  if (operation.arguments.empty() || (operation.rule.flags & Moves)) return {};
  const Type& first = body.types.of_value(operation[0]);
  return first.kind == Type::Kind::Pointer || first.kind == Type::Kind::Opaque ? Reason() : first.problem;
}

}  // namespace

Expression pseudo_call(Body& body, Instruction instruction, const Reason& reason) {
  body.refuse(reason);
  const bool is_indirect = is_extended(instruction.opcode());
  std::vector<Expression> arguments;
  for (const Operand& operand : instruction.operands()) {
    const bool names_operation =
        operand.category == OperandCategory::SpecOpcode || (is_indirect && operand.offset <= 4);
    const bool is_result =
        operand.category == OperandCategory::ResultType || operand.category == OperandCategory::Result;
    if (!names_operation && !is_result) arguments.push_back(pseudo_argument(body, instruction, operand));
  }
  std::string name(operation_name(body.program.module, instruction));
  if (name.empty())
    append_number(name = is_indirect ? "" : "Op",
                  is_indirect ? as<ops::ExtInst>(instruction).number() : instruction.word(0) & 0xffff);
  if (is_indirect) name.insert(0, "OpExtInst_");
  const InstructionSpec* spec = find_instruction(instruction.opcode());
  if (spec && spec->op_class == OpClass::Conversion)
    name += sentence("<{}>", {body.types.name(body.types[instruction.type()])});
  return body.syntax.invoke(body.syntax.keep(name), arguments);
}

Expression translate_operation(Body& body, Instruction instruction, Placement placement) {
  if (instruction.flaw() != Flaw::None) return pseudo_call(body, instruction, why::malformed_or_unknown);
  std::span<const Word> arguments = instruction.arguments();
  const Rule* rule = find_rule(body.program.module, instruction, arguments);
  if (!rule) return pseudo_call(body, instruction, lack_of(body, instruction));
  const Operation operation{*rule, body.types[instruction.type()], instruction.result(), arguments, placement};
  if (const Reason problem = type_problem(body, operation)) {
    if (!(rule->flags & Moves)) return pseudo_call(body, instruction, problem);
    body.refuse(problem);
  }
  const Widening widening =
      body.types.widens_integers() ? effect_of_widening(body.program, instruction) : Widening::Harmless;
  if (widening == Widening::Wrong)
    return pseudo_call(body, instruction,
                       Reason(why::integer_width, {narrow_integer_in(body.program, instruction).width()}));
  const Outcome outcome = rule->translate(body, operation);
  if (!outcome) return pseudo_call(body, instruction, outcome.error());
  return widening == Widening::Harmless ? *outcome
                                        : narrowed(body, *outcome, body.program.source_types[instruction.type()]);
}

}  // namespace spirv::wgsl
