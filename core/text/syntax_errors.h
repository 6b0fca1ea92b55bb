#pragma once

#include "text/integers.h"
#include "text/lexer.h"
#include "text/name_table.h"

// What the assembler says about a mistake. The assembler adds where it is.

namespace spirv {

struct SyntaxError {
  std::string_view code;
  std::string message;
};

/// `previous` is the instruction that ends earlier on the token's line, if there is one.
SyntaxError expected_instruction(const Token& token, const InstructionSpec* previous);
SyntaxError wrong_result(const InstructionSpec& instruction);
SyntaxError missing_operand(const InstructionSpec& instruction, const OperandSpec& operand);
/// `wanted` is a phrase such as "an id".
SyntaxError unexpected_token(const Token& token, std::string_view wanted);
SyntaxError unexpected_token(const Token& token, const OperandSpec& operand);
SyntaxError illegal_id(const Token& token);
SyntaxError unknown_enumerant(std::string_view word, OperandKind kind);
SyntaxError unknown_extended_instruction(std::string_view word, ExtSet set);
SyntaxError unknown_spec_opcode(std::string_view word);
SyntaxError untyped_literal(Op opcode);
SyntaxError bad_literal(std::string_view word, const NumberFormat& format, LiteralFault fault);
SyntaxError instruction_too_long(std::size_t word_count);
SyntaxError wrong_word_count(std::size_t word_count);

}  // namespace spirv
