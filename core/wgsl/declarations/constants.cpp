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
  if (type.kind == Type::Kind::Scalar || !type.problem.empty()) program.constants << ": " << program.types.name(type);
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

Expression declare_specializable(Body& body, Instruction constant, Expression value) {
  Program& program = body.program;
  const Id id = constant.result();
  const std::optional<Word> number = program.annotations.find(id, Decoration::SpecId);
  if (value->time == Time::Run) {
    body.refuse("an override cannot default to infinity or NaN");
  } else if (number && program.specialization.is_fixed(id)) {
    program.report.note("fixed-specialization",
                        sentence("{} decides the length of an array, so it is fixed at its default.", {Ref{id}}));
  }
  if (!number || program.specialization.is_fixed(id))
    return declare_named(program, constant, "const ", value, Time::Constant);
  Expression& first = program.declared_once[program.syntax.text("override {}", {*number})];
  if (first) {
    if (&program.types.of_value(first->symbol->id) != &program.types[constant.type()])
      body.refuse("another constant has its SpecId and another type");
    return first;
  }
  if (*number > greatest_override_id)
    program.report.note("override-by-name",
                        sentence("The SpecId of {} is too large for @id, so set it by its name.", {Ref{id}}));
  const std::string keyword = *number > greatest_override_id ? "override " : sentence("@id({}) override ", {*number});
  return first = declare_named(program, constant, keyword, value, Time::Override);
}

Expression declare_scalar(Body& body, Instruction constant) {
  const Op opcode = constant.opcode();
  const Type& type = body.types[constant.type()];
  const bool is_number = opcode == Op::Constant || opcode == Op::SpecConstant;
  if (opcode == Op::Constant && !type.problem.empty() && constant.flaw() == Flaw::None) {
    // Each use is refused, so the constant need not be.
    const std::optional<std::string> text =
        typed_number_text(body.program.module, constant, constant.operands().back());
    if (text) return body.syntax.literal(body.syntax.text("{}({})", {body.types.name(type), *text}));
  }
  if (type.kind != Type::Kind::Scalar || is_number == (type.scalar == Scalar::Bool)) {
    const Expression call =
        pseudo_call(body, constant, type.problem.empty() ? "its type does not suit it" : type.problem);
    return declare_named(body.program, constant, "const ", call, Time::Run);
  }
  const Word bits = is_number ? constant.argument(0) : opcode == Op::ConstantTrue || opcode == Op::SpecConstantTrue;
  const Expression value = scalar_literal(body.program, type.scalar, bits);
  return opcode >= Op::SpecConstantTrue ? declare_specializable(body, constant, value) : value;
}

Expression declare_computed(Body& body, Instruction constant) {
  Program& program = body.program;
  const Type& type = body.types[constant.type()];
  const std::optional<Word> known = program.specialization.default_value(constant.result());
  if (known && type.kind == Type::Kind::Scalar && program.specialization.is_fixed(constant.result())) {
    return declare_named(program, constant, "const ", scalar_literal(program, type.scalar, *known), Time::Constant);
  }
  Statements statements;
  const Body::Scope scope(body, statements);
  const Expression value = translate_operation(body, constant, Placement::Let);
  for (Statement& statement : statements) body.prologue.push_back(std::move(statement));
  if (!body.prologue.empty()) return declare_as_function(program, constant, std::move(body.prologue), value);
  const bool is_short = value->children.empty() || (type.kind == Type::Kind::Vector &&
                                                    constant.opcode() != Op::SpecConstantOp && value->depth <= 3);
  if (is_short) return value;
  if (value->time == Time::Constant || !type.problem.empty())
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
