#pragma once

#include <optional>

#include "text/name_table.h"

// The words of the assembly language, aliases included, each with its number. A table is built on first use.

namespace spirv {

const NameTable& opcode_spellings();
const NameTable& enumerant_spellings(OperandKind kind);
/// Empty for a set that has no grammar.
const NameTable& extended_spellings(ExtSet set);

inline std::optional<Word> look_up(const NameTable& spellings, std::string_view word) {
  const NameIndex index = spellings.find(word);
  return index == none ? std::nullopt : std::optional(spellings.value(index));
}

/// Whether two characters differ at most in ASCII case.
inline bool is_same_letter(char left, char right) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return lower(left) == lower(right);
}

/// The spelling that a wrong word was most likely meant to be; empty if none is close.
std::string_view nearest_spelling(const NameTable& spellings, std::string_view word);

}  // namespace spirv
