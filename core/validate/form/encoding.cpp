#include <algorithm>

#include "module/operand_decoder.h"
#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

void mark_if_newer(Finding finding, bool may_be_newer) {
  if (may_be_newer) finding.as_warning().append(" It may belong to an extension newer than this tool.");
}

bool may_be_newer_enumerant(const Context& context, OperandKind kind, Word number) {
  // The few languages after the last that the grammar has are the next to be given out.
  constexpr Word next_languages = 4;
  if (kind == OperandKind::LiteralSpecConstantOpInteger) return may_be_newer_extension(number);
  if (kind == OperandKind::SourceLanguage) return number <= kind_spec(kind).enumerants.back().value + next_languages;
  return context.has_newer_capability() || (!kind_spec(kind).is_mask && may_be_newer_extension(number));
}

void check_header(Context& context) {
  const Module& module = context.module();
  const Word version = module.header().version;
  if (version < version_word(1, 0) || version > version_word(1, 6) || (version & 0xff) != 0) {
    context.error(code::unknown_version, {},
                  "The header's version, {}.{}, is not one of SPIR-V 1.0 to 1.6. Correct word 1.",
                  {version >> 16, version >> 8 & 0xff});
  }
}

void check_tail(Context& context) {
  const Module& module = context.module();
  const std::span<const Word> tail = module.tail();
  if (tail.empty()) return;
  const Instruction last = module.size() == 0 ? Instruction() : module[module.size() - 1];
  const std::size_t offset = module.words().size() - tail.size();
  const std::string_view name = opcode_name(static_cast<Op>(tail[0] & 0xffff));
  if (tail[0] >> 16 != 0) {
    context.error(
        code::truncated_instruction, last,
        "The module is truncated: the {} at word {} needs {} words, and the file ends after {}. Check that the "
        "whole file was written, and that this word count is right.",
        {name.empty() ? "instruction" : name, offset, tail[0] >> 16, tail.size()});
  } else if (std::ranges::all_of(tail, [](Word word) { return word == 0; })) {
    context.error(code::zero_length_instruction, last,
                  "The module is padded with zero words from word {}, which read as a word count of 0. Cut the file to "
                  "{} bytes.",
                  {offset, offset * 4});
  } else {
    context.error(
        code::zero_length_instruction, last,
        "The instruction at word {} has a word count of 0, so nothing from there on can be read. Put its length "
        "in the high 16 bits of its first word, or correct the length of the instruction before it.",
        {offset});
  }
}

void report_missing_operand(Context& context, Instruction instruction) {
  const Module& module = context.module();
  const OperandSpec& missing = *operand_specs(module, instruction).back();
  const std::string_view name = *missing.name != '\0' ? missing.name : kind_spec(missing.kind).name;
  context.error(code::too_few_operands, instruction, "{} ends without all of its operand '{}'. Add it.",
                {instruction.opcode(), name});
}

void report_flaw(Context& context, Instruction instruction) {
  const Op opcode = instruction.opcode();
  const auto raw = std::ranges::find(instruction.operands(), OperandCategory::Raw, &Operand::category);
  switch (instruction.flaw()) {
    case Flaw::None:
    // The import has the diagnostic.
    case Flaw::UnknownInstructionSet: return;
    case Flaw::UnknownOpcode:
      return mark_if_newer(context.error(code::unknown_opcode, instruction,
                                         "Opcode {} is not assigned; check the number. The instruction is kept as raw "
                                         "words, which may be ids, so the analyses may be incomplete.",
                                         {std::to_underlying(opcode)}),
                           may_be_newer_extension(std::to_underlying(opcode)));
    case Flaw::UnknownEnumerant: {
      const bool is_opcode = raw->kind == OperandKind::LiteralSpecConstantOpInteger;
      const Finding finding =
          context.error(code::unknown_enumerant, instruction,
                        "{} is no {} that {} can take; check the number. It is kept as a raw word{}.",
                        {instruction.word(*raw), is_opcode ? "opcode" : kind_spec(raw->kind).name, opcode,
                         raw->word_count > 1 ? ", as are the words after it, so the analyses may be incomplete" : ""});
      mark_if_newer(finding.mark_word(raw->offset), may_be_newer_enumerant(context, raw->kind, instruction.word(*raw)));
      return;
    }
    case Flaw::UnknownExtendedInstruction:
      context.error(code::unknown_extended_instruction, instruction,
                    "The set {} has no instruction {}; check the number. Its operands are kept as raw words, so the "
                    "analyses may be incomplete.",
                    {Ref{instruction.argument(0)}, instruction.argument(1)});
      return;
    case Flaw::TooFewOperands: return report_missing_operand(context, instruction);
    case Flaw::TooManyOperands:
      context.error(code::too_many_operands, instruction,
                    "{} has {} words, and its operands end after {}. Remove the rest.",
                    {opcode, instruction.words().size(), raw->offset});
      return;
    case Flaw::UnterminatedString:
      context.error(code::unterminated_string, instruction,
                    "The string of this {} has no end. Add a zero byte, and pad to a word.", {opcode});
      return;
    case Flaw::UntypedLiteral:
      context.error(
          code::untyped_literal, instruction,
          "The width of this {}'s literal is unknown, because {} is not an integer or float scalar. Give it one.",
          {opcode, Ref{instruction.word(1)}});
      return;
  }
}

}  // namespace

void check_encoding(Context& context) {
  const Module& module = context.module();
  check_header(context);
  for (const Instruction instruction : module) {
    if (instruction.flaw() != Flaw::None) {
      report_flaw(context, instruction);
      context.set_unsound(instruction);
    }
    if (instruction.opcode() == Op::ExtInstImport && extended_set_named(instruction.string_at(2)) == ExtSet::Unknown) {
      context.error(code::unknown_instruction_set, instruction,
                    "{} imports {}, which is no known set. Check the spelling, or start the name with NonSemantic. Its "
                    "instructions are kept as raw words, so the analyses may be incomplete.",
                    {Ref{instruction.result()}, Quoted{instruction.string_at(2)}});
      // Arm keeps adding sets for its graphs.
      mark_if_newer(context.last(),
                    instruction.string_at(2).starts_with("Arm.") || instruction.string_at(2).starts_with("TOSA."));
    }
  }
  check_tail(context);
}

}  // namespace spirv::validate
