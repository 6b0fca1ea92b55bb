#pragma once

#include "semantics/operation.h"
#include "validate/context.h"

namespace spirv::validate {

/// Counts an operation's operands as its row does: from the first after the result, and after the number of an extended
/// instruction or the opcode that an `OpSpecConstantOp` carries.
using Position = std::uint32_t;
/// Stands for the result type wherever a position is asked for.
inline constexpr Position the_result = none - 1;

/// The instruction that is being judged, seen through its row. Its complaints take the position of an operand, name it
/// as the specification does, and mark it.
class Subject {
 public:
  Subject(Context& context, Instruction instruction)
      : context_(context), instruction_(instruction), operation_(context.module(), instruction) {}

  Context& context() const { return context_; }
  Instruction instruction() const { return instruction_; }
  const AppliedOperation& operation() const { return operation_; }
  /// The opcode, or the one that an `OpSpecConstantOp` carries.
  Op opcode() const { return operation_.set() ? instruction_.opcode() : static_cast<Op>(operation_.number()); }
  /// "OpFAdd", or "Normalize" for an extended instruction.
  std::string_view name() const { return operation_.spec()->name; }

  Position size() const { return operation_.operands().size(); }
  /// An operand's id or literal, and 0 if it is left out.
  Word operator[](Position position) const {
    return position < size() ? instruction_.word(operation_.operands()[position]) : 0;
  }
  Type result() const { return context_.result_type(instruction_); }
  Type type(Position position) const { return position == the_result ? result() : context_.type_of((*this)[position]); }
  Instruction definition(Position position) const { return context_.definition((*this)[position]); }
  /// The value of an integer operand that no specialization can change.
  std::optional<std::uint64_t> value(Position position) const { return fixed((*this)[position]); }
  std::optional<std::uint64_t> fixed(Id constant) const { return context_.constants().fixed_integer(constant); }

  /// Where the first operand of a kind is, or `none`.
  Position find(OperandKind kind) const;
  /// Where the first parameter of one bit of the mask at `mask` is, or `none` if the bit is clear.
  template <typename Bit>
  Position parameter(Position mask, Bit bit) const {
    return parameter_of(mask, std::to_underlying(bit));
  }

  /// "The Coordinate operand %uv is a Boolean (%bool), where OpImageFetch needs {wanted}."
  Finding wrong_type(Position position, const char* wanted, Terms terms = {}) const;
  /// "The Dimension operand %d {complaint}."
  Finding complain(const Code& code, Position position, const char* complaint, Terms terms = {}) const;
  /// For what is wrong with no one operand: "OpImageRead {complaint}."
  Finding reject(const Code& code, const char* complaint, Terms terms = {}) const;

  /// These are true if all is well, and otherwise report.
  bool expect(bool holds, Position position, const char* wanted, Terms terms = {}) const {
    if (!holds) wrong_type(position, wanted, terms);
    return holds;
  }
  /// `whose` says where the type comes from: "the image's sampled type".
  bool expect_type(Position position, Type wanted, const char* whose, Terms terms = {}) const;
  bool expect_constant(Position position) const;
  /// That the operand is a 32-bit integer, or a 32-bit float.
  bool expect_int32(Position position) const;
  bool expect_float32(Position position) const;

 private:
  Position parameter_of(Position mask, Word bit) const;
  /// "second operand", "Coordinate operand", or for a parameter of a mask "Bias operand".
  std::string role(Position position) const;
  /// These report the start of a sentence, for the caller to end.
  Finding begin(const Code& code, Position position) const;
  Finding begin_wrong_type(Position position) const;

  Context& context_;
  Instruction instruction_;
  AppliedOperation operation_;
};

/// Whether a mask has any of the bits.
template <typename... Bit>
bool has_bit(Word mask, Bit... bits) {
  return (mask & (std::to_underlying(bits) | ...)) != 0;
}

inline bool is_int_of(Type type, Word width) { return type.is_int() && type.width() == width; }
inline bool is_unsigned_of(Type type, Word width) { return is_int_of(type, width) && !type.is_signed(); }
inline bool is_ieee_float_of(Type type, Word width) {
  return type.is_float() && type.width() == width && !type.format().encoding;
}
/// A 32-bit integer, or a 16-bit or 32-bit float.
inline bool is_word_or_half(Type type) {
  return is_int_of(type, 32) || is_ieee_float_of(type, 32) || is_ieee_float_of(type, 16);
}
/// Whether a count that is 0 where specialization decides it can be `wanted`.
inline bool may_count(std::uint64_t count, std::uint64_t wanted) {
  return count == wanted || count == 0 || wanted == 0;
}

}  // namespace spirv::validate
