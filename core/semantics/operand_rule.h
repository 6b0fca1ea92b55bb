#pragma once

#include <initializer_list>

#include "grammar/grammar.h"

namespace spirv {

/// What an operation does with the memory or the image that an operand stands for.
enum class Use : std::uint8_t {
  /// Nothing: at most it asks for a size or an address.
  None,
  Read,
  Written,
  ReadAndWritten,
  /// The result stands for the same thing, or a part of it.
  Forwarded,
  /// Another operand's memory receives the operand itself.
  Stored,
};

/// The storage classes that a rule can ask of a pointer. `OperandRule::storage` has a bit for each.
inline constexpr StorageClass rule_storage_classes[] = {
    StorageClass::UniformConstant,
    StorageClass::Input,
    StorageClass::Workgroup,
    StorageClass::CrossWorkgroup,
    StorageClass::Function,
    StorageClass::Generic,
    StorageClass::StorageBuffer,
    StorageClass::PhysicalStorageBuffer,
    StorageClass::CallableDataKHR,
    StorageClass::IncomingCallableDataKHR,
    StorageClass::RayPayloadKHR,
    StorageClass::IncomingRayPayloadKHR,
    StorageClass::HitObjectAttributeNV,
    StorageClass::HitObjectAttributeEXT,
    StorageClass::TaskPayloadWorkgroupEXT,
    StorageClass::CodeSectionINTEL,
};

/// What an operation asks of one operand or of its result, and what it does with it. A set that is empty allows
/// anything. The methods each give a narrower rule, so that a row can say `floats.bits(32).vector(3)`.
struct OperandRule {
  enum class Role : std::uint8_t { Value, Scope, Semantics, Type, Function, Label, Literal };
  enum Element : std::uint8_t { Bool = 1, Signed = 2, Unsigned = 4, Ieee = 8, BFloat = 16, SmallFloat = 32 };
  enum Shape : std::uint8_t { Scalar = 1, Vector = 2, Matrix = 4, CooperativeMatrix = 8 };
  /// What stands around the type that the other fields describe. A pair is a struct of two members of one type.
  enum class Wrapper : std::uint8_t { None, Pointer, Array, Pair };
  /// How the type has to agree with that of `other`. Both are taken without their wrappers.
  enum Relation : std::uint8_t { SameType = 1, SameCount = 2, SameWidth = 4, SameComponent = 8, OtherWidth = 16 };
  /// The kind of instruction that has to define the operand.
  enum class Origin : std::uint8_t { Any, Constant, Variable };
  /// The value of `other` that means the result.
  static constexpr std::uint8_t result = 0xff;

  /// Bit n allows a vector of n components, or a matrix of n rows.
  std::uint32_t counts = 0;
  /// The opcode that declares the type, for one that is not made of numbers or Booleans.
  Op declared_by = Op::Nop;
  std::uint16_t storage = 0;
  Role role = Role::Value;
  std::uint8_t elements = 0;
  std::uint8_t shapes = 0;
  /// Widths are powers of two, so they are their own bits: `16 | 32`.
  std::uint8_t widths = 0;
  Wrapper wrapper = Wrapper::None;
  /// An array's elements or a matrix's columns; 0 for any number.
  std::uint8_t length = 0;
  std::uint8_t relations = 0;
  /// The position of an operand, not counting the result and its type.
  std::uint8_t other = result;
  Origin origin = Origin::Any;
  Use use = Use::None;

  template <typename Field, typename Value>
  constexpr OperandRule with(Field OperandRule::* field, Value value) const {
    OperandRule changed = *this;
    changed.*field = static_cast<Field>(value);
    return changed;
  }
  constexpr OperandRule shaped(int allowed) const { return with(&OperandRule::shapes, allowed); }
  constexpr OperandRule scalar() const { return shaped(Scalar); }
  constexpr OperandRule vector() const { return shaped(Vector); }
  constexpr OperandRule vector(int count) const { return vector().sized({count}); }
  constexpr OperandRule matrix() const { return shaped(Matrix); }
  constexpr OperandRule matrix(int columns, int rows) const {
    return matrix().sized({rows}).with(&OperandRule::length, columns);
  }
  constexpr OperandRule or_cooperative() const { return shaped(shapes | CooperativeMatrix); }
  constexpr OperandRule sized(std::initializer_list<int> allowed) const {
    std::uint32_t mask = 0;
    for (const int count : allowed) mask |= 1U << count;
    return with(&OperandRule::counts, mask);
  }
  constexpr OperandRule bits(int allowed) const { return with(&OperandRule::widths, allowed); }
  constexpr OperandRule like(int position, int how) const {
    return with(&OperandRule::other, position).with(&OperandRule::relations, how);
  }

  constexpr OperandRule pointer(std::initializer_list<StorageClass> allowed = {}) const {
    int mask = 0;
    for (const StorageClass wanted : allowed) {
      int bit = 0;
      while (rule_storage_classes[bit] != wanted) ++bit;
      mask |= 1 << bit;
    }
    return with(&OperandRule::wrapper, Wrapper::Pointer).with(&OperandRule::storage, mask);
  }
  constexpr OperandRule array(int count = 0) const {
    return with(&OperandRule::wrapper, Wrapper::Array).with(&OperandRule::length, count);
  }
  constexpr OperandRule pair() const { return with(&OperandRule::wrapper, Wrapper::Pair); }

  constexpr OperandRule constant() const { return with(&OperandRule::origin, Origin::Constant); }
  constexpr OperandRule variable() const { return with(&OperandRule::origin, Origin::Variable); }

  constexpr OperandRule read() const { return with(&OperandRule::use, Use::Read); }
  constexpr OperandRule written() const { return with(&OperandRule::use, Use::Written); }
  constexpr OperandRule updated() const { return with(&OperandRule::use, Use::ReadAndWritten); }
  constexpr OperandRule forwarded() const { return with(&OperandRule::use, Use::Forwarded); }
  constexpr OperandRule stored() const { return with(&OperandRule::use, Use::Stored); }
};

}  // namespace spirv
