#pragma once

#include <optional>

#include "module/module.h"

// Questions about types and constants. Each has an answer for any id, defined or not.

namespace spirv {

struct NumberFormat {
  enum class Kind : std::uint8_t { NotANumber, Unsigned, Signed, Float };
  Kind kind = Kind::NotANumber;
  std::uint32_t bits = 0;
  /// Of a float that is not IEEE 754.
  std::optional<FPEncoding> encoding;

  std::size_t word_count() const { return (std::uint64_t{bits} + 31) / 32; }
};

/// The format that a scalar type declares.
NumberFormat number_format(Instruction type);
/// The format of an instruction's `TypedNumber` operands.
NumberFormat literal_format(const Module& module, Instruction instruction);

/// The declaration of a value's type.
inline Instruction type_of(const Module& module, Id value) {
  return module.definition(module.definition(value).type());
}

inline bool is_pointer(Instruction type) {
  return type.opcode() == Op::TypePointer || type.opcode() == Op::TypeUntypedPointerKHR;
}

/// The type that a typed pointer points to, or the false instruction.
inline Instruction pointee(const Module& module, Instruction type) {
  return type.opcode() == Op::TypePointer ? module.definition(type.argument(1)) : Instruction();
}

/// Of a variable or of a pointer type.
inline StorageClass storage_class(Instruction instruction) { return StorageClass{instruction.argument(0)}; }

/// An image, a sampler or a sampled image, or a pointer straight to one.
bool is_opaque(const Module& module, Instruction type);

/// The type of a composite's member or element, or the false instruction. `index` matters only for a struct.
Instruction element_type(const Module& module, Instruction composite, std::uint64_t index);

/// The bits of an integer `OpConstant` or `OpConstantNull`. A specialization constant has none.
std::optional<std::uint64_t> integer_constant(const Module& module, Id id);

}  // namespace spirv
