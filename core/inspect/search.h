#pragma once

#include "analysis/facts.h"
#include "text/id_names.h"

namespace spirv {

struct SearchHit {
  enum class Kind : std::uint8_t { Name, Id, Opcode, String };
  Kind kind;
  InstructionIndex instruction;
  /// The name or opcode that matched, or the stretch of a string around the match. Empty for an id.
  std::string_view text;
};

/// At most one hit an instruction: an id with that number, then names, then opcodes and strings; within each, a whole
/// match before a partial one. Case is ignored, and a query that starts with `%` finds only ids and names.
std::vector<SearchHit> search(const Facts& facts, const IdNames& labels, std::string_view query, std::size_t limit);

}  // namespace spirv
