#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "grammar/grammar.h"

namespace spirv {

using Word = std::uint32_t;
/// 0 is never an id, and stands for "no id".
using Id = std::uint32_t;
using InstructionIndex = std::uint32_t;

/// Stands for "no such thing" in every kind of index.
inline constexpr std::uint32_t none = UINT32_MAX;

/// The first way in which an instruction departs from the grammar. Words that cannot be read are `Raw` operands.
enum class Flaw : std::uint8_t {
  None,
  UnknownOpcode,
  UnknownEnumerant,
  UnknownInstructionSet,
  UnknownExtendedInstruction,
  TooFewOperands,
  TooManyOperands,
  UnterminatedString,
  /// A literal whose width depends on a type that is not an integer or a float.
  UntypedLiteral,
};

struct Operand {
  /// Counted from the instruction's first word.
  std::uint16_t offset;
  std::uint16_t word_count;
  OperandKind kind;
  OperandCategory category;

  /// True for the result type too, and false for the result.
  bool is_use() const { return category <= OperandCategory::ResultType; }
  bool is_id() const { return category <= OperandCategory::Result; }
};

/// A view of one instruction, cheap to copy. Reading past its end gives 0, so a malformed one is safe to examine.
/// The default one stands for a failed look-up: it is false, and reads as an `OpNop` with no words.
class Instruction {
 public:
  Instruction() = default;
  Instruction(InstructionIndex index, std::span<const Word> words, std::span<const Operand> operands,
              std::uint8_t result_word, Flaw flaw)
      : words_(words), operands_(operands), index_(index), result_word_(result_word), flaw_(flaw) {}

  explicit operator bool() const { return index_ != none; }
  InstructionIndex index() const { return index_; }
  Op opcode() const { return static_cast<Op>(word(0) & 0xffff); }
  Flaw flaw() const { return flaw_; }

  std::span<const Word> words() const { return words_; }
  Word word(std::size_t offset) const { return offset < words_.size() ? words_[offset] : 0; }
  Id result() const { return result_word_ != 0 ? word(result_word_) : 0; }
  Id type() const { return result_word_ == 2 ? word(1) : 0; }

  /// The words after the opcode, the result type and the result.
  std::span<const Word> arguments() const {
    return result_word_ < words_.size() ? words_.subspan(result_word_ + 1) : std::span<const Word>();
  }
  Word argument(std::size_t position) const { return word(result_word_ + 1 + position); }

  /// Every operand, the result type and the result included. Together they cover all words but the first.
  std::span<const Operand> operands() const { return operands_; }
  Word word(const Operand& operand) const { return words_[operand.offset]; }
  std::span<const Word> words(const Operand& operand) const {
    return words_.subspan(operand.offset, operand.word_count);
  }

  /// The literal string that starts at a word, up to its terminator or the end of the instruction.
  std::string_view string_at(std::size_t offset) const {
    if (offset >= words_.size()) return {};
    const std::string_view rest(reinterpret_cast<const char*>(&words_[offset]), (words_.size() - offset) * 4);
    return rest.substr(0, rest.find('\0'));
  }

  /// Calls `visit(id)` for each id that the instruction uses, its result type included.
  template <typename Visit>
  void for_each_use(Visit visit) const {
    for (const Operand& operand : operands_) {
      if (operand.is_use()) visit(word(operand));
    }
  }

 private:
  std::span<const Word> words_;
  std::span<const Operand> operands_;
  InstructionIndex index_ = none;
  std::uint8_t result_word_ = 0;
  Flaw flaw_ = Flaw::None;
};

}  // namespace spirv
