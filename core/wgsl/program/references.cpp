#include "wgsl/program/references.h"

namespace spirv::wgsl {
namespace {

Reference inside(const Reference& whole, Expression place, const Type& type, const Layout* layout) {
  Reference part = reference_to(place, type, layout, whole.space);
  part.is_writable = whole.is_writable;
  part.is_component = !whole.layout && whole.type->kind == Type::Kind::Vector;
  return part;
}

/// The element at the very end of a place, in whose padding the guests lie.
Expression lodging_in(Program& program, Expression place, const Layout& layout) {
  const Type& type = *layout.type;
  if (layout.kind == Layout::Kind::Transposed) return lodging_in(program, place, *layout.element);
  if (layout.kind == Layout::Kind::Struct) {
    const std::uint32_t last = layout.order.back();
    return lodging_in(program, part_of(program, place, type, last), *layout.fields[last].layout);
  }
  place = program.syntax.index(place, program.syntax.number(type.count - 1));
  if (!layout.guests.empty()) return place;
  return lodging_in(program, layout.padded_stride != 0 ? program.syntax.member(place, "value") : place,
                    *layout.element);
}

}  // namespace

Reference reference_to(Expression place, const Type& type, const Layout* layout, std::string_view space) {
  return {place, &type, layout && layout->kind != Layout::Kind::Plain ? layout : nullptr, space};
}

Expression part_of(Program& program, Expression value, const Type& type, std::uint32_t index) {
  Syntax& syntax = program.syntax;
  if (type.kind == Type::Kind::Struct) return syntax.member(value, program.types.member_name(type, index));
  if (type.kind == Type::Kind::Vector && index < 4)
    return syntax.member(value, std::string_view("xyzw").substr(index, 1));
  return syntax.index(value, syntax.number(index));
}

Reference member_of(Program& program, const Reference& whole, std::uint32_t member) {
  if (const std::uint32_t host = whole.layout ? whole.layout->fields[member].host : none; host != none) {
    const Expression lodging =
        lodging_in(program, part_of(program, whole.place, *whole.type, host), *whole.layout->fields[host].layout);
    const std::string_view name = program.syntax.text(guest_pattern, {program.types.member_name(*whole.type, member)});
    return inside(whole, program.syntax.member(lodging, name), whole.type->part(member),
                  whole.layout->fields[member].layout);
  }
  const bool is_split = member < whole.parts.size() && whole.parts[member];
  const Expression place = is_split ? whole.parts[member] : part_of(program, whole.place, *whole.type, member);
  return inside(whole, place, whole.type->part(member), whole.layout ? whole.layout->fields[member].layout : nullptr);
}

Reference element_of(Program& program, const Reference& whole, Expression index) {
  Syntax& syntax = program.syntax;
  const Layout* layout = whole.layout;
  if (layout && layout->kind == Layout::Kind::Transposed) {
    if (!whole.column) {
      Reference column = whole;
      column.type = whole.type->element;
      column.column = index;
      return column;
    }
    const Reference rows = inside(whole, whole.place, *layout->element->type, layout->element);
    return element_of(program, element_of(program, rows, index), whole.column);
  }
  Expression place = syntax.index(whole.place, index);
  if (layout && layout->padded_stride != 0) place = syntax.member(place, "value");
  return inside(whole, place, *whole.type->element, layout ? layout->element : nullptr);
}

Reference part_of(Program& program, const Reference& whole, std::uint32_t index) {
  if (whole.type->kind == Type::Kind::Struct) return member_of(program, whole, index);
  if (index < whole.parts.size()) return inside(whole, whole.parts[index], *whole.type->element, whole.layout->element);
  if (whole.layout) return element_of(program, whole, program.syntax.number(index));
  return inside(whole, part_of(program, whole.place, *whole.type, index), *whole.type->element, nullptr);
}

std::string pointer_type(Program& program, const Reference& reference) {
  const std::string_view pointee =
      reference.layout ? program.layouts.name(*reference.layout) : program.types.name(*reference.type);
  const bool states_access = reference.space == "storage" && reference.is_writable;
  return sentence("ptr<{}, {}{}>", {reference.space, pointee, states_access ? ", read_write" : ""});
}

}  // namespace spirv::wgsl
