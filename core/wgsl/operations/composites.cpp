// Making, taking apart and choosing between values.
#include <array>

#include "module/named_operands.h"
#include "wgsl/operations/operation.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

using Kind = Type::Kind;

/// Chromium's limit on the arguments of a constructor.
constexpr std::size_t most_constituents = 32767;

/// A component of a vector of `size`, or with a size of 0 the whole of `source`.
struct Piece {
  Expression source;
  std::uint32_t size = 0;
  std::uint32_t index = 0;
};

/// Neighbouring components of one vector become one swizzle. There are at most four pieces.
Expression assemble(Body& body, const Type& type, std::span<const Piece> pieces) {
  std::array<Expression, 4> parts{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < pieces.size();) {
    const Piece& first = pieces[at];
    std::string letters;
    if (first.size == 0) ++at;
    for (; first.size != 0 && at < pieces.size() && pieces[at].size != 0 && pieces[at].source == first.source; ++at) {
      letters += "xyzw"[pieces[at].index % 4];
    }
    const bool is_whole = letters == std::string_view("xyzw").substr(0, first.size);
    parts[count++] = is_whole ? first.source : body.syntax.member(first.source, body.syntax.keep(letters));
  }
  return count == 1 && pieces[0].size != 0 ? parts[0] : construct(body.program, type, std::span(parts).first(count));
}

/// A constituent that was only just taken from a named vector can be taken from it again.
Piece piece_for(Body& body, Id constituent) {
  const Expression value = body.operand(constituent);
  const Instruction source = body.program.module.definition(constituent);
  if (source.opcode() != Op::CompositeExtract || source.arguments().size() != 2 || value->kind != Node::Kind::Member)
    return {value};
  const auto extraction = as<ops::CompositeExtract>(source);
  const Type& vector = body.types.of_value(extraction.composite());
  if (vector.kind != Kind::Vector || value->children[0]->kind != Node::Kind::Name) return {value};
  return {value->children[0], vector.count, extraction.indexes()[0]};
}

Outcome construct_vector(Body& body, const Operation& operation) {
  const std::span<Piece> pieces = body.syntax.make_several<Piece>(operation.arguments.size());
  std::uint64_t components = 0;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const Id constituent = operation[at];
    const Type& type = body.types.of_value(constituent);
    components += type.is_numeric() && type.scalar == operation.type.scalar ? type.count : 5;
    pieces[at] = piece_for(body, constituent);
  }
  if (components != operation.type.count) return cannot(why::constituents);
  return assemble(body, operation.type, pieces);
}

Outcome construct_composite(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  if (type.kind == Kind::Vector && !type.problem) return construct_vector(body, operation);
  if (!type.is_composite() || operation.arguments.size() != type.count) return cannot(why::constituents);
  if (type.count > most_constituents) return cannot(why::many_constituents);
  std::vector<Expression> parts;
  for (const Id constituent : operation.arguments) parts.push_back(body.operand(constituent, type.part(parts.size())));
  return construct(body.program, type, parts);
}

Outcome shuffle(Body& body, const Operation& operation) {
  const std::array types{&body.types.of_value(operation[0]), &body.types.of_value(operation[1])};
  const std::span<const Word> components =
      operation.arguments.subspan(std::min<std::size_t>(operation.arguments.size(), 2));
  for (const Type* type : {types[0], types[1], &operation.type}) {
    if (type->kind != Kind::Vector || type->scalar != operation.type.scalar) return cannot(why::shuffled_types);
  }
  if (components.size() != operation.type.count) return cannot(why::shuffled_count);
  std::array<Piece, 4> pieces{};
  std::array<std::size_t, 4> sides{};
  std::array<int, 2> runs{};
  for (std::size_t at = 0; at < components.size(); ++at) {
    // An undefined component may be anything, so it repeats the one before.
    const bool is_undefined = components[at] == UINT32_MAX;
    const bool is_second = !is_undefined && components[at] >= types[0]->count;
    pieces[at].index = is_undefined ? 0 : components[at] - (is_second ? types[0]->count : 0);
    sides[at] = is_undefined && at > 0 ? sides[at - 1] : is_second && operation[0] != operation[1];
    pieces[at].size = types[sides[at]]->count;
    if (pieces[at].index >= pieces[at].size) return cannot(why::index_outside);
    if (at == 0 || sides[at] != sides[at - 1]) ++runs[sides[at]];
  }
  std::array<Expression, 2> sources{};
  for (const std::size_t side : {0, 1}) {
    sources[side] = body.operand(operation[side]);
    if (runs[side] > 1 && sources[side]->kind != Node::Kind::Name) sources[side] = body.share(sources[side]);
  }
  for (std::size_t at = 0; at < components.size(); ++at) pieces[at].source = sources[sides[at]];
  return assemble(body, operation.type, std::span(pieces).first(components.size()));
}

/// The part of a value that literal indices pick, which should have the type `expected`.
Outcome pick(Body& body, Expression value, const Type& whole, std::span<const Word> indices, const Type& expected) {
  const Type* type = &whole;
  for (const Word index : indices) {
    if (!type->has_part(index)) return cannot(lack_of_part(*type));
    value = part_of(body.program, value, *type, index);
    type = &type->part(index);
  }
  if (!is_same(*type, expected)) return cannot(why::part_type);
  return value;
}

Outcome extract(Body& body, const Operation& operation) {
  if (operation.arguments.empty()) return cannot(why::index_outside);
  return pick(body, body.operand(operation[0]), body.types.of_value(operation[0]), operation.arguments.subspan(1),
              operation.type);
}

Outcome extract_dynamic(Body& body, const Operation& operation) {
  const Type& vector = body.types.of_value(operation[0]);
  if (vector.kind != Kind::Vector || vector.element != &operation.type) return cannot(why::extracted_type);
  return body.syntax.index(body.operand(operation[0]), checked_index(body, operation[1], vector.count));
}

/// A variable that starts as the composite. A run of insertions shares one.
Expression copy_to_change(Body& body, const Operation& operation, Id composite) {
  const Expression value = body.operand(composite, operation.type);
  if (body.spare_copy == value) return value;
  const Expression copy = body.local(operation.result, body.program.stem(operation.result));
  body.emit({Statement::Kind::Var, copy, value});
  return copy;
}

/// The copy is spare if only one instruction, which runs when this one does, will look at it.
Outcome finish_insertion(Body& body, const Operation& operation, Expression copy, Expression part, Expression object) {
  body.emit(assignment(part, object));
  if (operation.placement != Placement::Inline) return copy;
  body.spare_copy = copy;
  body.define(operation.result, {copy});
  return nullptr;
}

Outcome insert(Body& body, const Operation& operation) {
  if (operation.arguments.size() < 3) return cannot(why::index_outside);
  const Expression object = body.operand(operation[0]);
  const Expression copy = copy_to_change(body, operation, operation[1]);
  const Outcome part =
      pick(body, copy, operation.type, operation.arguments.subspan(2), body.types.of_value(operation[0]));
  return part ? finish_insertion(body, operation, copy, *part, object) : part;
}

Outcome insert_dynamic(Body& body, const Operation& operation) {
  if (operation.type.kind != Kind::Vector) return cannot(why::not_a_vector);
  const Expression object = body.operand(operation[1], *operation.type.element);
  const Expression copy = copy_to_change(body, operation, operation[0]);
  const Expression part = body.syntax.index(copy, checked_index(body, operation[2], operation.type.count));
  return finish_insertion(body, operation, copy, part, object);
}

Outcome select(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  const bool is_by_component = type.kind == Kind::Vector && body.types.of_value(operation[0]).kind == Kind::Vector;
  Expression condition = body.operand(operation[0], body.types.numeric(Scalar::Bool, is_by_component ? type.count : 1));
  if (condition->time == Time::Constant) condition = body.at_run_time(condition);
  const Expression chosen = body.operand(operation[1], type);
  const Expression otherwise = body.operand(operation[2], type);
  if (type.is_numeric()) return body.syntax.call("select", {otherwise, chosen, condition});
  return body.syntax.index(body.syntax.call("array", {otherwise, chosen}), body.syntax.call("i32", {condition}));
}

Outcome copy_logical(Body& body, const Operation& operation) {
  const Expression copy =
      copy_logically(body.program, body.operand(operation[0]), body.types.of_value(operation[0]), operation.type);
  if (!copy) return cannot(why::different_shapes);
  return copy;
}

/// These two only help an optimiser.
Outcome expected_value(Body& body, const Operation& operation) { return body.operand(operation[0], operation.type); }
Outcome assumption(Body& /*body*/, const Operation& /*operation*/) { return nullptr; }

Outcome undefined(Body& body, const Operation& operation) { return body.program.zero(operation.type); }

constexpr Rule rules[] = {
    {Op::CompositeConstruct, construct_composite, "", Scalar::None, Moves},
    {Op::ConstantComposite, construct_composite, "", Scalar::None, Moves},
    {Op::SpecConstantComposite, construct_composite, "", Scalar::None, Moves},
    {Op::CompositeExtract, extract, "", Scalar::None, Moves},
    {Op::CompositeInsert, insert},
    {Op::VectorShuffle, shuffle},
    {Op::VectorExtractDynamic, extract_dynamic},
    {Op::VectorInsertDynamic, insert_dynamic},
    {Op::Select, select},
    {Op::CopyLogical, copy_logical},
    {Op::ExpectKHR, expected_value},
    {Op::AssumeTrueKHR, assumption},
    {Op::Undef, undefined},
    {Op::ConstantNull, undefined},
};

}  // namespace

Rules composite_rules() { return rules; }

}  // namespace spirv::wgsl
