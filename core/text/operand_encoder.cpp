#include "text/operand_encoder.h"

#include <cstring>

#include "module/sentence.h"
#include "text/floats.h"
#include "text/spellings.h"

namespace spirv {

bool OperandEncoder::fail(const Token& token, SyntaxError error) {
  error_ = lexer_.error_at(token, error.code, std::move(error.message));
  return false;
}

SymbolIndex OperandEncoder::refuse_id(const Token& token) {
  fail(token, illegal_id(token));
  return none;
}

SymbolIndex OperandEncoder::encode_id(const Token& token) {
  last_id_ = symbols_.intern(token);
  if (last_id_ == none) return refuse_id(token);
  if (first_id_ == none) first_id_ = last_id_;
  // A decimal id is its own word, which saves a look at its symbol.
  const bool is_named = token.number == none && symbols_[last_id_].is_named;
  if (is_named) named_words_.push_back(words_.size());
  words_.push_back(is_named ? last_id_ : token.number != none ? token.number : symbols_[last_id_].id);
  return last_id_;
}

void OperandEncoder::fill_in_named_ids() {
  for (const std::uint32_t offset : named_words_) words_[offset] = symbols_[words_[offset]].id;
}

bool OperandEncoder::encode_number(std::string_view text, const NumberFormat& format) {
  const bool is_float = format.kind == NumberFormat::Kind::Float;
  const LiteralBits bits = is_float ? parse_float(text, format) : parse_integer(text, format);
  if (!bits) return fail(lexer_.token(), bad_literal(text, format, bits.error()));
  words_.push_back(*bits);
  if (format.bits > 32) words_.push_back(*bits >> 32);
  return true;
}

bool OperandEncoder::encode_typed_number() {
  SymbolIndex type = first_id_;
  if (opcode_ == Op::Switch) type = symbols_[type].type;
  NumberFormat format;
  if (type != none && symbols_[type].definition != none) {
    format = number_format(Instruction(InstructionRecord::at(&words_[symbols_[type].definition])));
  }
  if (format.kind == NumberFormat::Kind::NotANumber) return fail(lexer_.token(), untyped_literal(opcode_));
  return encode_number(lexer_.token().text, format);
}

void OperandEncoder::encode_string() {
  const std::string value = lexer_.string_value();
  const std::size_t start = words_.size();
  words_.resize(start + value.size() / 4 + 1);
  std::memcpy(&words_[start], value.data(), value.size());
}

bool OperandEncoder::encode_enumerants(const OperandSpec& operand, ExpectedOperands& expected) {
  const bool is_mask = operand.category == OperandCategory::Mask;
  const NameTable& spellings = enumerant_spellings(operand.kind);
  Word value = 0;
  std::string_view rest = lexer_.token().text;
  for (std::size_t bar = 0; bar != std::string_view::npos; rest.remove_prefix(bar + 1)) {
    bar = is_mask ? rest.find('|') : std::string_view::npos;
    const std::string_view name = rest.substr(0, bar);
    const std::optional<Word> bits = look_up(spellings, name);
    if (!bits) return fail({.text = name, .line = lexer_.token().line}, unknown_enumerant(name, operand.kind));
    value |= *bits;
  }
  words_.push_back(value);
  if (is_mask) {
    expected.follow_mask(operand.kind, value);
  } else {
    expected.follow_enumerant(operand.kind, value);
  }
  return true;
}

bool OperandEncoder::encode_extended_instruction(ExpectedOperands& expected) {
  const Token& token = lexer_.token();
  set_ = symbols_[last_id_].set;
  std::optional<Word> number = look_up(extended_spellings(set_), token.text);
  if (number) {
    expected.replace(find_instruction(set_, *number)->operands);
  } else if (const LiteralBits given = parse_integer(token.text, word_format)) {
    number = *given;
    expected.replace(any_ids());
  } else {
    return fail(token, unknown_extended_instruction(token.text, set_));
  }
  words_.push_back(*number);
  return true;
}

bool OperandEncoder::encode_spec_opcode(ExpectedOperands& expected) {
  const Token& token = lexer_.token();
  const std::optional<Word> opcode = look_up(opcode_spellings(), sentence("Op{}", {token.text}));
  const InstructionSpec* spec = opcode ? find_instruction(static_cast<Op>(*opcode)) : nullptr;
  if (!spec || spec->result_word != 2) return fail(token, unknown_spec_opcode(token.text));
  words_.push_back(*opcode);
  expected.replace(spec->operands.subspan(2));
  return true;
}

bool OperandEncoder::encode(const OperandSpec& operand, ExpectedOperands& expected) {
  const Token& token = lexer_.token();
  if (operand.category <= OperandCategory::Result && token.kind == Token::Kind::Id) return encode_id(token) != none;
  return encode_literal(operand, expected);
}

bool OperandEncoder::encode_literal(const OperandSpec& operand, ExpectedOperands& expected) {
  const Token& token = lexer_.token();
  const Token::Kind wanted = operand.category == OperandCategory::String ? Token::Kind::String : Token::Kind::Other;
  if (operand.category <= OperandCategory::Result || token.kind != wanted) {
    return fail(token, unexpected_token(token, operand));
  }
  switch (operand.category) {
    case OperandCategory::String: encode_string(); return true;
    case OperandCategory::Float: return encode_number(token.text, single_format);
    case OperandCategory::TypedNumber: return encode_typed_number();
    case OperandCategory::Enum:
    case OperandCategory::Mask: return encode_enumerants(operand, expected);
    case OperandCategory::ExtendedInstruction: return encode_extended_instruction(expected);
    case OperandCategory::SpecOpcode: return encode_spec_opcode(expected);
    default: return encode_number(token.text, word_format);
  }
}

bool OperandEncoder::encode_freely() {
  const Token& token = lexer_.token();
  switch (token.kind) {
    case Token::Kind::Id: return encode_id(token) != none;
    case Token::Kind::String: encode_string(); return true;
    case Token::Kind::RawWord: return encode_number(token.text.substr(1), word_format);
    default: break;
  }
  if (token.text.find_first_of("+-.0123456789") != 0) {
    return fail(token, unexpected_token(token, "a number, a string or an id after a raw word"));
  }
  if (token.text.contains('.')) return encode_number(token.text, single_format);
  return encode_number(token.text, token.text[0] == '-' ? NumberFormat{NumberFormat::Kind::Signed, 32} : word_format);
}

}  // namespace spirv
