#include "text/literals.h"

#include <algorithm>
#include <bit>

#include "module/sentence.h"
#include "text/floats.h"

namespace spirv {
namespace {

bool is_type_known(const Module& module, Instruction instruction) {
  const bool is_switch = instruction.opcode() == Op::Switch;
  const Instruction typed = is_switch ? module.definition(instruction.argument(0)) : instruction;
  return (!is_switch || is_known_before(typed, instruction)) &&
         is_known_before(module.definition(typed.type()), instruction);
}

bool is_utf8(std::string_view text) {
  constexpr char32_t least_by_length[] = {0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length == 1 || length > 4 || at + length - 1 > text.size()) return false;
    char32_t code_point = lead & (0x7f >> length);
    for (int byte = 1; byte < length; ++byte, ++at) {
      if ((text[at] & 0xc0) != 0x80) return false;
      code_point = code_point << 6 | (text[at] & 0x3f);
    }
    const bool is_surrogate = code_point >= 0xd800 && code_point < 0xe000;
    if (code_point < least_by_length[length] || code_point > 0x10ffff || is_surrogate) return false;
  }
  return true;
}

}  // namespace

std::optional<std::string> typed_number_text(const Module& module, Instruction instruction, const Operand& operand) {
  const NumberFormat format = literal_format(module, instruction);
  if (format.bits > 64 || !is_type_known(module, instruction)) return std::nullopt;
  const std::uint64_t bits = literal_bits(instruction.words(operand));
  const std::uint64_t value = extended(bits, format);
  if (bits != (format.bits > 32 ? value : static_cast<Word>(value))) return std::nullopt;
  if (format.kind == NumberFormat::Kind::Float) {
    return is_known_float(format) ? std::optional(float_text(bits, format)) : std::nullopt;
  }
  const bool is_negative = format.kind == NumberFormat::Kind::Signed && value >> 63 != 0;
  std::string text = is_negative ? "-" : "";
  append_number(text, is_negative ? -value : value);
  return text;
}

bool is_plain_string(Instruction instruction, const Operand& operand) {
  const std::string_view text = instruction.string_at(operand.offset);
  return instruction.words(operand).back() >> (text.size() % 4 * 8) == 0 && is_utf8(text);
}

}  // namespace spirv
