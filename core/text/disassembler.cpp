#include "text/disassembler.h"

#include <algorithm>

#include "module/sentence.h"
#include "text/operand_writer.h"

namespace spirv {
namespace {

constexpr std::size_t opcode_column = 15;
constexpr std::size_t longest_text = 500'000'000;

class Disassembler {
 public:
  Disassembler(const Module& module, const IdNames& names)
      : module_(module), names_(names), out_(14 * module.words().size() + 200), writer_(module, names, out_) {}

  Result<std::string> run() && {
    const Header header = module_.header();
    out_.put(sentence("; SPIR-V\n; Version: {}\n; Generator: {}\n; Bound: {}\n; Schema: {}\n",
                      {version_text(header.version), generator_text(header.generator), header.bound, header.schema}));
    for (const Instruction instruction : module_) {
      if (instruction.flaw() != Flaw::None && has_wrong_length(instruction)) {
        write_unknown(instruction);
      } else {
        write(instruction);
      }
      out_.put('\n');
      if (is_too_long()) {
        return std::unexpected(
            Error{"too-large", "With its names, this module's text is over 500 MB. Print it with raw ids."});
      }
    }
    write_tail();
    return std::move(out_).take();
  }

 private:
  bool is_too_long() const { return out_.size() > longest_text; }

  /// Whether the assembler, following the opcode's grammar, might end the instruction in the wrong place.
  static bool has_wrong_length(Instruction instruction) {
    const Flaw flaw = instruction.flaw();
    return flaw == Flaw::UnknownOpcode || flaw == Flaw::TooFewOperands || flaw == Flaw::TooManyOperands;
  }

  void write(Instruction instruction) {
    const InstructionSpec& spec = *find_instruction(instruction.opcode());
    if (spec.result_word == 0) {
      out_.put_spaces(opcode_column);
    } else {
      write_result(instruction.result());
    }
    out_.put(spec.name);
    // After a raw word, the assembler reads no more by the grammar.
    bool is_after_raw = false;
    for (const Operand& operand : instruction.operands()) {
      if (operand.offset == spec.result_word) continue;
      if (is_too_long()) return;
      out_.put(' ');
      if (operand.is_id()) {
        writer_.write_id(instruction.word(operand));
      } else if (is_after_raw) {
        write_without_grammar(instruction, operand);
      } else {
        is_after_raw = writer_.write(instruction, operand) == TokenKind::Raw;
      }
    }
  }

  void write_result(Id id) {
    const std::string_view name = names_.name(id);
    const std::size_t width = std::string_view("% = ").size() + (name.empty() ? digit_count(id) : name.size());
    out_.put_spaces(opcode_column - std::min(width, opcode_column));
    writer_.write_id(id);
    out_.put(" = ");
  }

  /// One token a word, which is also what `OpUnknown` counts.
  void write_without_grammar(Instruction instruction, const Operand& operand) {
    if (operand.is_id() || operand.category == OperandCategory::Integer) {
      writer_.write(instruction, operand);
    } else {
      writer_.write_raw(instruction.words(operand));
    }
  }

  void write_unknown(Instruction instruction) {
    out_.put_spaces(opcode_column);
    out_.put(sentence("OpUnknown({}, {})", {std::to_underlying(instruction.opcode()), instruction.words().size()}));
    for (const Operand& operand : instruction.operands()) {
      if (is_too_long()) return;
      out_.put(' ');
      write_without_grammar(instruction, operand);
    }
    if (instruction.flaw() == Flaw::UnknownOpcode) return;
    const bool has_too_few = instruction.flaw() == Flaw::TooFewOperands;
    out_.put(sentence(" ; {} with too {} operands", {instruction.opcode(), has_too_few ? "few" : "many"}));
  }

  void write_tail() {
    constexpr std::size_t words_a_line = 8;
    const std::span<const Word> tail = module_.tail();
    if (tail.empty()) return;
    out_.put(tail[0] >> 16 == 0 ? "\n; The next word count is 0, so the rest cannot be split into instructions.\n"
                                : "\n; The module ends before this instruction does.\n");
    for (std::size_t at = 0; at < tail.size(); at += words_a_line) {
      out_.put_spaces(opcode_column);
      writer_.write_raw(tail.subspan(at, std::min(words_a_line, tail.size() - at)));
      out_.put('\n');
    }
  }

  const Module& module_;
  const IdNames& names_;
  TextBuffer out_;
  OperandWriter writer_;
};

}  // namespace

Result<std::string> disassemble(const Module& module, const IdNames& names) {
  return Disassembler(module, names).run();
}

std::string generator_text(Word generator) {
  const std::string_view tool = generator_name(generator >> 16);
  return tool.empty() ? sentence("Unknown({}); {}", {generator >> 16, generator & 0xffff})
                      : sentence("{}; {}", {tool, generator & 0xffff});
}

std::string version_text(Word version) { return sentence("{}.{}", {version >> 16 & 0xff, version >> 8 & 0xff}); }

}  // namespace spirv
