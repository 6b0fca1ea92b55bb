#pragma once

#include <algorithm>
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

/// Where an instruction's words and operands are, and what is asked of it most often.
struct InstructionRecord {
  const Word* words = nullptr;
  const Operand* operands = nullptr;
  InstructionIndex index = none;
  /// Counted over the whole module.
  std::uint32_t block = none;
  Id result = 0;
  Id type = 0;
  std::uint16_t word_count = 0;
  std::uint16_t operand_count = 0;
  Op opcode = Op::Nop;
  std::uint8_t result_word = 0;
  Flaw flaw = Flaw::None;

  /// Of the whole instruction that starts at `words`, with no operands and in no block.
  static InstructionRecord at(const Word* words, InstructionIndex index = 0) {
    const auto word_count = static_cast<std::uint16_t>(*words >> 16);
    const auto opcode = static_cast<Op>(*words & 0xffff);
    const InstructionSpec* spec = find_instruction(opcode);
    const std::uint8_t result_word = spec ? spec->result_word : 0;
    return {.words = words,
            .index = index,
            .result = result_word != 0 && result_word < word_count ? words[result_word] : 0,
            .type = result_word == 2 && word_count > 1 ? words[1] : 0,
            .word_count = word_count,
            .opcode = opcode,
            .result_word = result_word};
  }
};

/// A view of one instruction. It is one pointer, since WebAssembly passes anything larger through memory. Reading past
/// its end gives 0, so a malformed one is safe to examine. The default one stands for a failed look-up: it is false,
/// and reads as an `OpNop` with no words.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(const InstructionRecord& record) : record_(&record) {}

  explicit operator bool() const { return index() != none; }
  InstructionIndex index() const { return record_->index; }
  Op opcode() const { return record_->opcode; }
  Flaw flaw() const { return record_->flaw; }

  std::span<const Word> words() const { return {record_->words, record_->word_count}; }
  Word word(std::size_t offset) const { return offset < record_->word_count ? record_->words[offset] : 0; }
  Id result() const { return record_->result; }
  Id type() const { return record_->type; }

  /// The words after the opcode, the result type and the result.
  std::span<const Word> arguments() const {
    return words().subspan(std::min<std::size_t>(record_->result_word + 1, record_->word_count));
  }
  Word argument(std::size_t position) const { return word(record_->result_word + 1 + position); }

  /// Every operand, the result type and the result included. Together they cover all words but the first.
  std::span<const Operand> operands() const { return {record_->operands, record_->operand_count}; }
  Word word(const Operand& operand) const { return words()[operand.offset]; }
  std::span<const Word> words(const Operand& operand) const {
    return words().subspan(operand.offset, operand.word_count);
  }

  /// The literal string that starts at a word, up to its terminator or the end of the instruction.
  std::string_view string_at(std::size_t offset) const {
    if (offset >= words().size()) return {};
    const std::string_view rest(reinterpret_cast<const char*>(&words()[offset]), (words().size() - offset) * 4);
    return rest.substr(0, rest.find('\0'));
  }

  /// Calls `visit(id)` for each id that the instruction uses, its result type included.
  template <typename Visit>
  void for_each_use(Visit visit) const {
    for (const Operand& operand : operands()) {
      if (operand.is_use()) visit(word(operand));
    }
  }

 private:
  static constexpr InstructionRecord missing{};
  const InstructionRecord* record_ = &missing;
};

/// Of an `OpVariable` or an `OpUntypedVariableKHR`.
inline StorageClass storage_class(Instruction variable) { return StorageClass{variable.argument(0)}; }

}  // namespace spirv
