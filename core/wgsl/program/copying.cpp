// Loads and stores. Where memory has a type of its own, a generated function copies the value part by part.
#include <array>

#include "wgsl/program/helpers.h"
#include "wgsl/program/place_functions.h"

namespace spirv::wgsl {
namespace {

using Kind = Layout::Kind;

Reference value_called(Program& program, std::string_view name, const Type& type) {
  return reference_to(program.syntax.literal(name), type, nullptr, "function");
}

Statement copy_part(Program& program, const Reference& to, const Reference& from) {
  return store(program, to, copy_logically(program, load(program, from), *from.type, *to.type));
}

void copy_parts(Program& program, const Reference& to, const Reference& from, std::string_view counter,
                Statements& body) {
  Syntax& syntax = program.syntax;
  const std::uint32_t count = to.type->count;
  if (to.type->kind != Type::Kind::Array) {
    for (std::uint32_t at = 0; at < count; ++at) {
      body.push_back(copy_part(program, part_of(program, to, at), part_of(program, from, at)));
    }
    return;
  }
  const Expression index = syntax.literal(counter);
  Statement loop{.kind = Statement::Kind::Loop, .value = syntax.binary(index, "<", syntax.number(count))};
  loop.body.push_back(copy_part(program, element_of(program, to, index), element_of(program, from, index)));
  loop.other.push_back({Statement::Kind::Assign, index, syntax.number(1), "+"});
  body.push_back(line(syntax.text("var {} = 0;", {counter})));
  body.push_back(std::move(loop));
}

/// Declares a function that gives its place as a value of `type`, which it builds in a variable called `result`.
void declare_reader(Program& program, const PlaceFunction& function, const Type& type, std::string_view result) {
  const std::string_view result_type = program.types.name(type);
  Statements body;
  body.push_back(line(program.syntax.text("var {}: {};", {result, result_type})));
  copy_parts(program, value_called(program, result, type), function.reference, function.counter, body);
  body.push_back(line(program.syntax.text("return {};", {result})));
  declare_function(program, function.name, sentence("{} -> {}", {function.signature(""), result_type}), body);
}

/// Declares a function that takes `source` by value, and gives it as a value of `type`.
std::string_view declare_converter(Program& program, std::string_view stem, Reference source,
                                   std::string_view source_type, const Type& type) {
  source.place = program.syntax.literal("source");
  const PlaceFunction function{program.names.global(stem), sentence("source: {}", {source_type}), source, "index"};
  declare_reader(program, function, type, "result");
  return function.name;
}

Reference transpose_in(const Reference& matrix) {
  const Layout& rows = *matrix.layout->element;
  Reference reference = reference_to(matrix.place, *rows.type, &rows, matrix.space);
  reference.is_writable = matrix.is_writable;
  return reference;
}

}  // namespace

Expression load(Program& program, const Reference& source) {
  Syntax& syntax = program.syntax;
  if (!source.layout) return source.place;
  const Layout& layout = *source.layout;
  if (layout.kind == Kind::Atomic) return syntax.call("atomicLoad", {syntax.address_of(source.place)}, HasEffects);
  if (layout.kind == Kind::Transposed) {
    const Expression matrix = syntax.call("transpose", {load(program, transpose_in(source))});
    return source.column ? syntax.index(matrix, source.column) : matrix;
  }
  // An atomic cannot be passed by value.
  if (layout.holds_atomics) {
    return call_on_place(program, "load", source, {}, [&](const PlaceFunction& function) {
      declare_reader(program, function, *layout.type, inner_name(program, "result"));
    });
  }
  if (layout.loader.empty()) {
    layout.loader = declare_converter(program, "load_" + program.layouts.stem(layout), source,
                                      program.layouts.name(layout), *layout.type);
  }
  return syntax.invoke(layout.loader, std::array{source.place});
}

Statement store(Program& program, const Reference& destination, Expression value) {
  Syntax& syntax = program.syntax;
  if (!destination.layout) return assignment(destination.place, value);
  const Layout& layout = *destination.layout;
  if (layout.kind == Kind::Transposed)
    return store(program, transpose_in(destination), syntax.call("transpose", {value}));
  if (layout.kind == Kind::Atomic)
    return evaluation(syntax.call("atomicStore", {syntax.address_of(destination.place), value}, HasEffects));
  return evaluation(call_on_place(program, "store", destination, std::array{value}, [&](const PlaceFunction& function) {
    const std::string_view given = inner_name(program, "value");
    Statements body;
    copy_parts(program, function.reference, value_called(program, given, *layout.type), function.counter, body);
    declare_function(program, function.name,
                     function.signature(sentence("{}: {}", {given, program.types.name(*layout.type)})), body);
  }));
}

Expression copy_logically(Program& program, Expression value, const Type& from, const Type& to) {
  if (is_same(from, to)) return value;
  const bool is_aggregate = from.kind == Type::Kind::Array || from.kind == Type::Kind::Struct;
  if (!is_aggregate || from.kind != to.kind || from.count != to.count) return nullptr;
  const Id from_id = from.source.id();
  const auto [entry, is_new] =
      program.declared_once.try_emplace(program.syntax.text("copy {} {}", {from_id, to.source.id()}));
  Expression& converter = entry->second;
  if (is_new) {
    for (std::uint32_t at = 0; at < (from.kind == Type::Kind::Struct ? from.count : 1); ++at) {
      if (!copy_logically(program, value, from.part(at), to.part(at))) return nullptr;
    }
    const std::string stem = "to_" + identifier_from(program.types.name(to));
    converter = program.syntax.literal(
        declare_converter(program, stem, value_called(program, "source", from), program.types.name(from), to));
  }
  return converter ? program.syntax.invoke(converter->text, std::array{value}) : nullptr;
}

}  // namespace spirv::wgsl
