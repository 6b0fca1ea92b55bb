// The spelling of types, and the declarations of structs.
#include "wgsl/program/types.h"

namespace spirv::wgsl {

using Kind = Type::Kind;

std::string snake_case(std::string_view name) {
  std::string result;
  bool follows_lower_case = false;
  for (const char letter : name) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if (is_capital && follows_lower_case) result += '_';
    result += is_capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    follows_lower_case = letter >= 'a' && letter <= 'z';
  }
  return result;
}

std::string_view Types::name(const Type& type) {
  if (type.name.empty()) type.name = spell(type);
  return type.name;
}

std::string_view Types::member_name(const Type& type, std::uint32_t member) {
  if (type.members[member].name.empty()) name_members(type);
  return type.members[member].name;
}

std::string Types::struct_stem(const Type& type) const {
  const Id id = type.source.id();
  const std::string stem = given_.of(id);
  return stem.empty() ? sentence("Struct{}", {id}) : stem;
}

void Types::name_members(const Type& type) {
  Names names(arena_, Names::Of::Members);
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const std::string stem = identifier_from(annotations_.name(type.source.id(), at).value_or(""));
    type.members[at].name = names.global(stem.empty() ? sentence("member{}", {at}) : stem);
  }
}

std::string_view Types::spell_numeric(const Type& type) {
  static constexpr std::string_view scalars[] = {"bool", "i32", "u32", "f32", "f16"};
  static constexpr std::string_view suffixes[] = {"<bool>", "i", "u", "f", "h"};
  uses_half_ |= type.scalar == Scalar::Half;
  const bool is_widened = type.scalar == Scalar::Half && !options_.has_f16();
  const auto scalar = std::to_underlying(is_widened ? Scalar::Float : type.scalar);
  if (type.kind == Kind::Scalar) return scalars[scalar];
  if (type.kind == Kind::Vector) return arena_.text("vec{}{}", {type.count, suffixes[scalar]});
  return arena_.text("mat{}x{}{}", {type.count, type.element->count, suffixes[scalar]});
}

/// In WGSL's style, a type that it lacks.
std::string_view Types::spell_foreign(const Type& type) {
  const spirv::Type source = type.source;
  if (source.is_number())
    return arena_.text("{}{}", {source.is_float() ? "f" : source.is_signed() ? "i" : "u", source.width()});
  const std::string_view opcode = opcode_name(source.opcode());
  return opcode.starts_with("OpType") ? arena_.keep(snake_case(opcode.substr(6))) : unknown_.name;
}

std::string_view Types::name_struct(const Type& type) {
  if (!type.name.empty()) return type.name;
  named_structs_.push_back(&type);
  type.name = names_.type(struct_stem(type));
  return type.name;
}

std::string_view Types::spell(const Type& type) {
  if (type.scalar != Scalar::None) return spell_numeric(type);
  switch (type.kind) {
    case Kind::Vector: return arena_.text("vec{}<{}>", {type.count, name(*type.element)});
    case Kind::Matrix: return arena_.text("mat{}<{}>", {type.count, name(*type.element)});
    case Kind::Array:
      if (type.count == 0) return arena_.text("array<{}>", {name(*type.element)});
      return arena_.text("array<{}, {}>", {name(*type.element), type.count});
    case Kind::Struct:
      for (const Member& member : type.members) name(*member.type);
      return name_struct(type);
    case Kind::Pointer: {
      const std::string space =
          snake_case(enumerant_name(OperandKind::StorageClass, std::to_underlying(type.source.storage_class())));
      // A struct may hold a pointer to itself, so its members wait until it is printed.
      const Type& pointee = (*this)[type.source.pointee()];
      const bool is_forward = &pointee != type.element && pointee.kind == Kind::Struct;
      return arena_.text("ptr<{}, {}>", {space, is_forward ? name_struct(pointee) : name(*type.element)});
    }
    default: return spell_foreign(type);
  }
}

void Types::print_structs(Printer& printer) {
  // The list grows while members are named.
  for (std::size_t next = 0; next < named_structs_.size();) {
    const Type* type = named_structs_[next++];
    printer.begin_paragraph();
    const Printer::Stating stating(printer, type->source.declaration().index());
    printer << "struct ";
    printer.print(Symbol{type->name, type->source.id()}, Role::Declaration);
    printer << " {\n";
    for (std::uint32_t at = 0; at < type->count; ++at) {
      const Member& member = type->members[at];
      printer << "  " << (member.size == 0 ? "" : sentence("@size({}) ", {member.size}));
      printer << member_name(*type, at) << ": " << name(*member.type) << ",\n";
    }
    // WGSL has no empty struct.
    printer << (type->count == 0 ? "  unused: u32,\n}\n" : "}\n");
  }
}

}  // namespace spirv::wgsl
