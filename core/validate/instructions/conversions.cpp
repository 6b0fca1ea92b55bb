// These are the rules for conversions that the table of operations cannot state.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

constexpr Position converted = 0;

/// `pointer` and `address` are the operand and the result, in either order.
void check_address_conversion(const Subject& subject, Position pointer, Position address) {
  const Context& context = subject.context();
  const bool is_gather = context.has(Capability::MaskedGatherScatterINTEL) && subject.result().is_vector();
  const Type pointer_type = is_gather ? subject.type(pointer).component() : subject.type(pointer);
  if (!subject.expect(pointer_type.is_pointer(), pointer, is_gather ? "a vector of pointers" : "a pointer")) return;
  if (is_gather ? !subject.expect(subject.type(converted).is_vector() &&
                                      subject.type(converted).count() == subject.result().count(),
                                  converted, "as many components as the result type")
                : !subject.expect(subject.type(address).is_int(), address, "one integer")) {
    return;
  }
  if (context.addressing_model() == AddressingModel::Logical) {
    subject.reject(code::unusable_instruction, "needs physical addresses, and the module's addressing model is Logical")
        .mark_word(pointer == the_result ? 1 : 3);
  } else if (context.addressing_model() == AddressingModel::PhysicalStorageBuffer64) {
    subject.expect(pointer_type.storage_class() == StorageClass::PhysicalStorageBuffer, pointer,
                   "a pointer into PhysicalStorageBuffer storage, since no other has an address");
    if (context.is_vulkan() && subject.type(address).width() != 64) {
      subject.wrong_type(address, "a 64-bit address in Vulkan").standalone("PhysicalStorageBuffer64", 4710);
    }
  }
}

/// The side of a bit cast that is no pointer, where the other is one.
void check_bits_of_pointer(const Subject& subject, Position bits) {
  const Context& context = subject.context();
  const Type type = subject.type(bits);
  const bool takes_halves = context.is_at_least(5) || context.has_extension("SPV_KHR_physical_storage_buffer");
  subject.expect(type.is_int() || (takes_halves && type.is_vector() && is_int_of(type.element(), 32)), bits,
                 takes_halves ? "a pointer, an integer or a vector of 32-bit integers for a pointer"
                              : "a pointer or an integer for a pointer before SPIR-V 1.5");
}

void check_bitcast(const Subject& subject) {
  for (const Position position : {the_result, converted}) {
    const Type type = subject.type(position);
    if (!subject.expect(type.is_pointer() || (type.scalar().is_number() && !type.is_matrix()), position,
                        "a pointer, a number or a vector of numbers")) {
      return;
    }
  }
  const Type from = subject.type(converted);
  const Type to = subject.result();
  if (from.is(TypeKind::CooperativeMatrix) || to.is(TypeKind::CooperativeMatrix)) {
    if (!subject.expect(from.opcode() == to.opcode(), converted, "a cooperative matrix on both sides or on neither"))
      return;
    check_shaped_like_result(subject, converted);
  }
  if (!subject.context().has(Capability::LongVectorEXT) &&
      !subject.expect((from.length_id() == 0) == (to.length_id() == 0), converted,
                      "a cooperative vector on both sides or on neither")) {
    return;
  }
  if (from.is_pointer() != to.is_pointer())
    return check_bits_of_pointer(subject, from.is_pointer() ? the_result : converted);
  const auto total_bits = [](Type type) { return std::uint64_t{type.width()} * (type.is_vector() ? type.count() : 1); };
  if (from.is_pointer() || total_bits(from) == total_bits(to)) return;
  subject.wrong_type(converted, "the {} bits of the result type, which is {}", {total_bits(to), Described{to.id()}})
      .as_warning(to.is(TypeKind::CooperativeMatrix));
}

void check_bit_extraction(const Subject& subject) {
  const Type to = subject.result();
  const Type from = subject.type(converted);
  subject.expect(from.width() > to.width(), converted, "components wider than the result's {} bits", {to.width()});
  if (!subject.context().is_vulkan()) return;
  if (!to.contains(Trait::Float4Or6))
    subject.wrong_type(the_result, "4-bit or 6-bit floats in Vulkan").standalone("Result", 12468);
  if (!from.scalar().is_int()) subject.wrong_type(converted, "integers in Vulkan").standalone("Base", 12469);
}

/// Vulkan converts a microscaling float only to another kind of float.
void check_microscaling(const Subject& subject) {
  const bool is_between_floats = subject.opcode() == Op::FConvert;
  for (const Position position : {the_result, converted}) {
    if (!is_microscaling(subject.type(position)) || (is_between_floats && position == converted)) continue;
    subject.wrong_type(position, "no microscaling float in Vulkan")
        .standalone(is_between_floats ? "OpFConvert" : "OpConvertFToU", is_between_floats ? 12466 : 12465);
  }
}

void check_handle(const Subject& subject) {
  const Type type = subject.type(converted);
  subject.expect(type.is_vector() ? type.count() == 2 && type.width() == 32 : type.width() == 64, converted,
                 "a 64-bit unsigned integer, or a vector of its two halves");
}

}  // namespace

void check_conversion(const Subject& subject) {
  constexpr Position named_storage = 1;
  const Type to = subject.result();
  switch (subject.opcode()) {
    using enum Op;
    case Bitcast: return check_bitcast(subject);
    case BitcastExtractEXT: return check_bit_extraction(subject);
    case ConvertPtrToU: return check_address_conversion(subject, converted, the_result);
    case ConvertUToPtr: return check_address_conversion(subject, the_result, converted);
    case ConvertUToAccelerationStructureKHR: return check_handle(subject);
    case GenericCastToPtrExplicit:
      subject.expect(to.storage_class() == StorageClass{subject[named_storage]}, the_result,
                     "a pointer into the {} storage that it names", {StorageClass{subject[named_storage]}});
      [[fallthrough]];
    case PtrCastToGeneric:
    case GenericCastToPtr:
      subject.expect(subject.type(converted).is_untyped_pointer() == to.is_untyped_pointer(), converted,
                     "a typed pointer on both sides or on neither");
      return;
    case FConvert:
      subject.expect(subject.type(converted).scalar() != to.scalar(), converted,
                     "floats of another type than the result's");
      break;
    default: break;
  }
  if (subject.context().is_vulkan() && subject.opcode() <= Op::FConvert) check_microscaling(subject);
  if (to.is(TypeKind::CooperativeMatrix)) check_shaped_like_result(subject, converted);
}

}  // namespace spirv::validate
