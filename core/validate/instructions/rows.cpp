#include "validate/instructions/rows.h"

#include <algorithm>
#include <bit>

namespace spirv::validate {
namespace {

using Wrapper = OperandRule::Wrapper;

int element_bit(Type scalar) {
  if (scalar.is_bool()) return OperandRule::Bool;
  if (scalar.is_int()) return scalar.is_signed() ? OperandRule::Signed : OperandRule::Unsigned;
  if (!scalar.is_float()) return 0;
  if (scalar.width() >= 32 || !scalar.format().encoding) return OperandRule::Ieee;
  return scalar.width() == 16 ? OperandRule::BFloat : OperandRule::SmallFloat;
}

int shape_bit(Type type) {
  switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Float: return OperandRule::Scalar;
    case TypeKind::Vector: return OperandRule::Vector;
    case TypeKind::Matrix: return OperandRule::Matrix;
    case TypeKind::CooperativeMatrix: return OperandRule::CooperativeMatrix;
    default: return 0;
  }
}

bool fits_wrapper(Type type, const OperandRule& rule) {
  switch (rule.wrapper) {
    case Wrapper::None: return true;
    case Wrapper::Array: return type.is(TypeKind::Array) && may_count(type.count(), rule.length);
    case Wrapper::Pair: return type.members().size() == 2 && type.members()[0] == type.members()[1];
    case Wrapper::Pointer: break;
  }
  if (!type.is_pointer() || rule.storage == 0) return type.is_pointer();
  const auto bit = std::ranges::find(rule_storage_classes, type.storage_class()) - rule_storage_classes;
  return (rule.storage >> bit & 1) != 0;
}

bool fits_counts(Type type, const OperandRule& rule) {
  if (type.is_matrix() && !may_count(type.columns(), rule.length)) return false;
  const Word count = type.is_matrix() ? type.rows() : type.is_vector() ? type.count() : 0;
  return rule.counts == 0 || (count == 0 && !type.is_vector()) || (count < 32 && (rule.counts >> count & 1) != 0);
}

/// A vector may hold pointers, which are no scalars.
Type innermost(Type type) { return type.scalar() ? type.scalar() : type.component(); }

/// Between two `OpTypeVectorIdEXT`, these take a length that is specialized for any other.
bool takes_any_length(Op opcode) {
  using enum Op;
  return (opcode >= ConvertFToU && opcode <= FConvert) ||
         std::ranges::contains(std::array{FNegate, FAdd, FSub, FMul, FDiv, FRem, FMod}, opcode);
}

bool have_one_count(Op opcode, Type left, Type right) {
  if (left.is(TypeKind::CooperativeMatrix) || right.is(TypeKind::CooperativeMatrix))
    return left.opcode() == right.opcode();
  if (!takes_any_length(opcode)) return left.count() == right.count();
  return (left.length_id() == 0) == (right.length_id() == 0) && may_count(left.count(), right.count());
}

/// The first of the relations that does not hold, or 0.
int broken_relation(Op opcode, Type type, Type other, int relations) {
  using enum OperandRule::Relation;
  if (type == other) return relations & OtherWidth;
  if (!type || !other) return 0;
  if (relations & SameType) return SameType;
  if ((relations & SameCount) && !have_one_count(opcode, type, other)) return SameCount;
  if ((relations & SameWidth) && type.width() != other.width()) return SameWidth;
  if ((relations & SameComponent) && innermost(type) != innermost(other)) return SameComponent;
  return type.width() == other.width() ? relations & OtherWidth : 0;
}

bool has_origin(Op opcode, OperandRule::Origin origin) {
  return origin == OperandRule::Origin::Constant ? is_constant(opcode) : is_variable(opcode);
}

/// Goes through one instruction's operands in order.
class RowWalk {
 public:
  RowWalk(const Subject& subject, Strictness strictness) : subject_(subject), strictness_(strictness) {}

  std::vector<Departure> departures() && {
    const AppliedOperation& operation = subject_.operation();
    if (subject_.instruction().type() != 0) visit_result(chosen(the_result, &operation.row().result));
    for (Position position = 0; position < subject_.size(); ++position) {
      const OperandRule* rule = operation.rule(position);
      if (!rule) break;
      visit_operand(position, chosen(position, rule));
    }
    blame_result_if_outvoted();
    return std::move(found_);
  }

 private:
  /// No rule relates to an operand past these.
  static constexpr Position remembered = 4;

  const OperandRule& chosen(Position position, const OperandRule* specified) {
    if (strictness_ == Strictness::Specified) return *specified;
    looser_ = tolerated_rule(subject_, position).value_or(*specified);
    return looser_;
  }

  /// SPV_EXT_bfloat16_arithmetic is newer than the grammar, and lets BFloat16 stand for an IEEE 754 float.
  bool fits_module(Type type, const OperandRule& rule) const {
    if (fits(type, rule)) return true;
    return (rule.elements & OperandRule::Ieee) != 0 &&
           subject_.context().has_extension("SPV_EXT_bfloat16_arithmetic") &&
           fits(type, rule.with(&OperandRule::elements, rule.elements | OperandRule::BFloat));
  }

  void visit_result(const OperandRule& rule) {
    const Type type = subject_.result();
    if (fits_module(type, rule)) {
      result_ = unwrapped(type, rule);
    } else {
      found_.push_back({the_result, Departure::Kind::Type, rule});
    }
  }

  void visit_operand(Position position, const OperandRule& rule) {
    using enum OperandRule::Role;
    if (rule.role == Value) return visit_value(position, rule);
    if ((rule.role == Type && !subject_.context().type(subject_[position])) ||
        (rule.role == Function && subject_.definition(position).opcode() != Op::Function)) {
      found_.push_back({position, Departure::Kind::KindOfId, rule});
    }
  }

  void visit_value(Position position, const OperandRule& rule) {
    const Type type = subject_.type(position);
    if (!fits_module(type, rule)) return found_.push_back({position, Departure::Kind::Type, rule});
    const Type inner = unwrapped(type, rule);
    if (rule.relations != 0) {
      const bool is_to_result = rule.other == OperandRule::result;
      related_to_result_ += is_to_result;
      if (const int broken = broken_relation(subject_.opcode(), inner, is_to_result ? result_ : operands_[rule.other],
                                             rule.relations)) {
        return found_.push_back({position, Departure::Kind::Relation, rule, static_cast<OperandRule::Relation>(broken),
                                 is_to_result ? the_result : rule.other});
      }
    }
    if (position < remembered) operands_[position] = inner;
    if (rule.origin != OperandRule::Origin::Any && !has_origin(subject_.definition(position).opcode(), rule.origin)) {
      found_.push_back({position, Departure::Kind::Origin, rule});
    }
  }

  /// Where several operands agree with each other and not with the result, that is one mistake, and the result's.
  void blame_result_if_outvoted() {
    if (found_.size() < 2 || found_.size() != related_to_result_) return;
    const Departure first = found_[0];
    const Type agreed = unwrapped(subject_.type(first.position), first.rule);
    for (const Departure& one : found_) {
      if (one.kind != Departure::Kind::Relation || one.other != the_result || one.relation != first.relation ||
          broken_relation(subject_.opcode(), unwrapped(subject_.type(one.position), one.rule), agreed, one.relation) !=
              0) {
        return;
      }
    }
    found_ = {
        {the_result, Departure::Kind::Relation, subject_.operation().row().result, first.relation, first.position}};
  }

  const Subject& subject_;
  Strictness strictness_;
  OperandRule looser_;
  /// Unwrapped, and unknown for one that is at fault.
  Type result_;
  Type operands_[remembered];
  std::size_t related_to_result_ = 0;
  std::vector<Departure> found_;
};

}  // namespace

Type unwrapped(Type type, const OperandRule& rule) {
  switch (rule.wrapper) {
    case Wrapper::None: return type;
    case Wrapper::Pointer: return type.pointee();
    default: return type.part(0);
  }
}

bool fits(Type type, const OperandRule& rule) {
  if (!fits_wrapper(type, rule)) return false;
  const Type inner = unwrapped(type, rule);
  // An untyped pointer may point to any data, but to nothing opaque.
  if (!inner) return !type.is_untyped_pointer() || rule.declared_by == Op::Nop || rule.declared_by == Op::TypeEvent;
  if (rule.declared_by != Op::Nop) return inner.opcode() == rule.declared_by;
  if (rule.shapes == 0) return true;
  if ((rule.shapes & shape_bit(inner)) == 0) return false;
  if (rule.elements != 0 && (rule.elements & element_bit(inner.scalar())) == 0) return false;
  if (rule.widths != 0 && !(std::has_single_bit(inner.width()) && (rule.widths & inner.width()) != 0)) return false;
  return fits_counts(inner, rule);
}

std::vector<Departure> departures_from_row(const Subject& subject, Strictness strictness) {
  return RowWalk(subject, strictness).departures();
}

}  // namespace spirv::validate
