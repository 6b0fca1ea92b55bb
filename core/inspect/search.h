#pragma once

#include "analysis/facts.h"
#include "text/id_names.h"

namespace spirv {

/// One place in a module that a typed query matches.
struct SearchHit {
  enum class Kind : std::uint8_t { Name, Id, Opcode, String, Enumerant, Number };
  Kind kind;
  InstructionIndex instruction;
  /// The name, opcode or enumerant that matched, or the stretch of a string around the match. Empty for an id or a
  /// number.
  std::string_view text;
  /// The member whose name matched, of the struct that `instruction` declares; or `none`.
  std::uint32_t member = none;
  /// Whether the name is that of the block of a variable that has none itself.
  bool is_block_name = false;
};

/// Every hit, best first: an id with that number, the definitions of what has such a name, and then opcodes, operands
/// and strings; within each, a whole match before a partial one. An instruction has at most one hit of its own, and a
/// struct one more for each member. Case only settles the order, and a query that starts with `%` finds only ids and
/// their names.
std::vector<SearchHit> search(const Facts& facts, const IdNames& labels, std::string_view query);

}  // namespace spirv
