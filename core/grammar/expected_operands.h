#pragma once

#include <array>
#include <bit>

#include "grammar/grammar.h"

namespace spirv {

/// The operands that an instruction may still have. Reading words and reading text both follow it.
class ExpectedOperands {
 public:
  explicit ExpectedOperands(OperandSpecs operands) : current_(run_of(operands)) {}

  /// The next operand, or null if no more may follow.
  const OperandSpec* next() {
    if (!resume()) return nullptr;
    const OperandSpec* spec = current_.next;
    if (spec->quantifier == Quantifier::RepeatedPair) {
      push({spec + 1, 1});
    } else if (spec->quantifier != Quantifier::Repeated) {
      ++current_.next;
    }
    return spec;
  }

  /// The operand that has to come next, or null if the instruction may end here.
  const OperandSpec* required() {
    return resume() && current_.next->quantifier == Quantifier::One ? current_.next : nullptr;
  }

  /// For an extended instruction or `OpSpecConstantOp`, whose remaining operands depend on one just read.
  void replace(OperandSpecs operands) {
    current_ = run_of(operands);
    depth_ = 0;
  }

  /// Expects the parameters of an enumerant just read. False if the grammar does not assign the value.
  bool follow_enumerant(OperandKind kind, std::uint32_t value) {
    const Enumerant* enumerant = find_enumerant(kind, value);
    if (enumerant) push(enumerant->parameters);
    return enumerant != nullptr;
  }

  /// Likewise for each bit of a mask. The lowest bit's parameters come first.
  bool follow_mask(OperandKind kind, std::uint32_t mask) {
    for (; mask != 0; mask -= std::bit_floor(mask)) {
      if (!follow_enumerant(kind, std::bit_floor(mask))) return false;
    }
    return true;
  }

 private:
  struct Run {
    const OperandSpec* next;
    const OperandSpec* end;
  };

  static Run run_of(OperandSpecs operands) { return {operands.data(), operands.data() + operands.size()}; }

  void push(OperandSpecs operands) {
    if (operands.empty()) return;
    suspended_[depth_++] = current_;
    current_ = run_of(operands);
  }

  bool resume() {
    while (current_.next == current_.end) {
      if (depth_ == 0) return false;
      current_ = suspended_[--depth_];
    }
    return true;
  }

  Run current_;
  /// Room for every bit of a mask inside every bit of another, which is deeper than the grammar goes.
  std::array<Run, 72> suspended_;
  std::size_t depth_ = 0;
};

}  // namespace spirv
