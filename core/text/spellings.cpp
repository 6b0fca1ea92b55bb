#include "text/spellings.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace spirv {
namespace {

NameTable spellings_of(const InstructionSet& set) {
  NameTable table;
  for (const InstructionSpec& spec : set.instructions) table.add(spec.name, spec.opcode);
  for (const Alias& alias : set.aliases) table.add(alias.name, alias.value);
  return table;
}

/// Longer than any word of the grammar.
constexpr std::size_t longest_word = 95;

/// How many letters must be added, dropped, changed or swapped with a neighbour. Case is ignored.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  using Row = std::array<std::uint8_t, longest_word + 1>;
  Row older{};
  Row above{};
  Row row{};
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t down = 1; down <= from.size(); ++down) {
    older = std::exchange(above, row);
    row[0] = down;
    for (std::size_t across = 1; across <= to.size(); ++across) {
      const int change = is_same_letter(from[down - 1], to[across - 1]) ? 0 : 1;
      row[across] = std::min({above[across] + 1, row[across - 1] + 1, above[across - 1] + change});
      const bool is_swap = down > 1 && across > 1 && is_same_letter(from[down - 1], to[across - 2]) &&
                           is_same_letter(from[down - 2], to[across - 1]);
      if (is_swap) row[across] = std::min<int>(row[across], older[across - 2] + 1);
    }
  }
  return row[to.size()];
}

/// Whether the word is the spelling without its `Op` or its vendor's suffix.
bool is_abbreviation(std::string_view word, std::string_view spelling) {
  if (spelling.starts_with("Op") && spelling.substr(2) == word) return true;
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  return spelling.starts_with(word) && std::ranges::all_of(spelling.substr(word.size()), is_capital);
}

}  // namespace

const NameTable& opcode_spellings() {
  static const NameTable table = spellings_of(core_instructions());
  return table;
}

const NameTable& enumerant_spellings(OperandKind kind) {
  static std::vector<NameTable> tables(operand_kinds().size());
  NameTable& table = tables[std::to_underlying(kind)];
  if (table.size() == 0) {
    for (const Enumerant& enumerant : kind_spec(kind).enumerants) table.add(enumerant.name, enumerant.value);
    for (const Alias& alias : kind_spec(kind).aliases) table.add(alias.name, alias.value);
  }
  return table;
}

const NameTable& extended_spellings(ExtSet set) {
  static std::vector<NameTable> tables(std::to_underlying(ExtSet::Unknown) + 1);
  const std::size_t index = std::to_underlying(set);
  if (tables[index].size() == 0 && index < extended_instruction_sets().size()) {
    tables[index] = spellings_of(extended_instruction_sets()[index]);
  }
  return tables[index];
}

std::string_view nearest_spelling(const NameTable& spellings, std::string_view word) {
  if (word.empty() || word.size() > longest_word) return {};
  std::string_view nearest;
  std::size_t least = word.size() / 3 + 1;
  for (NameIndex index = 0; index < spellings.size(); ++index) {
    const std::string_view spelling = spellings.name(index);
    const std::size_t distance = is_abbreviation(word, spelling) ? 1 : edit_distance(spelling, word);
    if (distance < least) {
      least = distance;
      nearest = spelling;
    }
  }
  return nearest;
}

}  // namespace spirv
