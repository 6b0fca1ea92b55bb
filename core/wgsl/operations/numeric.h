#pragma once

#include <array>

#include "wgsl/operations/operation.h"

namespace spirv::wgsl {

/// The operands of an operation on numbers. Integers have the signedness that the opcode asks for, and WGSL will not
/// evaluate the operation early unless that is safe.
class Numeric {
 public:
  /// Operands from `first_amount` on are shifts or bit counts, which are unsigned whatever the others are.
  Numeric(Body& body, const Operation& operation, std::size_t first_amount = most_operands);

  Expression operator[](std::size_t position) const { return operands_[position]; }
  Expressions all() const { return std::span(operands_).first(count_); }
  /// Of the first operand, as it is read.
  const Type& type() const { return *type_; }

  /// WGSL checks some operands by themselves if it knows them early. This hides one unless it is in the range.
  void keep_within(std::size_t position, double least, double greatest);
  /// Likewise for two that have to be in order.
  void keep_ordered(std::size_t low, std::size_t high, bool may_be_equal);
  void hide(std::size_t position) { operands_[position] = body_.at_run_time(operands_[position]); }

  /// A value computed from the operands, as a value of the result type.
  Expression result(Expression computed) const;
  /// The result of the rule's built-in function or helper.
  Expression call() const;

 private:
  static constexpr std::size_t most_operands = 4;

  Scalar read_as(std::size_t position) const;

  Body& body_;
  const Operation& operation_;
  std::size_t count_;
  std::size_t first_amount_;
  Scalar sign_;
  const Type* type_;
  std::array<Expression, most_operands> operands_;
};

/// The translator for a built-in function or a helper that takes the operands as they come.
Outcome call_function(Body& body, const Operation& operation);

/// Rounds a result to 16 bits where it is held in `f32`.
Expression rounded(Body& body, const Type& type, Expression value);

}  // namespace spirv::wgsl
