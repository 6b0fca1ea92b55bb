#pragma once

#include "semantics/constant.h"

// This computes what the pure operations give for known operands. It has all that `OpSpecConstantOp` allows on values,
// and the comparisons of floats. Floats are rounded to nearest, with ties to even.

namespace spirv {

/// An operation with the values of its id operands, and its literal operands, each in order.
struct Computation {
  Op opcode;
  Type result;
  std::span<const Constant> operands;
  std::span<const Word> literals;

  Constant operand(std::size_t position) const { return position < operands.size() ? operands[position] : Constant(); }
};

/// The result is unknown if SPIR-V leaves it undefined, if an operand that matters is unknown or has the wrong type, or
/// if the operation is not one of those above. The parts of a new composite go into `pool`.
Constant evaluate(const Computation& computation, ConstantPool& pool);

/// One component of an operation that treats each alike. `right` is ignored by an operation with one operand.
Constant evaluate_scalar(Op opcode, Type result, const Constant& left, const Constant& right);

}  // namespace spirv
