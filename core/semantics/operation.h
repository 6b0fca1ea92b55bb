#pragma once

#include <optional>

#include "module/module.h"
#include "semantics/operand_rule.h"

// This is the way into the table of operations, which says of every opcode what it takes, what it gives and what it
// does. The rows are in semantics/operations.

namespace spirv {

/// What limits moving or dropping an instruction, from least to most.
enum class Effect : std::uint8_t {
  /// It computes nothing: it declares, describes, or says where control goes.
  Structural,
  /// Its result depends on its operands alone.
  Pure,
  /// It reads memory that something else may write.
  Reads,
  /// Its result depends on which invocations run it together: derivatives, implicit levels of detail, subgroups.
  Convergent,
  /// It writes, calls, synchronises or is not known, so it runs even if its result is unused.
  Writes,
};

/// The family of an operation.
enum class Topic : std::uint8_t {
  Declarations,
  Flow,
  Memory,
  Atomics,
  Barriers,
  Arithmetic,
  Bits,
  Comparisons,
  Conversions,
  Composites,
  Derivatives,
  Images,
  Groups,
  Primitives,
  Rays,
  Cooperative,
  Tensors,
  Kernels,
  Miscellany,
  Extended,
  /// Nothing is known of its operands, so it may read and write whatever they lead to.
  NotModelled,
};

/// An opcode, or the number of an instruction within an extended set.
struct OperationNumber {
  constexpr OperationNumber(Op opcode) : value(std::to_underlying(opcode)) {}
  constexpr OperationNumber(GlslOp number) : value(std::to_underlying(number)) {}
  constexpr OperationNumber(OpenClOp number) : value(std::to_underlying(number)) {}
  constexpr OperationNumber(AmdTrinaryOp number) : value(std::to_underlying(number)) {}

  std::uint16_t value;
};

/// A row of the table, which operations that differ only in what they compute share.
struct Operation {
  Topic topic;
  std::initializer_list<OperationNumber> numbers;
  Effect effect;
  OperandRule result;
  /// One for each operand that the grammar lists after the result, up to the last that the row has a word on.
  std::initializer_list<OperandRule> operands;

  bool is_modelled() const { return topic != Topic::NotModelled; }
};

/// These give null for a number that the grammar does not assign, and for a set that has no rows.
const Operation* find_operation(Op opcode);
const Operation* find_operation(ExtSet set, std::uint32_t number);

/// One instruction seen through its row. An extended instruction has the row of its number within its set, and an
/// `OpSpecConstantOp` that of the opcode that it carries.
class AppliedOperation {
 public:
  AppliedOperation(const Module& module, Instruction instruction);

  /// A row that is not modelled stands in for one that does not exist.
  const Operation& row() const { return *row_; }
  /// The operands that the row's rules count: those after the result, and after such a number or opcode.
  std::span<const Operand> operands() const { return operands_; }
  /// The rule for one of those, or null if the row has none, as for the parameters of a mask.
  const OperandRule* rule(std::size_t position) const {
    if (position < row_->operands.size()) return row_->operands.begin() + position;
    return repeats_last_rule() ? row_->operands.end() - 1 : nullptr;
  }
  /// The set of an extended instruction, and its number there; for any other, nothing and the opcode.
  std::optional<ExtSet> set() const { return set_; }
  std::uint32_t number() const { return number_; }
  /// The grammar's entry, or null.
  const InstructionSpec* spec() const;
  /// The grammar's name for one of `operands()`, or an empty one.
  const char* operand_name(std::size_t position) const;

 private:
  OperandSpecs operand_specs() const;
  bool repeats_last_rule() const;

  const Operation* row_;
  std::span<const Operand> operands_;
  /// Nothing for an instruction of the core, whose number is its opcode.
  std::optional<ExtSet> set_;
  std::uint32_t number_;
};

}  // namespace spirv
