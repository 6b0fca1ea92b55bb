#pragma once

#include "grammar/expected_operands.h"
#include "text/symbols.h"
#include "text/syntax_errors.h"

namespace spirv {

/// Turns operand tokens into words, which it appends to a module's. A method that gives false has set `error`.
class OperandEncoder {
 public:
  OperandEncoder(const Lexer& lexer, Symbols& symbols, std::vector<Word>& words)
      : lexer_(lexer), symbols_(symbols), words_(words) {}

  /// Starts on the operands of another instruction.
  void begin(Op opcode) {
    opcode_ = opcode;
    first_id_ = none;
    set_ = ExtSet::Unknown;
  }
  /// The first id that the instruction names: its result type, or the selector of a switch.
  SymbolIndex first_id() const { return first_id_; }
  /// The set of an extended instruction; `Unknown` for any other.
  ExtSet set() const { return set_; }

  /// Encodes the lexer's token as the grammar expects it, and tells `expected` what follows from its value.
  bool encode(const OperandSpec& operand, ExpectedOperands& expected);
  /// Encodes the lexer's token by its look alone: after a raw word, the grammar no longer says what comes.
  bool encode_freely();
  /// Gives the id's symbol, or `none` after an error.
  SymbolIndex encode_id(const Token& token);
  /// Call once the symbols have their ids.
  void fill_in_named_ids();

  [[gnu::noinline]] bool fail(const Token& token, SyntaxError error);
  Error& error() { return error_; }

 private:
  // Most operands are ids. What is rare is kept out of their way, so that they need no stack frame.
  [[gnu::noinline]] SymbolIndex refuse_id(const Token& token);
  [[gnu::noinline]] bool encode_literal(const OperandSpec& operand, ExpectedOperands& expected);
  bool encode_number(std::string_view text, const NumberFormat& format);
  bool encode_typed_number();
  void encode_string();
  bool encode_enumerants(const OperandSpec& operand, ExpectedOperands& expected);
  bool encode_extended_instruction(ExpectedOperands& expected);
  bool encode_spec_opcode(ExpectedOperands& expected);

  const Lexer& lexer_;
  Symbols& symbols_;
  std::vector<Word>& words_;
  /// The words that hold a named id's symbol in place of its number.
  std::vector<std::uint32_t> named_words_;
  Op opcode_ = Op::Nop;
  ExtSet set_ = ExtSet::Unknown;
  SymbolIndex first_id_ = none;
  SymbolIndex last_id_ = none;
  Error error_;
};

}  // namespace spirv
