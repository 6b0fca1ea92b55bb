#include "semantics/types.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv {
namespace {

TypeKind kind_declared_by(Op opcode) {
  switch (opcode) {
    case Op::TypeVoid: return TypeKind::Void;
    case Op::TypeBool: return TypeKind::Bool;
    case Op::TypeInt: return TypeKind::Int;
    case Op::TypeFloat: return TypeKind::Float;
    case Op::TypeVector:
    case Op::TypeVectorIdEXT: return TypeKind::Vector;
    case Op::TypeMatrix: return TypeKind::Matrix;
    case Op::TypeArray: return TypeKind::Array;
    case Op::TypeRuntimeArray: return TypeKind::RuntimeArray;
    case Op::TypeStruct: return TypeKind::Struct;
    case Op::TypePointer:
    case Op::TypeUntypedPointerKHR: return TypeKind::Pointer;
    case Op::TypeFunction: return TypeKind::Function;
    case Op::TypeImage: return TypeKind::Image;
    case Op::TypeSampler: return TypeKind::Sampler;
    case Op::TypeSampledImage: return TypeKind::SampledImage;
    case Op::TypeAccelerationStructureKHR: return TypeKind::AccelerationStructure;
    case Op::TypeRayQueryKHR: return TypeKind::RayQuery;
    case Op::TypeCooperativeMatrixKHR:
    case Op::TypeCooperativeMatrixNV: return TypeKind::CooperativeMatrix;
    case Op::TypeTensorARM: return TypeKind::Tensor;
    default: return TypeKind::Other;
  }
}

bool declares_type(const Module& module, Instruction instruction) {
  return instruction.type() == 0 && instruction.result() != 0 && is_type_declaration(instruction.opcode()) &&
         module.index_of(instruction.result()) == instruction.index();
}

/// Calls `visit` with the id of each member of a struct or parameter of a function.
template <typename Visit>
void for_each_member(const Module& module, Instruction declaration, Visit visit) {
  if (declaration.opcode() == Op::TypeFunction) {
    for (const Id parameter : as<ops::TypeFunction>(declaration).words_from(3)) visit(parameter);
  }
  if (declaration.opcode() != Op::TypeStruct) return;
  InstructionIndex index = declaration.index();
  do {
    for (const Id member : module[index++].arguments()) visit(member);
  } while (index < module.size() && module.opcode(index) == Op::TypeStructContinuedINTEL);
}

/// Every type but a pointer that is made from one other type has it as its first operand.
Id element_of(Instruction declaration) {
  const std::span<const Operand> operands = declaration.operands();
  const bool has_one = declaration.opcode() != Op::TypeStruct && operands.size() > 1 && operands[1].is_use();
  return has_one ? declaration.argument(0) : 0;
}

std::uint32_t plain_length(const Module& module, Id length) {
  const Instruction constant = module.definition(length);
  if (constant.opcode() != Op::Constant || module.definition(constant.type()).opcode() != Op::TypeInt) return 0;
  return constant.argument(1) != 0 ? UINT32_MAX : constant.argument(0);
}

template <typename KindOrTrait>
constexpr std::uint32_t bit(KindOrTrait wanted) {
  return 1U << std::to_underlying(wanted);
}

std::uint32_t traits_of(const Module& module, Type type) {
  const Word width = type.width();
  if (type.is_int())
    return width == 8 ? bit(Trait::Int8) : width == 16 ? bit(Trait::Int16) : width == 64 ? bit(Trait::Int64) : 0;
  if (type.is_float()) {
    if (width == 16) return bit(type.format().encoding ? Trait::BFloat16 : Trait::Float16);
    if (width < 8) return bit(Trait::Float4Or6);
    return width == 8 ? bit(Trait::Float8) : width == 64 ? bit(Trait::Float64) : 0;
  }
  if (type.is_pointer())
    return type.storage_class() == StorageClass::PhysicalStorageBuffer ? 0 : bit(Trait::LogicalPointer);
  if (type.is(TypeKind::Array))
    return module.definition(type.length_id()).opcode() == Op::Constant ? 0 : bit(Trait::SpecializedLength);
  return type.kind() >= TypeKind::Image && !type.is_composite() ? bit(Trait::Opaque) : 0;
}

template <typename KindOrTrait>
Type find_part(Type type, KindOrTrait wanted) {
  if (!type.contains(wanted)) return {};
  const auto has_it = [&](Type part) { return part.contains(wanted); };
  while (type.is_composite()) {
    const auto member = std::ranges::find_if(type.members(), has_it);
    const Type part = member != type.members().end() ? *member : type.element();
    if (!has_it(part)) break;
    type = part;
  }
  return type;
}

}  // namespace

Types::Types(const Module& module) : module_(module) {
  std::vector<InstructionIndex> declarations;
  declarations.reserve(64);
  std::size_t member_count = 0;
  for (const Instruction instruction : module) {
    if (!declares_type(module, instruction)) continue;
    declarations.push_back(instruction.index());
    ++member_count;
    for_each_member(module, instruction, [&](Id) { ++member_count; });
  }
  if (declarations.empty()) return;
  records_.reserve(declarations.size());
  all_.reserve(declarations.size());
  members_.reserve(member_count);
  by_instruction_.resize(declarations.back() + 1);
  declare_parts_first(declarations);
  for (TypeRecord& record : records_) {
    if (record.declaration.opcode() == Op::TypePointer)
      record.element = record_of(as<ops::TypePointer>(record.declaration).type());
  }
}

const TypeRecord* Types::record_of(Id type) const {
  return (*this)[type] ? &records_[(*this)[type].index()] : &unknown_type_record;
}

// A depth-first search. A part that leads back to a type that is still waiting is not declared in time, and so is
// unknown to it. A pointer does not wait for its pointee, which is how a struct may point to itself.
void Types::declare_parts_first(std::span<const InstructionIndex> declarations) {
  enum class State : std::uint8_t { NoType, New, Waiting, Declared };
  std::vector<State> states(by_instruction_.size(), State::NoType);
  for (const InstructionIndex index : declarations) states[index] = State::New;
  std::vector<InstructionIndex> stack(declarations.rbegin(), declarations.rend());
  const auto wait_for = [&](Id part) {
    const InstructionIndex index = module_.index_of(part);
    if (index < states.size() && states[index] == State::New) stack.push_back(index);
  };
  while (!stack.empty()) {
    const Instruction declaration = module_[stack.back()];
    State& state = states[declaration.index()];
    if (state == State::New) {
      state = State::Waiting;
      wait_for(element_of(declaration));
      for_each_member(module_, declaration, wait_for);
      continue;
    }
    if (std::exchange(state, State::Declared) == State::Waiting) declare(declaration);
    stack.pop_back();
  }
}

void Types::declare(Instruction declaration) {
  TypeRecord& record = records_.emplace_back(TypeRecord{.declaration = declaration,
                                                        .element = record_of(element_of(declaration)),
                                                        .scalar = &unknown_type_record,
                                                        .members = members_.data() + members_.size(),
                                                        .index = static_cast<std::uint32_t>(all_.size()),
                                                        .kind = kind_declared_by(declaration.opcode())});
  const Type type(record);
  for_each_member(module_, declaration, [&](Id member) {
    members_.push_back((*this)[member]);
    ++record.member_count;
  });
  if (type.is_scalar()) {
    const NumberFormat format = number_format(declaration);
    record.scalar = &record;
    record.count = 1;
    record.width = format.bits;
    record.is_signed = format.kind == NumberFormat::Kind::Signed;
  }
  record.contents = bit(record.kind) | traits_of(module_, type);
  if (type.is_composite()) add_parts(record);
  all_.push_back(by_instruction_[declaration.index()] = type);
}

void Types::add_parts(TypeRecord& record) {
  const Type type(record);
  const auto take_in = [&](const TypeRecord& part) {
    record.contents |= part.contents;
    record.depth = std::max(record.depth, part.depth + 1);
  };
  if (type.is_struct()) {
    record.count = record.member_count;
    record.depth = 1;
    for (const Type member : type.members()) take_in(*record_of(member.id()));
    return;
  }
  take_in(*record.element);
  if (type.is_array()) {
    members_.push_back(type.element().without_arrays());
  } else {
    record.scalar = record.element->scalar;
  }
  const bool has_literal_count = type.is_matrix() || type.opcode() == Op::TypeVector;
  record.count = has_literal_count ? as<ops::TypeVector>(record.declaration).component_count()
                                   : plain_length(module_, type.length_id());
}

std::vector<Id> Types::member_ids(Type type) const {
  std::vector<Id> ids;
  if (type.is_struct()) for_each_member(module_, type.declaration(), [&](Id member) { ids.push_back(member); });
  return ids;
}

Type Types::find_within(Type type, TypeKind wanted) { return find_part(type, wanted); }
Type Types::find_within(Type type, Trait wanted) { return find_part(type, wanted); }

}  // namespace spirv
