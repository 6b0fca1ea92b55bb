#pragma once

#include "module/text_buffer.h"
#include "text/id_names.h"

namespace spirv {

enum class TokenKind : std::uint8_t { Result, Id, Opcode, Enumerant, Number, String, Raw, Punctuation };

/// Spells operands as `spirv-dis` does. What it could not read, or would not assemble back, is written as raw words.
class OperandWriter {
 public:
  OperandWriter(const Module& module, const IdNames& names, TextBuffer& out)
      : module_(module), names_(names), out_(out) {}

  void write_id(Id id) {
    const std::string_view name = names_.name(id);
    out_.put('%');
    if (name.empty()) {
      out_.put_number(id);
    } else {
      out_.put(name);
    }
  }
  TokenKind write(Instruction instruction, const Operand& operand);
  void write_raw(std::span<const Word> words);

 private:
  void write_string(std::string_view text);
  void write_mask(OperandKind kind, Word mask);
  TokenKind write_extended_instruction(Instruction instruction, const Operand& operand);

  const Module& module_;
  const IdNames& names_;
  TextBuffer& out_;
};

}  // namespace spirv
