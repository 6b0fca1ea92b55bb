#include "module/operand_decoder.h"

#include "grammar/expected_operands.h"
#include "module/number_format.h"
#include "module/sections.h"

namespace spirv {
namespace {

bool has_zero_byte(Word word) { return ((word - 0x01010101) & ~word & 0x80808080) != 0; }

/// An id or a number of one word, which changes nothing about what follows it.
bool is_plain(const OperandSpec* spec) { return spec && spec->category <= OperandCategory::Float; }

/// What to do with the words at one operand.
struct Reading {
  std::size_t word_count = 1;
  Flaw flaw = Flaw::None;
  /// After a flaw: whether the operands that follow can still be found.
  bool can_go_on = false;
};

Reading read_string(std::span<const Word> rest) {
  for (std::size_t count = 1; count <= rest.size(); ++count) {
    if (has_zero_byte(rest[count - 1])) return {count};
  }
  return {.flaw = Flaw::UnterminatedString};
}

Reading read_typed_number(const Module& module, Instruction instruction, std::size_t words_left) {
  const std::size_t count = literal_format(module, instruction).word_count();
  if (count == 0) return {.flaw = Flaw::UntypedLiteral};
  return {count, count > words_left ? Flaw::TooFewOperands : Flaw::None};
}

Reading read_extended_instruction(ExtSet set, Word number, ExpectedOperands& expected) {
  const InstructionSpec* spec = find_instruction(set, number);
  if (spec) {
    expected.replace(spec->operands);
  } else if (is_non_semantic(set)) {
    expected.replace(any_ids());
  } else {
    return {.flaw = set == ExtSet::Unknown ? Flaw::UnknownInstructionSet : Flaw::UnknownExtendedInstruction};
  }
  return {};
}

Reading read_spec_opcode(Word opcode, ExpectedOperands& expected) {
  const InstructionSpec* spec = opcode <= 0xffff ? find_instruction(static_cast<Op>(opcode)) : nullptr;
  if (!spec || spec->result_word != 2) return {.flaw = Flaw::UnknownEnumerant};
  expected.replace(spec->operands.subspan(2));
  return {};
}

Reading read_operand(const Module& module, Instruction instruction, std::size_t offset, const OperandSpec& spec,
                     ExpectedOperands& expected) {
  const std::span<const Word> rest = instruction.words().subspan(offset);
  switch (spec.category) {
    case OperandCategory::String: return read_string(rest);
    case OperandCategory::TypedNumber: return read_typed_number(module, instruction, rest.size());
    case OperandCategory::ExtendedInstruction:
      return read_extended_instruction(module.extended_set(instruction.word(offset - 1)), rest[0], expected);
    case OperandCategory::SpecOpcode: return read_spec_opcode(rest[0], expected);
    case OperandCategory::Enum:
      if (expected.follow_enumerant(spec.kind, rest[0])) return {};
      return {1, Flaw::UnknownEnumerant, !kind_spec(spec.kind).has_parameters};
    case OperandCategory::Mask:
      if (expected.follow_mask(spec.kind, rest[0])) return {};
      return {1, Flaw::UnknownEnumerant, !kind_spec(spec.kind).has_parameters};
    default: return {};
  }
}

/// Calls `emit(operand, spec)` for each operand, and `missing(spec)` if the instruction ends early.
template <typename Emit, typename Missing>
DecodedOperands decode(const Module& module, Instruction instruction, Emit emit, Missing missing) {
  const std::size_t size = instruction.words().size();
  const InstructionSpec* instruction_spec = find_instruction(instruction.opcode());
  DecodedOperands decoded{0, instruction_spec ? Flaw::None : Flaw::UnknownOpcode, false};
  const auto note = [&](Flaw flaw) {
    if (decoded.flaw == Flaw::None) decoded.flaw = flaw;
  };
  ExpectedOperands expected(instruction_spec ? instruction_spec->operands : OperandSpecs());
  for (std::size_t offset = 1; offset < size; ++decoded.count) {
    const OperandSpec* spec = expected.next();
    // Newer revisions of a non-semantic set add operands, and every operand of such a set is an id.
    if (!spec && is_non_semantic(extended_set_of(module, instruction))) spec = any_ids().data();
    const auto at = static_cast<std::uint16_t>(offset);
    if (is_plain(spec)) {
      emit(Operand{at, 1, spec->kind, spec->category}, spec);
      ++offset;
      continue;
    }
    Reading reading{.flaw = Flaw::TooManyOperands};
    if (spec) reading = read_operand(module, instruction, offset, *spec, expected);
    note(reading.flaw);
    const bool is_raw = reading.flaw != Flaw::None;
    if (is_raw && !reading.can_go_on) {
      reading.word_count = size - offset;
      decoded.may_hide_ids = !spec || reading.word_count > 1;
      expected.replace({});
    }
    emit(Operand{at, static_cast<std::uint16_t>(reading.word_count), spec ? spec->kind : OperandKind::LiteralInteger,
                 is_raw ? OperandCategory::Raw : spec->category},
         spec);
    offset += reading.word_count;
  }
  if (const OperandSpec* spec = expected.required()) {
    note(Flaw::TooFewOperands);
    missing(spec);
  }
  return decoded;
}

/// Nearly every instruction is well formed and has only plain operands. False for any other. Without this short cut,
/// reading a module takes a quarter longer.
bool decode_plain(Instruction instruction, Operand* out) {
  const InstructionSpec* instruction_spec = find_instruction(instruction.opcode());
  if (!instruction_spec) return false;
  ExpectedOperands expected(instruction_spec->operands);
  const std::size_t size = instruction.words().size();
  for (std::size_t offset = 1; offset < size; ++offset) {
    const OperandSpec* spec = expected.next();
    if (!is_plain(spec)) return false;
    *out++ = {static_cast<std::uint16_t>(offset), 1, spec->kind, spec->category};
  }
  return !expected.required();
}

[[gnu::noinline]] DecodedOperands decode_any(const Module& module, Instruction instruction, Operand* out) {
  return decode(
      module, instruction, [&](Operand operand, const OperandSpec*) { *out++ = operand; }, [](const OperandSpec*) {});
}

}  // namespace

DecodedOperands decode_operands(const Module& module, Instruction instruction, Operand* out) {
  if (!decode_plain(instruction, out)) return decode_any(module, instruction, out);
  return {static_cast<std::uint32_t>(instruction.words().size() - 1)};
}

std::vector<const OperandSpec*> operand_specs(const Module& module, Instruction instruction) {
  std::vector<const OperandSpec*> specs;
  const auto add = [&](const OperandSpec* spec) { specs.push_back(spec); };
  decode(module, instruction, [&](Operand, const OperandSpec* spec) { add(spec); }, add);
  return specs;
}

}  // namespace spirv
