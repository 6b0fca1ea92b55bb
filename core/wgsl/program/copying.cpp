// Loads and stores. Where memory has a type of its own, a generated function copies the value part by part.
#include <array>

#include "wgsl/program/helpers.h"
#include "wgsl/program/references.h"

namespace spirv::wgsl {
namespace {

using Kind = Layout::Kind;

Reference value_called(Program& program, std::string_view name, const Type& type) {
  return reference_to(program.syntax.literal(name), type, nullptr, "function");
}

/// `reference` as a generated function sees it, through a parameter.
Reference as_parameter(Program& program, Reference reference, std::string_view name, bool is_pointer) {
  const Expression parameter = program.syntax.literal(name);
  reference.place = is_pointer ? program.syntax.prefix("*", parameter) : parameter;
  if (is_pointer) program.report.need(Directive::PointerParameters);
  return reference;
}

Statement copy_part(Program& program, const Reference& to, const Reference& from) {
  return store(program, to, copy_logically(program, load(program, from), *from.type, *to.type));
}

void copy_parts(Program& program, const Reference& to, const Reference& from, Statements& body) {
  Syntax& syntax = program.syntax;
  const std::uint32_t count = to.type->count;
  if (to.type->kind != Type::Kind::Array) {
    for (std::uint32_t at = 0; at < count; ++at) {
      body.push_back(copy_part(program, part_of(program, to, at), part_of(program, from, at)));
    }
    return;
  }
  const Expression index = syntax.literal("index");
  Statement loop{.kind = Statement::Kind::Loop, .value = syntax.binary(index, "<", syntax.number(count))};
  loop.body.push_back(copy_part(program, element_of(program, to, index), element_of(program, from, index)));
  loop.other.push_back({Statement::Kind::Assign, index, syntax.number(1), "+"});
  body.push_back(line("var index = 0;"));
  body.push_back(std::move(loop));
}

/// Declares a function that gives `source` as a value of `type`.
std::string_view declare_reader(Program& program, std::string_view stem, const Reference& source,
                                std::string_view source_type, const Type& type) {
  const std::string_view result_type = program.types.name(type);
  Statements body;
  body.push_back(line(program.syntax.text("var result: {};", {result_type})));
  copy_parts(program, value_called(program, "result", type), source, body);
  body.push_back(line("return result;"));
  const std::string_view name = program.names.global(stem);
  declare_function(program, name, sentence("(source: {}) -> {}", {source_type, result_type}), body);
  return name;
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
  const bool by_pointer = layout.holds_atomics;
  if (layout.loader.empty()) {
    const std::string type = by_pointer ? pointer_type(program, source) : std::string(program.layouts.name(layout));
    layout.loader = declare_reader(program, "load_" + program.layouts.stem(layout),
                                   as_parameter(program, source, "source", by_pointer), type, *layout.type);
  }
  return syntax.invoke(layout.loader, std::array{by_pointer ? syntax.address_of(source.place) : source.place});
}

Statement store(Program& program, const Reference& destination, Expression value) {
  Syntax& syntax = program.syntax;
  if (!destination.layout) return assignment(destination.place, value);
  const Layout& layout = *destination.layout;
  if (layout.kind == Kind::Transposed)
    return store(program, transpose_in(destination), syntax.call("transpose", {value}));
  const std::array arguments{syntax.address_of(destination.place), value};
  if (layout.kind == Kind::Atomic) return evaluation(syntax.call("atomicStore", arguments, HasEffects));
  if (layout.storer.empty()) {
    Statements body;
    copy_parts(program, as_parameter(program, destination, "destination", true),
               value_called(program, "value", *layout.type), body);
    layout.storer = program.names.global("store_" + program.layouts.stem(layout));
    declare_function(program, layout.storer,
                     sentence("(destination: {}, value: {})",
                              {pointer_type(program, destination), program.types.name(*layout.type)}),
                     body);
  }
  return evaluation(syntax.invoke(layout.storer, arguments));
}

Expression copy_logically(Program& program, Expression value, const Type& from, const Type& to) {
  if (is_same(from, to)) return value;
  const bool is_aggregate = from.kind == Type::Kind::Array || from.kind == Type::Kind::Struct;
  if (!is_aggregate || from.kind != to.kind || from.count != to.count) return nullptr;
  const Id from_id = from.declaration.result();
  const auto [entry, is_new] =
      program.declared_once.try_emplace(program.syntax.text("copy {} {}", {from_id, to.declaration.result()}));
  Expression& converter = entry->second;
  if (is_new) {
    for (std::uint32_t at = 0; at < (from.kind == Type::Kind::Struct ? from.count : 1); ++at) {
      if (!copy_logically(program, value, from.part(at), to.part(at))) return nullptr;
    }
    const std::string stem = "to_" + identifier_from(program.types.name(to));
    converter = program.syntax.literal(
        declare_reader(program, stem, value_called(program, "source", from), program.types.name(from), to));
  }
  return converter ? program.syntax.invoke(converter->text, std::array{value}) : nullptr;
}

}  // namespace spirv::wgsl
