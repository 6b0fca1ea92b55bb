#include "text/assembler.h"

#include "text/operand_encoder.h"
#include "text/spellings.h"
#include "text/version.h"

namespace spirv {
namespace {

/// The generator word of `spirv-as`, whose words these are.
constexpr Word assembler_generator = 7 << 16;
constexpr std::size_t most_words = 0xffff;

/// Reads statements. A method that gives false has left an error with the encoder.
class Assembler {
 public:
  explicit Assembler(std::string_view text) : lexer_(text), symbols_(text.size()), encoder_(lexer_, symbols_, words_) {
    words_.reserve(header_words + text.size() / 8);
    words_.resize(header_words);
  }

  Result<Assembly> run() && {
    while (token().kind != Token::Kind::End) {
      lines_.add(token().line, words_.size());
      if (!statement()) return std::unexpected(std::move(encoder_.error()));
    }
    NameTable names = symbols_.number_the_names();
    encoder_.fill_in_named_ids();
    words_[0] = magic_number;
    words_[2] = assembler_generator;
    words_[3] = symbols_.bound();
    const std::optional<Word> version = stated_version(lexer_.preamble());
    words_[1] = version ? *version : implied_version(*Module::read(words_));
    return Assembly{*Module::read(std::move(words_)), std::move(names), std::move(lines_)};
  }

 private:
  const Token& token() const { return lexer_.token(); }

  /// `spirv-as` would take a raw word as an operand wherever it stands. After a blank line it is not meant as one, and
  /// nothing else could set the tail of a broken module apart from its last instruction.
  bool is_at_operand() const {
    const Token::Kind kind = token().kind;
    if (kind == Token::Kind::RawWord) return token().line_breaks < 2;
    return kind != Token::Kind::End && kind != Token::Kind::Result && kind != Token::Kind::Opcode;
  }

  bool statement() {
    if (token().kind == Token::Kind::RawWord) return free_operands();
    const InstructionSpec* previous = token().line_breaks == 0 ? instruction_ : nullptr;
    const bool has_result = token().kind == Token::Kind::Result;
    if (has_result) {
      result_ = token();
      previous = nullptr;
      lexer_.advance();
    }
    const std::optional<Word> opcode = look_up(opcode_spellings(), token().text);
    if (!opcode && !has_result && token().text == "OpUnknown") return unknown_instruction();
    if (!opcode) return encoder_.fail(token(), expected_instruction(token(), previous));
    instruction_ = find_instruction(static_cast<Op>(*opcode));
    if (has_result != (instruction_->result_word != 0)) {
      return encoder_.fail(has_result ? result_ : token(), wrong_result(*instruction_));
    }
    return instruction();
  }

  bool instruction() {
    const Token head = token();
    const auto opcode = static_cast<Op>(instruction_->opcode);
    const std::size_t start = words_.size();
    words_.push_back(0);
    encoder_.begin(opcode);
    lexer_.advance();
    if (!operands(head, start)) return false;
    const std::size_t count = words_.size() - start;
    if (count > most_words) return encoder_.fail(head, instruction_too_long(count));
    words_[start] = count << 16 | instruction_->opcode;
    if (instruction_->result_word != 0) define_result(opcode, start);
    return true;
  }

  bool operands(const Token& head, std::size_t start) {
    ExpectedOperands expected(instruction_->operands);
    while (true) {
      if (words_.size() - start == instruction_->result_word) {
        expected.next();
        if (!result()) return false;
      }
      if (!is_at_operand()) break;
      const bool may_end_here = token().line_breaks > 0 && !expected.required();
      const OperandSpec* operand = expected.next();
      // Newer revisions of a non-semantic set add operands.
      if (!operand && is_non_semantic(encoder_.set())) operand = any_ids().data();
      if (!operand) return true;
      if (token().kind == Token::Kind::RawWord) return raw_operands(start);
      if (!encoder_.encode(*operand, expected)) {
        if (may_end_here && !is_meant_as(*operand)) encoder_.fail(token(), expected_instruction(token(), nullptr));
        return false;
      }
      lexer_.advance();
    }
    const OperandSpec* missing = expected.required();
    return !missing || encoder_.fail(head, missing_operand(*instruction_, *missing));
  }

  /// Whether a wrong token at the start of a line is more like this operand than like another instruction.
  bool is_meant_as(const OperandSpec& operand) const {
    const std::string_view first_name = token().text.substr(0, token().text.find('|'));
    return token().kind != Token::Kind::Other ||
           !nearest_spelling(enumerant_spellings(operand.kind), first_name).empty();
  }

  bool result() {
    result_symbol_ = encoder_.encode_id(result_);
    return result_symbol_ != none;
  }

  /// The rest of an instruction, from a raw word on.
  bool raw_operands(std::size_t start) {
    if (!encoder_.encode_freely()) return false;
    lexer_.advance();
    if (words_.size() - start == instruction_->result_word && !result()) return false;
    return !is_at_operand() || free_operands();
  }

  bool free_operands() {
    do {
      if (!encoder_.encode_freely()) return false;
      lexer_.advance();
    } while (is_at_operand());
    return true;
  }

  void define_result(Op opcode, std::size_t start) {
    Symbol& symbol = symbols_[result_symbol_];
    if (symbol.definition != none) return;
    symbol.definition = start;
    if (instruction_->result_word == 2) symbol.type = encoder_.first_id();
    if (opcode == Op::ExtInstImport) {
      symbol.set = extended_set_named(Instruction(InstructionRecord::at(&words_[start])).string_at(2));
    }
  }

  /// `OpUnknown(opcode, word count)`, then that many operands less one.
  bool unknown_instruction() {
    constexpr std::string_view shape = "OpUnknown(opcode, word count), with two numbers below 65536";
    const Token head = token();
    Word first_word = 0;
    for (const std::string_view mark : {"(", ",", ")"}) {
      lexer_.advance();
      if (token().text != mark) return encoder_.fail(token(), unexpected_token(token(), shape));
      lexer_.advance();
      if (mark == ")") break;
      const LiteralBits half = parse_integer(token().text, {NumberFormat::Kind::Unsigned, 16});
      if (!half) return encoder_.fail(token(), unexpected_token(token(), shape));
      first_word = first_word >> 16 | *half << 16;
    }
    words_.push_back(first_word);
    Word count = 1;
    for (; count < first_word >> 16 && is_at_operand(); ++count, lexer_.advance()) {
      if (!encoder_.encode_freely()) return false;
    }
    instruction_ = nullptr;
    return count == first_word >> 16 || encoder_.fail(head, wrong_word_count(first_word >> 16));
  }

  Lexer lexer_;
  Symbols symbols_;
  std::vector<Word> words_;
  OperandEncoder encoder_;
  LineMap lines_;
  /// The instruction being read, or else the last one.
  const InstructionSpec* instruction_ = nullptr;
  Token result_;
  SymbolIndex result_symbol_ = none;
};

}  // namespace

Result<Assembly> assemble(std::string_view text) { return Assembler(text).run(); }

}  // namespace spirv
