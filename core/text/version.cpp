#include "text/version.h"

#include <algorithm>
#include <charconv>

#include "grammar/opcodes.h"

namespace spirv {
namespace {

/// A global variable that an interface lists from 1.4, and must not list before.
bool is_listed_only_from_1_4(Instruction variable) {
  const StorageClass storage = storage_class(variable);
  return is_variable(variable.opcode()) && storage != StorageClass::Input && storage != StorageClass::Output &&
         storage != StorageClass::Function;
}

bool needs_1_4(const Module& module, Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::CopyLogical:
    case Op::PtrEqual:
    case Op::PtrNotEqual:
    case Op::PtrDiff: return true;
    case Op::EntryPoint:
      return std::ranges::any_of(instruction.operands(), [&](const Operand& operand) {
        return operand.is_use() && is_listed_only_from_1_4(module.definition(instruction.word(operand)));
      });
    default: return false;
  }
}

/// `1.3` as spirv-dis writes it, or the header's word, `0x00010300`, as the specification's example does.
std::optional<Word> version_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  if (text.starts_with("0x") || text.starts_with("0X")) {
    Word word = 0;
    return std::from_chars(text.data() + 2, end, word, 16).ec == std::errc() ? std::optional(word) : std::nullopt;
  }
  std::uint8_t major = 0;
  std::uint8_t minor = 0;
  const auto [dot, error] = std::from_chars(text.data(), text.data() + text.size(), major);
  if (error != std::errc() || dot == end || *dot != '.') return std::nullopt;
  if (std::from_chars(dot + 1, end, minor).ec != std::errc()) return std::nullopt;
  return version_word(major, minor);
}

}  // namespace

std::optional<Word> stated_version(std::string_view comments) {
  constexpr std::string_view key = "Version:";
  const auto is_filler = [](char character) {
    return character == ' ' || character == '\t' || (character & 0x80) != 0;
  };
  const char* const end = comments.data() + comments.size();
  for (std::size_t at = comments.find(';'); at != std::string_view::npos; at = comments.find(';', at + 1)) {
    const char* const word = std::find_if_not(&comments[at] + 1, end, is_filler);
    if (!std::string_view(word, end).starts_with(key)) continue;
    const std::optional<Word> version = version_number({std::find_if_not(word + key.size(), end, is_filler), end});
    if (version) return version;
  }
  return std::nullopt;
}

Word implied_version(const Module& module) {
  bool has_entry_point = false;
  bool has_unlisted_variable = false;
  bool has_buffer_block = false;
  for (const Instruction instruction : module) {
    if (needs_1_4(module, instruction)) return latest_version;
    const Op opcode = instruction.opcode();
    has_entry_point |= opcode == Op::EntryPoint;
    has_unlisted_variable |= is_listed_only_from_1_4(instruction);
    has_buffer_block |= opcode == Op::Decorate && Decoration{instruction.argument(1)} == Decoration::BufferBlock;
  }
  return has_buffer_block || (has_entry_point && has_unlisted_variable) ? version_word(1, 3) : latest_version;
}

}  // namespace spirv
