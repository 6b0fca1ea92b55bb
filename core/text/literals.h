#pragma once

#include <optional>
#include <string>

#include "module/module.h"
#include "module/number_format.h"

namespace spirv {

/// The bits of a literal of one or two words.
inline std::uint64_t literal_bits(std::span<const Word> words) {
  return words.size() > 1 ? std::uint64_t{words[1]} << 32 | words[0] : words[0];
}

/// A `TypedNumber` operand as `spirv-dis` writes it; nothing if no text would assemble to exactly its words.
std::optional<std::string> typed_number_text(const Module& module, Instruction instruction, const Operand& operand);

/// Whether a `String` operand is UTF-8 with nothing but zeros after it, so that its text stands for all of its words.
bool is_plain_string(Instruction instruction, const Operand& operand);

/// Whether the assembler, reading from the top, will know an id's definition by the time it reaches `user`.
inline bool is_known_before(Instruction definition, Instruction user) {
  return definition.index() < user.index() && definition.flaw() == Flaw::None;
}

}  // namespace spirv
