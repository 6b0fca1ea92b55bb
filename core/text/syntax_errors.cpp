#include "text/syntax_errors.h"

#include "module/sentence.h"
#include "text/spellings.h"

namespace spirv {
namespace {

/// A word of the text, cut to a length that suits a message.
Quoted shown(std::string_view word) { return {word.substr(0, 80)}; }

std::string did_you_mean(std::string_view spelling) {
  return spelling.empty() ? "" : sentence(" Did you mean {}?", {spelling});
}

std::string describe(const OperandSpec& operand) {
  switch (operand.category) {
    case OperandCategory::Id:
    case OperandCategory::Result: return "an id, such as %name";
    case OperandCategory::ResultType: return "the id of a type";
    case OperandCategory::String: return "a string in double quotes";
    case OperandCategory::ExtendedInstruction: return "the name of an extended instruction";
    case OperandCategory::SpecOpcode: return "an opcode without its Op, such as IAdd";
    case OperandCategory::Enum:
    case OperandCategory::Mask:
      return sentence("a name from {}, such as {}",
                      {kind_spec(operand.kind).name, kind_spec(operand.kind).enumerants.front().name});
    default: return "a number";
  }
}

std::string describe(const NumberFormat& format) {
  using enum NumberFormat::Kind;
  const char* kind = format.kind == Float ? "float" : format.kind == Signed ? "signed integer" : "unsigned integer";
  return sentence("{} of {} bits", {kind, format.bits});
}

}  // namespace

SyntaxError expected_instruction(const Token& token, const InstructionSpec* previous) {
  if (token.text.starts_with("...") || token.text.starts_with("\u2026")) {
    return {"syntax", "Part of the listing has been left out here. Load the whole module, or delete this line."};
  }
  if (previous && token.kind != Token::Kind::Opcode) {
    return {"extra-operand", sentence("{} takes no more operands, so {} is one too many. A comment starts with ;",
                                      {previous->name, shown(token.text)})};
  }
  const bool is_word =
      (token.kind == Token::Kind::Opcode || token.kind == Token::Kind::Other) && is_name_character(token.text[0]);
  if (!is_word) return unexpected_token(token, "an instruction, such as OpReturn or %void = OpTypeVoid");
  return {"unknown-opcode",
          sentence("{} is not an opcode.{}",
                   {shown(token.text), did_you_mean(nearest_spelling(opcode_spellings(), token.text))})};
}

SyntaxError wrong_result(const InstructionSpec& instruction) {
  if (instruction.result_word == 0) {
    return {"unexpected-result", sentence("{} has no result. Remove the id and the = before it.", {instruction.name})};
  }
  return {"missing-result", sentence("{} has a result. Write %name = {}.", {instruction.name, instruction.name})};
}

SyntaxError missing_operand(const InstructionSpec& instruction, const OperandSpec& operand) {
  const std::string role = *operand.name == '\0' ? "another operand" : sentence("its {} operand", {operand.name});
  return {"missing-operand", sentence("{} needs {}: {}.", {instruction.name, role, describe(operand)})};
}

SyntaxError unexpected_token(const Token& token, std::string_view wanted) {
  if (token.kind == Token::Kind::UnterminatedString) {
    return {"unterminated-string", "This string has no closing quote. A quote inside a string is written \\\"."};
  }
  if (token.kind == Token::Kind::End) return {"syntax", sentence("The text ends where it needs {}.", {wanted})};
  const bool is_curly_quote = token.text.starts_with("\u201c") || token.text.starts_with("\u201d");
  return {"syntax", sentence("Expected {}, but found {}.{}",
                             {wanted, shown(token.text), is_curly_quote ? " Make the curly quotes straight." : ""})};
}

SyntaxError unexpected_token(const Token& token, const OperandSpec& operand) {
  return unexpected_token(token, describe(operand));
}

SyntaxError illegal_id(const Token& token) {
  return {"illegal-id",
          sentence("{} is not an id. After the % come letters, digits and underscores.", {shown(token.text)})};
}

SyntaxError unknown_enumerant(std::string_view word, OperandKind kind) {
  const OperandKindSpec& spec = kind_spec(kind);
  std::string advice = did_you_mean(nearest_spelling(enumerant_spellings(kind), word));
  if (const LiteralBits number = parse_integer(word, word_format)) {
    const std::string_view name = enumerant_name(kind, *number);
    advice = name.empty() ? sentence(" Write !{} to give the number itself.", {word}) : did_you_mean(name);
  } else if (advice.empty()) {
    advice = sentence(" One that is: {}.", {spec.enumerants.front().name});
  }
  return {"unknown-enumerant", sentence("{} is not a known {}.{}", {shown(word), spec.name, advice})};
}

SyntaxError unknown_extended_instruction(std::string_view word, ExtSet set) {
  const NameTable& spellings = extended_spellings(set);
  return {"unknown-extended-instruction",
          spellings.size() == 0
              ? sentence("{} cannot be looked up, since the id before it is no earlier OpExtInstImport of a known set. "
                         "Import the set, or give the instruction's number.",
                         {shown(word)})
              : sentence("{} is not an instruction of the imported set.{}",
                         {shown(word), did_you_mean(nearest_spelling(spellings, word))})};
}

SyntaxError unknown_spec_opcode(std::string_view word) {
  const std::string_view nearest = nearest_spelling(opcode_spellings(), sentence("Op{}", {word}));
  const bool helps = !nearest.empty() && nearest.substr(2) != word;
  return {"unknown-opcode", sentence("{} is not an operation that OpSpecConstantOp can do.{}",
                                     {shown(word), did_you_mean(helps ? nearest.substr(2) : "")})};
}

SyntaxError untyped_literal(Op opcode) {
  return {"untyped-literal",
          opcode == Op::Switch
              ? "A case value takes its width from the selector, which must be an integer that is defined earlier."
              : "This number takes its width from the result type, which must be an OpTypeInt or OpTypeFloat that is "
                "defined earlier."};
}

SyntaxError bad_literal(std::string_view word, const NumberFormat& format, LiteralFault fault) {
  const bool is_float = format.kind == NumberFormat::Kind::Float;
  if (fault == LiteralFault::UnsupportedType) {
    return {"bad-literal",
            sentence("There is no notation for this {}. Give each word raw, such as !0x3f80.", {describe(format)})};
  }
  if (fault == LiteralFault::OutOfRange) {
    return {"bad-literal", sentence("{} is out of range for its type: {}.", {shown(word), describe(format)})};
  }
  return {"bad-literal", sentence("{} is not {}.", {shown(word), is_float ? "a float, such as 1.5, -2e3 or 0x1.8p+1"
                                                                          : "an integer, such as 42 or 0x2a"})};
}

SyntaxError instruction_too_long(std::size_t word_count) {
  return {"instruction-too-long",
          sentence("This instruction has {} words, and the limit is 65535. Split it.", {word_count})};
}

SyntaxError wrong_word_count(std::size_t word_count) {
  return {"wrong-word-count",
          sentence("The word count is {}, but it must be one more than the number of operands.", {word_count})};
}

}  // namespace spirv
