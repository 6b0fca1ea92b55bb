// Which WGSL type each SPIR-V type is, or why there is none. type_names.cpp spells them.
#include "wgsl/program/types.h"

#include "module/named_operands.h"

namespace spirv::wgsl {
namespace {

using Kind = Type::Kind;

/// Everything that walks a type recurses, and relies on this.
constexpr std::uint8_t deepest_type = 32;
/// Chromium's limits.
constexpr std::uint32_t most_elements = 65535;
constexpr std::uint32_t most_members = 16383;
constexpr std::uint64_t most_type_bytes = INT32_MAX;

bool can_widen_integers(const spirv::Types& types) {
  bool has_narrow = false;
  for (const spirv::Type type : types.all()) {
    const spirv::Type held = type.is_pointer() ? type.pointee() : type;
    if (!held.contains(spirv::Trait::Int8) && !held.contains(spirv::Trait::Int16)) continue;
    const StorageClass space = type.storage_class();
    const bool is_inner =
        space == StorageClass::Function || space == StorageClass::Private || space == StorageClass::Workgroup;
    if (type.is_pointer() && !is_inner) return false;
    has_narrow = true;
  }
  return has_narrow;
}

Scalar scalar_for(spirv::Type source, bool widens_integers) {
  if (source.is_bool()) return Scalar::Bool;
  if (source.contains(spirv::Trait::Float16)) return Scalar::Half;
  const bool is_widened = widens_integers && source.is_int() && (source.width() == 8 || source.width() == 16);
  if ((source.width() != 32 && !is_widened) || source.format().encoding) return Scalar::None;
  if (source.is_float()) return Scalar::Float;
  return source.is_signed() ? Scalar::Signed : Scalar::Unsigned;
}

Reason lack_of_number(spirv::Type source) {
  if (const std::optional<FPEncoding> encoding = source.format().encoding)
    return Reason(why::float_encoding, {enumerant_name(OperandKind::FPEncoding, std::to_underlying(*encoding))});
  return Reason(source.is_int() ? why::integer_width : why::float_width, {source.width()});
}

void take_in(Type& whole, const Type& part) {
  whole.depth = std::max<std::uint8_t>(whole.depth, part.depth + 1);
  if (!part.problem || (whole.problem && !whole.suits_storage)) return;
  whole.problem = part.problem;
  whole.suits_storage = part.suits_storage;
}

void restrict_to_storage(Type& type, const ReasonCode& problem) {
  if (type.problem) return;
  type.problem = problem;
  type.suits_storage = true;
}

void forbid(Type& type, const ReasonCode& problem) {
  type.problem = problem;
  type.suits_storage = false;
}

}  // namespace

bool is_same(const Type& first, const Type& second) {
  if (&first == &second) return true;
  if (first.kind != second.kind) return false;
  // A pointer that is declared forward has one object from before its pointee is known, and one from after.
  if (first.kind == Kind::Pointer) return first.source == second.source;
  return first.kind == Kind::Array && first.count == second.count && is_same(*first.element, *second.element);
}

// In module order, so that a part which is declared too late is unknown, and no walk can go round a forward pointer.
Types::Types(const Facts& facts, const Constants& constants, const GivenNames& given, Arena& arena, Names& names,
             Options options)
    : sources_(facts.types()),
      constants_(constants),
      annotations_(facts.annotations()),
      given_(given),
      arena_(arena),
      names_(names),
      options_(options),
      unknown_{.element = &unknown_, .problem = why::late_type, .name = "unknown"},
      by_source_(sources_.all().size(), &unknown_),
      widens_integers_(can_widen_integers(sources_)) {
  const Module& module = facts.module();
  for (const InstructionIndex index : module.globals()) {
    const Instruction global = module[index];
    const spirv::Type source = global.opcode() == Op::TypeForwardPointer
                                   ? sources_[as<ops::TypeForwardPointer>(global).pointer_type()]
                                   : sources_.declared_by(global);
    if (source && source.declaration().index() >= index) by_source_[source.index()] = declare(source);
  }
}

const Type& Types::numeric(Scalar scalar, std::uint32_t rows, std::uint32_t columns) {
  if (scalar == Scalar::None || rows - 1 >= 4 || columns - 1 >= 4) return unknown_;
  const Type*& known = numeric_[std::to_underlying(scalar)][rows - 1][columns - 1];
  if (known) return *known;
  Type type{.kind = Kind::Scalar, .scalar = scalar, .count = 1, .element = &unknown_, .most_bytes = 4};
  if (rows > 1) {
    type.kind = columns > 1 ? Kind::Matrix : Kind::Vector;
    type.count = columns > 1 ? columns : rows;
    type.element = &numeric(scalar, columns > 1 ? rows : 1);
    type.most_bytes = 16 * columns;
  }
  known = arena_.make(type);
  return *known;
}

const Type* Types::declare_vector_or_matrix(spirv::Type source) {
  const Type& element = (*this)[source.element()];
  const Word count = source.count();
  if (count < 2 || count > 4 || element.problem) return nullptr;
  if (source.is_vector()) return element.kind == Kind::Scalar ? &numeric(element.scalar, count) : nullptr;
  const bool suits = element.kind == Kind::Vector && element.scalar >= Scalar::Float;
  return suits ? &numeric(element.scalar, element.count, count) : nullptr;
}

Type Types::array_type(spirv::Type source) const {
  Type type{.kind = Kind::Array, .element = &(*this)[source.element()]};
  take_in(type, *type.element);
  if (source.is(TypeKind::RuntimeArray)) {
    restrict_to_storage(type, why::runtime_array);
    return type;
  }
  type.count = std::min<std::uint64_t>(constants_.count(source).value_or(0), UINT32_MAX);
  type.most_bytes = std::min(type.element->most_bytes, most_type_bytes + 1) * type.count;
  if (type.count == 0) forbid(type, why::array_length);
  if (type.count > most_elements) restrict_to_storage(type, why::long_array);
  return type;
}

Type Types::struct_type(spirv::Type source) {
  Type type{.kind = Kind::Struct, .element = &unknown_, .most_bytes = 16};
  type.count = source.count();
  type.members = arena_.make_several<Member>(type.count);
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const Type& member = (*this)[source.part(at)];
    type.members[at].type = &member;
    take_in(type, member);
    type.most_bytes += std::min(member.most_bytes, most_type_bytes) + 12;
  }
  if (type.count > most_members) forbid(type, why::long_struct);
  return type;
}

const Type* Types::declare(spirv::Type source) {
  Type type{.element = &unknown_};
  switch (source.opcode()) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat:
      if (const Scalar scalar = scalar_for(source, widens_integers_); scalar != Scalar::None) return &numeric(scalar);
      type.problem = lack_of_number(source);
      break;
    case Op::TypeVector:
    case Op::TypeMatrix:
      if (const Type* numeric = declare_vector_or_matrix(source)) return numeric;
      type.kind = source.is_vector() ? Kind::Vector : Kind::Matrix;
      type.count = source.count();
      type.element = &(*this)[source.element()];
      take_in(type, *type.element);
      if (!type.problem) type.problem = why::vector_shape;
      type.suits_storage = false;
      break;
    case Op::TypeArray:
    case Op::TypeRuntimeArray: type = array_type(source); break;
    case Op::TypeStruct: type = struct_type(source); break;
    case Op::TypeVoid:
      type.kind = Kind::Void;
      type.problem = why::no_value;
      break;
    case Op::TypePointer:
      type.kind = Kind::Pointer;
      type.element = &(*this)[source.pointee()];
      type.depth = type.element->depth + 1;
      type.problem =
          source.storage_class() == StorageClass::PhysicalStorageBuffer ? why::physical_pointer : why::pointer_as_value;
      break;
    case Op::TypeImage:
    case Op::TypeSampler:
    case Op::TypeSampledImage:
      type.kind = Kind::Opaque;
      type.problem = why::texture_as_value;
      break;
    default: type.problem = Reason(why::nothing_like, {source.opcode()});
  }
  if (type.most_bytes > most_type_bytes) forbid(type, why::large_type);
  if (type.depth > deepest_type) type = {.element = &unknown_, .problem = why::deep_type};
  type.source = source;
  return arena_.make(type);
}

}  // namespace spirv::wgsl
