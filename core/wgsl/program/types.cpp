// Which WGSL type each SPIR-V type is, or why there is none. type_names.cpp spells them.
#include "wgsl/program/types.h"

#include "grammar/opcodes.h"
#include "module/types.h"

namespace spirv::wgsl {
namespace {

using Kind = Type::Kind;

/// Everything that walks a type recurses, and relies on this.
constexpr std::uint8_t deepest_type = 32;
/// Chromium's limits.
constexpr std::uint32_t most_elements = 65535;
constexpr std::uint32_t most_members = 16383;
constexpr std::uint64_t most_type_bytes = INT32_MAX;

Scalar scalar_declared_by(Instruction declaration) {
  if (declaration.opcode() == Op::TypeBool) return Scalar::Bool;
  const NumberFormat format = number_format(declaration);
  if (format.kind == NumberFormat::Kind::Float && !format.encoding && format.bits == 16) return Scalar::Half;
  if (format.bits != 32 || format.encoding) return Scalar::None;
  if (format.kind == NumberFormat::Kind::Float) return Scalar::Float;
  return format.kind == NumberFormat::Kind::Signed ? Scalar::Signed : Scalar::Unsigned;
}

std::string_view lack_of_number(Arena& arena, Instruction declaration) {
  const NumberFormat format = number_format(declaration);
  if (format.encoding)
    return arena.text("WGSL has no {} floats", {enumerant_name(OperandKind::FPEncoding, declaration.argument(1))});
  return arena.text("WGSL has no {}-bit {}",
                    {declaration.argument(0), declaration.opcode() == Op::TypeInt ? "integers" : "floats"});
}

void take_in(Type& whole, const Type& part) {
  whole.depth = std::max<std::uint8_t>(whole.depth, part.depth + 1);
  if (part.problem.empty() || (!whole.problem.empty() && !whole.suits_storage)) return;
  whole.problem = part.problem;
  whole.suits_storage = part.suits_storage;
}

void restrict_to_storage(Type& type, std::string_view problem) {
  if (!type.problem.empty()) return;
  type.problem = problem;
  type.suits_storage = true;
}

void forbid(Type& type, std::string_view problem) {
  type.problem = problem;
  type.suits_storage = false;
}

}  // namespace

bool is_same(const Type& first, const Type& second) {
  if (&first == &second) return true;
  if (first.kind != second.kind) return false;
  // A pointer that is declared forward has one object from before its pointee is known, and one from after.
  if (first.kind == Kind::Pointer) return first.declaration.index() == second.declaration.index();
  return first.kind == Kind::Array && first.count == second.count && is_same(*first.element, *second.element);
}

Types::Types(const Facts& facts, const Specialization& specialization, Arena& arena, Names& names, Options options)
    : module_(facts.module()),
      annotations_(facts.annotations()),
      arena_(arena),
      names_(names),
      options_(options),
      unknown_{.element = &unknown_, .problem = "its type is not declared before it is used", .name = "unknown"},
      by_instruction_(module_.globals().empty() ? 0 : module_.globals().back() + 1, &unknown_) {
  for (const InstructionIndex index : module_.globals()) {
    const Instruction global = module_[index];
    const bool is_forward = global.opcode() == Op::TypeForwardPointer;
    const InstructionIndex declared = is_forward ? module_.index_of(global.argument(0)) : index;
    if (declared >= by_instruction_.size() || declared < index || !is_type_declaration(module_.opcode(declared)))
      continue;
    by_instruction_[declared] = declare(module_[declared], specialization);
  }
}

const Type& Types::operator[](Id type) const {
  const InstructionIndex index = module_.index_of(type);
  return index < by_instruction_.size() ? *by_instruction_[index] : unknown_;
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

const Type* Types::declare_vector_or_matrix(Instruction declaration) {
  const Type& element = (*this)[declaration.argument(0)];
  const Word count = declaration.argument(1);
  const bool is_vector = declaration.opcode() == Op::TypeVector;
  if (count < 2 || count > 4 || !element.problem.empty()) return nullptr;
  if (is_vector) return element.kind == Kind::Scalar ? &numeric(element.scalar, count) : nullptr;
  const bool suits = element.kind == Kind::Vector && element.scalar >= Scalar::Float;
  return suits ? &numeric(element.scalar, element.count, count) : nullptr;
}

Type Types::array_type(Instruction declaration, const Specialization& specialization) const {
  Type type{.kind = Kind::Array, .element = &(*this)[declaration.argument(0)]};
  take_in(type, *type.element);
  if (declaration.opcode() == Op::TypeRuntimeArray) {
    restrict_to_storage(type, "WGSL has runtime arrays only at the end of a storage buffer");
    return type;
  }
  type.count = specialization.default_value(declaration.argument(1)).value_or(0);
  type.most_bytes = std::min(type.element->most_bytes, most_type_bytes + 1) * type.count;
  if (type.count == 0) forbid(type, "the length of its array is not a positive number that is known in advance");
  if (type.count > most_elements) restrict_to_storage(type, "outside storage, an array has at most 65,535 elements");
  return type;
}

Type Types::struct_type(Instruction declaration) {
  Type type{.kind = Kind::Struct, .element = &unknown_, .most_bytes = 16};
  type.count = declaration.arguments().size();
  type.members = arena_.make_several<Member>(type.count);
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const Type& member = (*this)[declaration.argument(at)];
    type.members[at].type = &member;
    take_in(type, member);
    type.most_bytes += std::min(member.most_bytes, most_type_bytes) + 12;
  }
  if (type.count > most_members) forbid(type, "a struct has at most 16,383 members");
  return type;
}

const Type* Types::declare(Instruction declaration, const Specialization& specialization) {
  Type type{.element = &unknown_};
  switch (declaration.opcode()) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat:
      if (const Scalar scalar = scalar_declared_by(declaration); scalar != Scalar::None) return &numeric(scalar);
      type.problem = lack_of_number(arena_, declaration);
      break;
    case Op::TypeVector:
    case Op::TypeMatrix:
      if (const Type* numeric = declare_vector_or_matrix(declaration)) return numeric;
      type.kind = declaration.opcode() == Op::TypeVector ? Kind::Vector : Kind::Matrix;
      type.count = declaration.argument(1);
      type.element = &(*this)[declaration.argument(0)];
      take_in(type, *type.element);
      if (type.problem.empty()) type.problem = "WGSL has no vector or matrix of this shape";
      type.suits_storage = false;
      break;
    case Op::TypeArray:
    case Op::TypeRuntimeArray: type = array_type(declaration, specialization); break;
    case Op::TypeStruct: type = struct_type(declaration); break;
    case Op::TypeVoid:
      type.kind = Kind::Void;
      type.problem = "it has no value";
      break;
    case Op::TypePointer:
      type.kind = Kind::Pointer;
      type.element = &(*this)[declaration.argument(1)];
      type.depth = type.element->depth + 1;
      type.problem = storage_class(declaration) == StorageClass::PhysicalStorageBuffer
                         ? "WGSL has no physical pointers"
                         : "WGSL cannot store, return, compare or choose between pointers";
      break;
    case Op::TypeImage:
    case Op::TypeSampler:
    case Op::TypeSampledImage:
      type.kind = Kind::Opaque;
      type.problem = "WGSL cannot put textures or samplers in an array, a struct or a variable, or choose between them";
      break;
    default: type.problem = arena_.text("WGSL has nothing like {}", {declaration.opcode()});
  }
  if (type.most_bytes > most_type_bytes) forbid(type, "its type is larger than 2 GiB");
  if (type.depth > deepest_type) type = {.element = &unknown_, .problem = "its type nests more than 32 deep"};
  type.declaration = declaration;
  return arena_.make(type);
}

}  // namespace spirv::wgsl
