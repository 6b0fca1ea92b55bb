#include <cmath>

#include "text/literals.h"
#include "wgsl/declarations/declarations.h"
#include "wgsl/operations/operation.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

/// WGSL's limit on `@id`.
constexpr Word greatest_override_id = 65535;

Expression declare_named(Program& program, Instruction constant, std::string_view keyword, Expression value,
                         Time time) {
  const Id id = constant.result();
  const Expression name = program.declare(id, {program.names.global(program.stem(id, "constant"))}, time);
  const Type& type = program.types[constant.type()];
  const Printer::Stating stating(program.constants, constant.index());
  program.constants << keyword;
  program.constants.print(*name->symbol, Role::Declaration);
  if (type.kind == Type::Kind::Scalar || type.problem) program.constants << ": " << program.types.name(type);
  program.constants << " = " << value << ";\n";
  return name;
}

/// For a value that is fixed, and that WGSL can still compute only while it runs.
Expression declare_as_function(Program& program, Instruction constant, Statements body, Expression value) {
  const std::string_view name = program.names.global(program.stem(constant.result(), "constant"));
  body.push_back({.kind = Statement::Kind::Return, .value = value, .instruction = constant.index()});
  declare_function(program, name, sentence("() -> {}", {program.types.name(program.types[constant.type()])}), body);
  return program.syntax.invoke(name, {});
}

/// A float that is made at run time cannot be a `const`.
Expression declare_fixed(Program& program, Instruction constant, Expression value) {
  return value->time == Time::Run ? value : declare_named(program, constant, "const ", value, Time::Constant);
}

/// Sets `key` to what the host calls it in a pipeline's `constants`.
Expression declare_override(Body& body, Instruction constant, Word number, Expression value, std::string& key) {
  Program& program = body.program;
  const Id id = constant.result();
  const Type& type = body.types[constant.type()];
  const Constant known = program.known.value(id);
  if (!std::isfinite(known.number())) {
    body.refuse(why::non_finite_override);
  } else if (value->time == Time::Run) {
    value = decimal_literal(program, type.scalar, static_cast<float>(known.number()));
    program.report.note("override-bits",
                        sentence("The default of {} is -0.0 or subnormal, which an override may hold as 0. To keep "
                                 "its bits, fix SpecId {} with the specialization option.",
                                 {Ref{id}, number}));
  }
  Expression& first = program.declared_once[program.syntax.text("override {}", {number})];
  const Id first_id = first ? first->symbol->id : 0;
  const bool is_alike =
      first && &body.types.of_value(first_id) == &type && program.known.value(first_id).bits() == known.bits();
  const bool has_id = number <= greatest_override_id && (!first || is_alike);
  const std::string keyword = has_id ? sentence("@id({}) override ", {number}) : "override ";
  const Expression name = is_alike ? first : declare_named(program, constant, keyword, value, Time::Override);
  key = has_id ? sentence("{}", {number}) : std::string(name->text);
  if (!first) first = name;
  if (has_id || is_alike) return name;
  program.report.note("override-by-name",
                      first == name
                          ? sentence("The SpecId of {} is too large for @id, so set it by its name.", {Ref{id}})
                          : sentence("{} shares SpecId {} with {}, and has another default or type. Whenever "
                                     "you set that constant, set the override {} to the same bits.",
                                     {Ref{id}, number, Ref{first_id}, name->text}));
  return name;
}

Expression declare_specializable(Body& body, Instruction constant, Expression value) {
  Program& program = body.program;
  const Id id = constant.result();
  const std::optional<Word> number = program.annotations.find(id, Decoration::SpecId);
  if (!number) return declare_fixed(program, constant, value);
  std::vector<SettableConstant>& listed = program.report.translation.constants;
  listed.push_back(
      {id, *number, std::string(body.types.name(body.types[constant.type()])), program.known.value(id).number()});
  if (!program.specialization.is_fixed(id)) return declare_override(body, constant, *number, value, listed.back().key);

  return declare_fixed(program, constant, value);
}

Expression declare_scalar(Body& body, Instruction constant) {
  const Op opcode = constant.opcode();
  const Type& type = body.types[constant.type()];
  const bool is_number = opcode == Op::Constant || opcode == Op::SpecConstant;
  if (opcode == Op::Constant && type.problem && constant.flaw() == Flaw::None) {
    // Each use is refused, so the constant need not be.
    const std::optional<std::string> text =
        typed_number_text(body.program.module, constant, constant.operands().back());
    if (text) return body.syntax.literal(body.syntax.text("{}({})", {body.types.name(type), *text}));
  }
  if (type.kind != Type::Kind::Scalar || is_number == (type.scalar == Scalar::Bool)) {
    const Expression call = pseudo_call(body, constant, type.problem ? type.problem : why::constant_type);
    return declare_named(body.program, constant, "const ", call, Time::Run);
  }
  const Expression value =
      scalar_literal(body.program, type.scalar, held_bits(body.program.known.value(constant.result())));
  return opcode >= Op::SpecConstantTrue ? declare_specializable(body, constant, value) : value;
}

Expression declare_computed(Body& body, Instruction constant) {
  Program& program = body.program;
  const Type& type = body.types[constant.type()];
  const bool is_fixed = type.kind == Type::Kind::Scalar && program.specialization.is_fixed(constant.result());
  if (const Constant known = is_fixed ? program.known.value(constant.result()) : Constant())
    return declare_fixed(program, constant, scalar_literal(program, type.scalar, held_bits(known)));
  Statements statements;
  const Body::Scope scope(body, statements);
  const Expression value = translate_operation(body, constant, Placement::Let);
  for (Statement& statement : statements) body.prologue.push_back(std::move(statement));
  if (!body.prologue.empty()) return declare_as_function(program, constant, std::move(body.prologue), value);
  const bool is_short = value->children.empty() || (type.kind == Type::Kind::Vector &&
                                                    constant.opcode() != Op::SpecConstantOp && value->depth <= 3);
  if (is_short) return value;
  if (value->time == Time::Constant || type.problem)
    return declare_named(program, constant, "const ", value, value->time);
  if (value->time == Time::Override && type.kind == Type::Kind::Scalar)
    return declare_named(program, constant, "override ", value, Time::Override);
  return declare_as_function(program, constant, {}, value);
}

}  // namespace

void declare_constant(Program& program, Instruction constant) {
  Body body(program, 0);
  body.current = constant.index();
  const Op opcode = constant.opcode();
  const bool is_scalar = (opcode >= Op::ConstantTrue && opcode <= Op::Constant) ||
                         (opcode >= Op::SpecConstantTrue && opcode <= Op::SpecConstant);
  const Expression value = is_scalar ? declare_scalar(body, constant) : declare_computed(body, constant);
  body.define(constant.result(), {value});
}

}  // namespace spirv::wgsl
