#include "wgsl/operations/body.h"

#include <ranges>

#include "wgsl/operations/narrow_integers.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {

Body::Scope::Scope(Body& body, Statements& statements)
    : body_(body),
      outer_statements_(std::exchange(body.statements_, &statements)),
      outer_scope_(std::exchange(body.scope_, body.program.is_scope_open.size())) {
  body.program.is_scope_open.push_back(true);
}

Body::Scope::~Scope() {
  body_.program.is_scope_open[body_.scope_] = false;
  body_.statements_ = outer_statements_;
  body_.scope_ = outer_scope_;
}

Body::Body(Program& program, std::uint8_t stages)
    : program(program),
      syntax(program.syntax),
      types(program.types),
      stages_(stages),
      function_scope_(program.is_scope_open.size()) {
  program.names.begin_scope();
}

void Body::emit(Statement statement) {
  if (statement.instruction == none) statement.instruction = current;
  spell_out_choices(*this, statement);
  statements_->push_back(std::move(statement));
}

void Body::allow_only_in(std::uint8_t stages, const ReasonCode& code) {
  if (const std::uint8_t others = stages_ & ~stages) refuse(Reason(code, {stage_name(others)}));
}

const Spelling& Body::visible(Id id) {
  const Spelling& spelling = program.spelling(id);
  if (!program.is_scope_open[spelling.scope]) refuse(Reason(why::not_dominated, {Ref{id}}));
  return spelling;
}

Expression Body::stand_in(Id id) {
  refuse(Reason(why::unusable_operand, {Ref{id}}));
  return syntax.literal(syntax.keep(program.stem(id)));
}

Expression Body::operand(Id id) {
  const Spelling& spelling = visible(id);
  if (!spelling.expression && !spelling.reference) return stand_in(id);
  refuse_if(types.of_value(id).problem);
  return spelling.reference ? syntax.address_of(spelling.reference->place) : spelling.expression;
}

Expression Body::operand(Id id, const Type& type) {
  const Expression expression = operand(id);
  if (!is_same(types.of_value(id), type)) refuse(Reason(why::operand_type, {Ref{id}}));
  return expression;
}

Expression Body::operand_as(Id id, Scalar scalar) {
  const Type& type = types.of_value(id);
  const Expression expression = operand(id);
  if (!type.is_integer() || type.scalar == scalar) return expression;
  if (scalar != Scalar::Signed && scalar != Scalar::Unsigned) return expression;
  if (const spirv::Type source = program.source_types.of_value(id); source.width() < 32)
    return narrowed(*this, convert(expression, type, scalar), source);
  const std::optional<KnownBits> bits = known_bits(program, id);
  return bits ? literal_of(program, scalar, *bits) : convert(expression, type, scalar);
}

const Reference& Body::reference(Id id) {
  const Spelling& spelling = visible(id);
  if (spelling.reference) return *spelling.reference;
  const Type& type = types.of_value(id);
  if (type.source.storage_class() == StorageClass::PhysicalStorageBuffer) refuse(type.problem);
  refuse(type.kind == Type::Kind::Pointer ? why::unknown_variable : why::operand_not_a_pointer);
  return *syntax.make(reference_to(syntax.prefix("*", operand(id)), *type.element, nullptr, "function"));
}

Spelling Body::handle(Id id) {
  Spelling spelling = visible(id);
  if (spelling.reference || !spelling.expression) spelling = {stand_in(id)};
  return spelling;
}

void Body::define(Id id, Spelling spelling) {
  // A second definition would change what the uses of the first mean.
  if (program.module.index_of(id) != current) return refuse(Reason(why::defined_twice, {Ref{id}}));
  // What is spelled again at each use may be used wherever its operands may, which placement has seen to.
  const bool is_respelled = spelling.reference || types.of_value(id).kind == Type::Kind::Opaque ||
                            types.of_value(id).kind == Type::Kind::Pointer;
  spelling.scope = is_respelled ? std::min(scope_, function_scope_) : scope_;
  program.spelling(id) = spelling;
}

Expression Body::local(Id id, std::string_view stem, bool is_mutable) {
  return program.declare(id, {.name = program.names.local(stem), .is_mutable = is_mutable});
}

Expression Body::share(Expression expression, std::string_view stem) {
  if (expression->is_settled()) return expression;
  if (expression->instruction != none) program.report.translation.shared.push_back(expression->instruction);
  const Expression name = local(0, stem);
  emit({Statement::Kind::Let, name, expression});
  return name;
}

Expression Body::at_run_time(Expression expression) {
  if (expression->time == Time::Run) return expression;
  constexpr std::size_t remembered = 16;
  for (const Statement& earlier : prologue | std::views::reverse | std::views::take(remembered)) {
    if (have_same_text(earlier.value, expression)) return earlier.target;
  }
  const Expression name = local(0, expression->kind == Node::Kind::Name ? expression->text : "constant");
  prologue.push_back({.kind = Statement::Kind::Let, .target = name, .value = expression, .instruction = current});
  return name;
}

Expression Body::convert(Expression value, const Type& type, Scalar scalar) {
  if (type.scalar == scalar) return value;
  // A literal has no type yet, so `u32(-1)` is an error where `u32(x)` keeps the bits.
  if (value->time == Time::Constant && value->kind != Node::Kind::Name) value = at_run_time(value);
  return syntax.call(types.name(types.numeric(scalar, type.count)), {value});
}

}  // namespace spirv::wgsl
