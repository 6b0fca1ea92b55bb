#pragma once

#include "module/annotations.h"
#include "semantics/constant.h"
#include "semantics/types.h"

namespace spirv {

/// The value that a host gives the specialization constants with one `SpecId`. A boolean is true unless it is 0.
struct SpecializedValue {
  Word spec_id;
  double number;
};

/// The values of a module's constants under one specialization, `OpSpecConstantOp` included. Scalars are read straight
/// from the module, and the rest are worked out together when the first is asked for.
class Constants {
 public:
  /// Every specialization constant has its default.
  explicit Constants(const Types& types) : types_(types) {}
  Constants(const Types& types, const Annotations& annotations, std::span<const SpecializedValue> specialization);
  Constants(const Constants&) = delete;

  const Types& types() const { return types_; }

  /// Unknown for an id that is no constant, for `OpUndef`, for one that is malformed, and for an operation whose result
  /// is undefined, such as a division by zero.
  Constant value(Id id) const;
  /// The same, but unknown too where another specialization could give another value.
  Constant fixed(Id id) const { return is_specializable(id) ? Constant() : value(id); }
  /// A scalar that is written out and is no specialization constant. It computes nothing.
  Constant plain_scalar(Id id) const;
  /// What a scalar or null constant spells out. The instruction may be one that the module does not have yet.
  Constant scalar(Instruction constant) const;
  /// Whether one of the `OpSpecConstant` instructions defines it.
  bool is_specializable(Id id) const;

  /// The bits of a scalar integer, with zeros above its width.
  std::optional<std::uint64_t> integer(Id id) const { return integer_of(value(id)); }
  std::optional<std::uint64_t> fixed_integer(Id id) const { return integer_of(plain_scalar(id)); }
  /// What an index of an access chain picks. SPIR-V reads it as signed whatever its type, so a negative one has none.
  std::optional<std::uint64_t> fixed_index(Id id) const;
  /// The type that one index of an access chain leads to. Only a struct needs the index to be known.
  Type part_picked(Type whole, Id index) const {
    return whole.part(whole.is_struct() ? fixed_index(index).value_or(UINT64_MAX) : 0);
  }
  /// `Type::count`, also where a specialization constant gives it. Nothing for a runtime array or a negative length.
  std::optional<std::uint64_t> count(Type type) const;

 private:
  static std::optional<std::uint64_t> integer_of(const Constant& constant) {
    return constant.is_scalar() && constant.type().is_int() ? std::optional(constant.bits()) : std::nullopt;
  }
  Constant composite(Instruction constant) const;
  Constant operation(Instruction constant) const;
  void compute_all() const;

  const Types& types_;
  /// By instruction, up to the last global. Empty until it is needed.
  mutable std::vector<Constant> computed_;
  mutable ConstantPool pool_;
  /// The constants that the specialization sets, in module order.
  std::vector<std::pair<InstructionIndex, Constant>> specialized_;
};

}  // namespace spirv
