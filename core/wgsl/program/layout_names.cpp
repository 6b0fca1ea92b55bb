// The spelling of layouts, and the declarations of the structs that they add.
#include "wgsl/program/layout.h"

namespace spirv::wgsl {

using Kind = Layout::Kind;

std::string_view Layouts::name(const Layout& layout) {
  if (!layout.name.empty()) return layout.name;
  switch (layout.kind) {
    case Kind::Plain: layout.name = types_.name(*layout.type); break;
    case Kind::Atomic: layout.name = arena_.text("atomic<{}>", {types_.name(*layout.type)}); break;
    case Kind::Elements: layout.name = spell_elements(layout); break;
    case Kind::Transposed: layout.name = name(*layout.element); break;
    case Kind::Struct: layout.name = declare_struct(layout); break;
  }
  return layout.name;
}

std::string Layouts::stem(const Layout& layout) {
  const Type& type = *layout.type;
  return type.kind == Type::Kind::Struct ? types_.struct_stem(type) : identifier_from(name(layout));
}

std::string_view Layouts::declare_padded(const Layout& layout) {
  std::string members;
  Guest member{layout.element, "value", 0};
  const auto end_member_at = [&](std::uint32_t end) {
    members += sentence("  @size({}) {}: {},\n", {end - member.offset, member.name, name(*member.layout)});
  };
  for (const Guest& guest : layout.guests) {
    end_member_at(guest.offset);
    member = guest;
  }
  end_member_at(layout.padded_stride);
  const std::string_view wrapper = names_.type(sentence("{}_stride{}", {stem(*layout.element), layout.padded_stride}));
  declarations_.begin_paragraph();
  declarations_ << "struct " << wrapper << " {\n" << members << "}\n";
  return wrapper;
}

std::string_view Layouts::spell_elements(const Layout& layout) {
  std::string_view element = name(*layout.element);
  if (!layout.guests.empty()) {
    element = declare_padded(layout);
  } else if (layout.padded_stride != 0) {
    std::string_view& wrapper = padded_[{layout.element, layout.padded_stride}];
    if (wrapper.empty()) wrapper = declare_padded(layout);
    element = wrapper;
  }
  const std::uint32_t count = layout.type->count;
  return count == 0 ? arena_.text("array<{}>", {element}) : arena_.text("array<{}, {}>", {element, count});
}

std::string_view Layouts::declare_struct(const Layout& layout) {
  const Type& type = *layout.type;
  std::string members;
  Names taken(arena_, Names::Of::Members);
  const auto field_at = [&](std::uint32_t at) { return layout.fields[layout.order.empty() ? at : layout.order[at]]; };
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const Field field = field_at(at);
    if (field.host != none) continue;
    members += field.size == 0 ? "  " : sentence("  @size({}) ", {field.size});
    members += sentence("{}: {},\n", {taken.global(types_.member_name(type, field.member)), name(*field.layout)});
  }
  const std::string_view struct_name = names_.type(types_.struct_stem(type));
  declarations_.begin_paragraph();
  const Printer::Stating stating(declarations_, type.source.declaration().index());
  declarations_ << "struct ";
  declarations_.print(Symbol{struct_name, type.source.id()}, Role::Declaration);
  declarations_ << " {\n";
  if (const std::uint32_t start = field_at(0).offset; start != 0) {
    declarations_ << sentence("  @size({}) {}: u32,\n", {start, taken.global("padding")});
  }
  declarations_ << members << "}\n";
  return struct_name;
}

}  // namespace spirv::wgsl
