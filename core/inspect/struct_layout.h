#pragma once

#include "analysis/facts.h"
#include "semantics/type.h"
#include "text/id_names.h"

namespace spirv {

/// One row of the table that shows a viewer how a struct lies in memory.
struct MemberRow {
  std::optional<std::string_view> name;
  Id type;
  std::optional<Word> offset;
  /// In bytes, where the types and decorations settle it whatever the specialization. An array has the padding of its
  /// last element too.
  std::optional<Word> size;
  /// Its other decorations, the stride of an array, and the padding that follows it in memory.
  std::vector<std::string> notes;
};

/// The struct that an instruction declares or has as its type, through pointers and arrays; or the unknown type.
Type struct_behind(const Types& types, Instruction instruction);

/// A row for each member, in the order of declaration.
std::vector<MemberRow> struct_layout(const Facts& facts, const IdNames& labels, Type type);

}  // namespace spirv
