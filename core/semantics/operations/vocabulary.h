#pragma once

#include "semantics/operations/tables.h"

// These are the words in which the rows are written. A plural, such as `floats`, is a scalar or a vector.

namespace spirv::rows {

using enum Effect;
using enum Topic;
using enum OperandRule::Relation;
using enum OperandRule::Shape;
using Role = OperandRule::Role;

inline constexpr int result = OperandRule::result;

constexpr OperandRule made_of(int elements) {
  return {.elements = static_cast<std::uint8_t>(elements), .shapes = Scalar | Vector};
}
constexpr OperandRule declared_by(Op opcode) { return {.declared_by = opcode}; }

/// Any value. Where a row says no more of one, its rule is too particular for a table, and validation has it.
inline constexpr OperandRule any{};
inline constexpr OperandRule no_result{};
inline constexpr OperandRule literal{.role = Role::Literal};
inline constexpr OperandRule type_id{.role = Role::Type};
inline constexpr OperandRule function_id{.role = Role::Function};
inline constexpr OperandRule label_id{.role = Role::Label};
inline constexpr OperandRule scope{.role = Role::Scope};
inline constexpr OperandRule semantics{.role = Role::Semantics};

inline constexpr OperandRule bools = made_of(OperandRule::Bool);
inline constexpr OperandRule uints = made_of(OperandRule::Unsigned);
inline constexpr OperandRule ints = made_of(OperandRule::Signed | OperandRule::Unsigned);
/// Most operations take IEEE 754 floats alone. `any_floats` has BFloat16 and the 8-bit encodings too.
inline constexpr OperandRule floats = made_of(OperandRule::Ieee);
inline constexpr OperandRule any_floats = made_of(OperandRule::Ieee | OperandRule::BFloat | OperandRule::SmallFloat);
inline constexpr OperandRule numbers = made_of(ints.elements | any_floats.elements);
inline constexpr OperandRule plain_numbers = made_of(ints.elements | floats.elements);
inline constexpr OperandRule numbers_or_bools = made_of(numbers.elements | bools.elements);

inline constexpr OperandRule boolean = bools.scalar();
inline constexpr OperandRule integer = ints.scalar();
inline constexpr OperandRule int32 = integer.bits(32);
inline constexpr OperandRule uint32 = uints.scalar().bits(32);
inline constexpr OperandRule float32 = floats.scalar().bits(32);
inline constexpr OperandRule vec3 = float32.vector(3);
inline constexpr OperandRule size_type = integer.bits(32 | 64);

inline constexpr OperandRule pointer = any.pointer();
inline constexpr OperandRule nothing = declared_by(Op::TypeVoid);
inline constexpr OperandRule structure = declared_by(Op::TypeStruct);
inline constexpr OperandRule image = declared_by(Op::TypeImage);
inline constexpr OperandRule sampler = declared_by(Op::TypeSampler);
inline constexpr OperandRule sampled_image = declared_by(Op::TypeSampledImage);
inline constexpr OperandRule acceleration_structure = declared_by(Op::TypeAccelerationStructureKHR);
inline constexpr OperandRule ray_query = declared_by(Op::TypeRayQueryKHR).pointer();
inline constexpr OperandRule ray_payload =
    pointer.pointer({StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR}).variable().updated();

constexpr OperandRule same_as(int position) { return any.like(position, SameType); }
constexpr OperandRule component_of(int position) { return any.scalar().like(position, SameComponent); }
/// The result's type.
inline constexpr OperandRule same = same_as(result);
/// Integers of the result's count and width, signed or not.
inline constexpr OperandRule matching_ints = ints.like(result, SameCount | SameWidth);

}  // namespace spirv::rows
