#pragma once

#include "analysis/facts.h"
#include "text/id_names.h"

namespace spirv {

struct MemberLayout {
  std::optional<std::string_view> name;
  Id type;
  std::optional<Word> offset;
  /// In bytes, where the types and decorations settle it. An array has the padding of its last element too.
  std::optional<Word> size;
  /// Its other decorations, the stride of an array, and the padding that follows it.
  std::vector<std::string> notes;
};

/// The struct that an instruction declares or has as its type, through pointers and arrays; or the false instruction.
Instruction struct_behind(const Module& module, Instruction instruction);

std::vector<MemberLayout> struct_layout(const Facts& facts, const IdNames& labels, Instruction type);

}  // namespace spirv
