#include <algorithm>

#include "analysis/checks/checks.h"
#include "module/operand_decoder.h"

namespace spirv {
namespace {

/// Khronos hands out numbers in this range to extensions, so an unknown one may only be newer than the grammar.
bool may_be_newer_extension(Word number) { return number >= 4096 && number < 8192; }

void mark_if_newer(Diagnostic& diagnostic, Word number) {
  if (!may_be_newer_extension(number)) return;
  diagnostic.severity = Severity::Warning;
  diagnostic.message += " The number may belong to an extension newer than this tool.";
}

void check_header(const Module& module, Report& report) {
  const Word version = module.header().version;
  if (version < version_word(1, 0) || version > version_word(1, 6) || (version & 0xff) != 0) {
    report.error("unknown-version", none,
                 "The header's version, {}.{}, is not one of SPIR-V 1.0 to 1.6. Correct word 1.",
                 {version >> 16, version >> 8 & 0xff});
  }
}

void check_tail(const Module& module, Report& report) {
  const std::span<const Word> tail = module.tail();
  if (tail.empty()) return;
  const InstructionIndex last = module.size() - 1;
  const std::size_t offset = module.words().size() - tail.size();
  const std::string_view name = opcode_name(static_cast<Op>(tail[0] & 0xffff));
  if (tail[0] >> 16 != 0) {
    report.error(
        "truncated-instruction", last,
        "The module is truncated: the {} at word {} needs {} words, and the file ends after {}. Check that the "
        "whole file was written, and that this word count is right.",
        {name.empty() ? "instruction" : name, offset, tail[0] >> 16, tail.size()});
  } else if (std::ranges::all_of(tail, [](Word word) { return word == 0; })) {
    report.error("zero-length-instruction", last,
                 "The module is padded with zero words from word {}, which read as a word count of 0. Cut the file to "
                 "{} bytes.",
                 {offset, offset * 4});
  } else {
    report.error(
        "zero-length-instruction", last,
        "The instruction at word {} has a word count of 0, so nothing from there on can be read. Put its length "
        "in the high 16 bits of its first word, or correct the length of the instruction before it.",
        {offset});
  }
}

void report_missing_operand(const Module& module, Instruction instruction, Report& report) {
  const OperandSpec& missing = *operand_specs(module, instruction).back();
  const std::string_view name = *missing.name != '\0' ? missing.name : kind_spec(missing.kind).name;
  report.error("too-few-operands", instruction.index(), "{} ends without all of its operand '{}'. Add it.",
               {instruction.opcode(), name});
}

void report_flaw(const Module& module, Instruction instruction, Report& report) {
  const InstructionIndex at = instruction.index();
  const Op opcode = instruction.opcode();
  const auto raw = std::ranges::find(instruction.operands(), OperandCategory::Raw, &Operand::category);
  switch (instruction.flaw()) {
    case Flaw::None:
    // The import has the diagnostic.
    case Flaw::UnknownInstructionSet: return;
    case Flaw::UnknownOpcode:
      return mark_if_newer(report.error("unknown-opcode", at,
                                        "Opcode {} is not assigned; check the number. The instruction is kept as raw "
                                        "words, which may be ids, so the analyses may be incomplete.",
                                        {std::to_underlying(opcode)}),
                           std::to_underlying(opcode));
    case Flaw::UnknownEnumerant: {
      const bool is_opcode = raw->kind == OperandKind::LiteralSpecConstantOpInteger;
      Diagnostic& diagnostic = report.error(
          "unknown-enumerant", at, "{} is no {} that {} can take; check the number. It is kept as a raw word{}.",
          {instruction.word(*raw), is_opcode ? "opcode" : kind_spec(raw->kind).name, opcode,
           raw->word_count > 1 ? ", as are the words after it, so the analyses may be incomplete" : ""});
      if (!is_opcode && !kind_spec(raw->kind).is_mask) mark_if_newer(diagnostic, instruction.word(*raw));
      return;
    }
    case Flaw::UnknownExtendedInstruction:
      report.error("unknown-extended-instruction", at,
                   "The set {} has no instruction {}; check the number. Its operands are kept as raw words, so the "
                   "analyses may be incomplete.",
                   {Ref{instruction.argument(0)}, instruction.argument(1)});
      return;
    case Flaw::TooFewOperands: return report_missing_operand(module, instruction, report);
    case Flaw::TooManyOperands:
      report.error("too-many-operands", at, "{} has {} words, and its operands end after {}. Remove the rest.",
                   {opcode, instruction.words().size(), raw->offset});
      return;
    case Flaw::UnterminatedString:
      report.error("unterminated-string", at, "The string of this {} has no end. Add a zero byte, and pad to a word.",
                   {opcode});
      return;
    case Flaw::UntypedLiteral:
      report.error(
          "untyped-literal", at,
          "The width of this {}'s literal is unknown, because {} is not an integer or float scalar. Give it one.",
          {opcode, Ref{instruction.word(1)}});
      return;
  }
}

}  // namespace

void check_encoding(const Module& module, Report& report) {
  check_header(module, report);
  for (const Instruction instruction : module) {
    report_flaw(module, instruction, report);
    if (instruction.opcode() == Op::ExtInstImport && extended_set_named(instruction.string_at(2)) == ExtSet::Unknown) {
      report.error("unknown-instruction-set", instruction.index(),
                   "{} imports {}, which is no known set. Check the spelling, or start the name with NonSemantic. Its "
                   "instructions are kept as raw words, so the analyses may be incomplete.",
                   {Ref{instruction.result()}, Quoted{instruction.string_at(2)}});
    }
  }
  check_tail(module, report);
}

}  // namespace spirv
