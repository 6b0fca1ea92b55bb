// Pointers, loads and stores.
#include "wgsl/operations/operation.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

using Kind = Type::Kind;

Outcome same_handle(Body& body, const Operation& operation) {
  if (body.program.spelling(operation[0]).reference) return cannot(operation.type.problem);
  body.define(operation.result, body.handle(operation[0]));
  return nullptr;
}

Expression with_named_indices(Body& body, Expression place) {
  const bool is_indexed = place->kind == Node::Kind::Index;
  if (!is_indexed && place->kind != Node::Kind::Member) return place;
  const Expression whole = with_named_indices(body, place->children[0]);
  return body.syntax.stating(place->instruction, is_indexed
                                                     ? body.syntax.index(whole, body.share(place->children[1], "index"))
                                                     : body.syntax.member(whole, place->text));
}

/// Where a value would get a name, a pointer gives names to its indices: each use spells the same place again.
Outcome define_pointer(Body& body, const Operation& operation, Reference reference) {
  if (operation.placement == Placement::Let) {
    reference.place = with_named_indices(body, reference.place);
    if (reference.column) reference.column = body.share(reference.column, "column");
  }
  reference.place = body.syntax.stating(body.current, reference.place);
  body.define(operation.result, {.reference = body.syntax.make(reference)});
  return nullptr;
}

Outcome pick_handle(Body& body, const Operation& operation) {
  if (operation.arguments.size() == 1) return same_handle(body, operation);
  const Spelling array = body.program.spelling(operation[0]);
  // Its declaration has said why, and this is the same cause.
  if (array.reference && array.reference->space == "uniform_constant") return cannot(why::resource_array);
  if (!array.expression || array.expression->kind != Node::Kind::Alternatives || operation.arguments.size() != 2) {
    return cannot(why::texture_array);
  }
  const std::size_t count = array.expression->children.size();
  const std::uint64_t known = body.program.known.fixed_index(operation[1]).value_or(count);
  const Expression index = checked_index(body, operation[1], count);
  const auto element = [&](Expression all) {
    return known < count ? all->children[known] : body.syntax.index(all, index);
  };
  body.define(operation.result, {element(array.expression), array.sampler ? element(array.sampler) : nullptr});
  return nullptr;
}

Outcome access_chain(Body& body, const Operation& operation) {
  Program& program = body.program;
  if (is_handle(operation.type)) return pick_handle(body, operation);
  if (operation.type.kind != Kind::Pointer) return cannot(why::result_not_a_pointer);
  Reference reference = body.reference(operation[0]);
  for (std::size_t at = 1; at < operation.arguments.size(); ++at) {
    const Type& type = *reference.type;
    const std::optional<std::uint64_t> known = program.known.fixed_index(operation[at]);
    if (known && type.has_part(*known)) {
      reference = part_of(program, reference, *known);
    } else if (type.is_composite() && type.kind != Kind::Struct) {
      reference = element_of(program, reference, checked_index(body, operation[at], type.count));
    } else {
      return cannot(lack_of_part(type));
    }
  }
  if (!is_same(*reference.type, *operation.type.element)) body.refuse(why::part_type);
  return define_pointer(body, operation, reference);
}

Outcome copy_object(Body& body, const Operation& operation) {
  if (is_handle(operation.type)) return same_handle(body, operation);
  if (operation.type.kind != Kind::Pointer) return body.operand(operation[0], operation.type);
  return define_pointer(body, operation, body.reference(operation[0]));
}

Expression load_value(Body& body, const Reference& source) {
  if (!source.type->problem && source.parts.empty()) return load(body.program, source);
  body.refuse(source.type->problem ? source.type->problem : why::buffer_array);
  return source.place;
}

/// WGSL has no memory operands. Those that are not mentioned here are only promises and hints.
void note_memory_operands(Body& body, const Reference& place, Word mask) {
  constexpr Word coherent = std::to_underlying(MemoryAccess::Volatile) |
                            std::to_underlying(MemoryAccess::MakePointerAvailable) |
                            std::to_underlying(MemoryAccess::MakePointerVisible);
  if ((mask & coherent) && place.space == "storage") body.program.report.note(Note::Coherence);
}

Outcome load_operation(Body& body, const Operation& operation) {
  if (operation.type.kind == Kind::Opaque) return same_handle(body, operation);
  const Reference& source = body.reference(operation[0]);
  if (!is_same(*source.type, operation.type)) body.refuse(why::pointee_type);
  note_memory_operands(body, source, operation[1]);
  if (!can_load_uniformly(body, source)) return load_value(body, source);
  body.program.could_load_uniformly = true;
  if (!body.program.loads_uniformly) return load_value(body, source);
  return body.share(
      body.syntax.call("workgroupUniformLoad", {body.syntax.address_of(source.place)}, Synchronises | AlwaysUniform),
      body.program.stem(operation.result));
}

Outcome store_operation(Body& body, const Operation& operation) {
  const Reference& destination = body.reference(operation[0]);
  note_memory_operands(body, destination, operation[2]);
  emit_store(body, destination, body.operand(operation[1], *destination.type));
  return nullptr;
}

Outcome copy_memory(Body& body, const Operation& operation) {
  const Reference& destination = body.reference(operation[0]);
  const Reference& source = body.reference(operation[1]);
  if (!is_same(*source.type, *destination.type)) return cannot(why::copied_types);
  emit_store(body, destination, load_value(body, source));
  return nullptr;
}

Outcome array_length(Body& body, const Operation& operation) {
  const Reference& block = body.reference(operation[0]);
  if (block.type->kind != Kind::Struct || operation[1] >= block.type->count) return cannot(why::no_such_member);
  const Reference array = member_of(body.program, block, operation[1]);
  if (array.type->kind != Kind::Array || array.type->count != 0) return cannot(why::not_a_runtime_array);
  const Expression length = body.syntax.call("arrayLength", {body.syntax.address_of(array.place)}, AlwaysUniform);
  return body.convert(length, body.types.numeric(Scalar::Unsigned), operation.type.scalar);
}

constexpr Rule rules[] = {
    {Op::AccessChain, access_chain, "", Scalar::None, Moves},
    {Op::InBoundsAccessChain, access_chain, "", Scalar::None, Moves},
    {Op::CopyObject, copy_object, "", Scalar::None, Moves},
    {Op::Load, load_operation, "", Scalar::None, Moves},
    {Op::Store, store_operation, "", Scalar::None, Moves},
    {Op::CopyMemory, copy_memory, "", Scalar::None, Moves},
    {Op::ArrayLength, array_length},
};

}  // namespace

Rules memory_rules() { return rules; }

bool is_handle(const Type& type) { return (type.kind == Kind::Pointer ? *type.element : type).kind == Kind::Opaque; }

Expression checked_index(Body& body, Id index, std::uint32_t count) {
  const Type& type = body.types.of_value(index);
  const Expression expression = body.operand(index);
  if (!type.is_integer() || type.kind != Kind::Scalar) body.refuse(why::index_type);
  const std::optional<KnownBits> bits = known_bits(body.program, index);
  const bool is_inside = bits && bits->all_within(type.scalar, 0, count == 0 ? INT32_MAX : count - 1);
  return is_inside ? expression : body.at_run_time(expression);
}

void emit_store(Body& body, const Reference& destination, Expression value) {
  if (!destination.is_writable) body.refuse(why::read_only);
  body.refuse_if(destination.type->problem);
  if (destination.type->problem || !destination.is_writable || !destination.parts.empty())
    return body.emit(assignment(destination.place, value));
  if (!destination.column) return body.emit(store(body.program, destination, value));
  // The value and the indices may read what the first of these statements writes.
  Reference column = destination;
  value = body.share(value);
  column.column = body.share(column.column, "column");
  column.place = with_named_indices(body, column.place);
  for (std::uint32_t row = 0; row < column.type->count; ++row) {
    body.emit(store(body.program, part_of(body.program, column, row), part_of(body.program, value, *column.type, row)));
  }
}

}  // namespace spirv::wgsl
