#include "text/operand_writer.h"

#include <bit>

#include "text/floats.h"
#include "text/literals.h"

namespace spirv {

void OperandWriter::write_raw(std::span<const Word> words) {
  for (const Word& word : words) {
    out_.put(&word == words.data() ? "!" : " !");
    // A small number is likely an id or an enumerant, and a large one bits, text or a first word.
    if (word <= 0xffff) {
      out_.put_number(word);
      continue;
    }
    out_.put("0x");
    for (int shift = 28; shift >= 0; shift -= 4) out_.put("0123456789abcdef"[word >> shift & 15]);
  }
}

void OperandWriter::write_string(std::string_view text) {
  out_.put('"');
  for (const char character : text) {
    if (character == '"' || character == '\\') out_.put('\\');
    out_.put(character);
  }
  out_.put('"');
}

void OperandWriter::write_mask(OperandKind kind, Word mask) {
  if (mask == 0) out_.put(enumerant_name(kind, 0));
  for (Word rest = mask; rest != 0; rest &= rest - 1) {
    if (rest != mask) out_.put('|');
    out_.put(enumerant_name(kind, 1U << std::countr_zero(rest)));
  }
}

TokenKind OperandWriter::write_extended_instruction(Instruction instruction, const Operand& operand) {
  const Id import = instruction.word(operand.offset - 1);
  if (!is_known_before(module_.definition(import), instruction)) return TokenKind::Raw;
  const ExtSet set = module_.extended_set(import);
  // SPIRV-Tools has no names for DebugBreak's instructions.
  const InstructionSpec* spec = set == ExtSet::DebugBreak ? nullptr : find_instruction(set, instruction.word(operand));
  if (!spec) {
    out_.put_number(instruction.word(operand));
    return TokenKind::Number;
  }
  out_.put(spec->name);
  return TokenKind::Opcode;
}

TokenKind OperandWriter::write(Instruction instruction, const Operand& operand) {
  const Word word = instruction.word(operand);
  switch (operand.category) {
    case OperandCategory::Id:
    case OperandCategory::ResultType: write_id(word); return TokenKind::Id;
    case OperandCategory::Result: write_id(word); return TokenKind::Result;
    case OperandCategory::Integer: out_.put_number(word); return TokenKind::Number;
    case OperandCategory::Float: out_.put(float_text(word, single_format)); return TokenKind::Number;
    case OperandCategory::Enum: out_.put(enumerant_name(operand.kind, word)); return TokenKind::Enumerant;
    case OperandCategory::SpecOpcode: out_.put(opcode_name(static_cast<Op>(word)).substr(2)); return TokenKind::Opcode;
    case OperandCategory::Mask:
      if (word == 0 && !find_enumerant(operand.kind, 0)) break;
      write_mask(operand.kind, word);
      return TokenKind::Enumerant;
    case OperandCategory::TypedNumber:
      if (const std::optional<std::string> text = typed_number_text(module_, instruction, operand)) {
        out_.put(*text);
        return TokenKind::Number;
      }
      break;
    case OperandCategory::String:
      if (!is_plain_string(instruction, operand)) break;
      write_string(instruction.string_at(operand.offset));
      return TokenKind::String;
    case OperandCategory::ExtendedInstruction:
      if (const TokenKind kind = write_extended_instruction(instruction, operand); kind != TokenKind::Raw) return kind;
      break;
    case OperandCategory::Raw: break;
  }
  write_raw(instruction.words(operand));
  return TokenKind::Raw;
}

}  // namespace spirv
