#include "inspect/search.h"

#include <algorithm>
#include <array>

#include "module/sections.h"
#include "text/integers.h"
#include "text/spellings.h"

namespace spirv {
namespace {

/// Best first. A partial opcode is last because it can match most of a module.
enum class Rank : std::uint8_t { Number, WholeName, NameStart, InName, WholeOpcode, InString, InOpcode, NoMatch };

struct Match {
  Rank rank = Rank::NoMatch;
  SearchHit::Kind kind{};
  std::string_view text;
};

class Matcher {
 public:
  Matcher(const Facts& facts, const IdNames& labels, std::string_view query)
      : facts_(facts),
        labels_(labels),
        wants_ids_only_(query.starts_with('%')),
        query_(query.substr(wants_ids_only_ ? 1 : 0)),
        number_(decimal_id(query_)) {}

  Match best_in(Instruction instruction) {
    best_ = {};
    if (const Id id = instruction.result(); id != 0) {
      if (id == number_) consider({Rank::Number, SearchHit::Kind::Id});
      try_name(labels_.name(id));
      if (!labels_.name(id).empty()) try_name(facts_.annotations().name(id).value_or(""));
    }
    if (wants_ids_only_) return best_;
    const Op opcode = instruction.opcode();
    try_opcode(opcode_name(opcode));
    const ExtSet set = extended_set_of(facts_.module(), instruction);
    if (const InstructionSpec* extended = find_instruction(set, instruction.argument(1))) try_opcode(extended->name);
    for (const Operand& operand : instruction.operands()) {
      if (operand.category != OperandCategory::String) continue;
      const std::string_view text = instruction.string_at(operand.offset);
      if (opcode == Op::MemberName || opcode == Op::EntryPoint) {
        try_name(text);
      } else if (opcode != Op::Name) {
        try_string(text);
      }
    }
    return best_;
  }

 private:
  /// Where the query starts in a text; the text's size if it is not there.
  std::size_t position_in(std::string_view text) const {
    return std::ranges::search(text, query_, is_same_letter).begin() - text.begin();
  }

  void consider(const Match& match) {
    if (match.rank < best_.rank) best_ = match;
  }

  void try_name(std::string_view name) {
    const std::size_t at = position_in(name);
    if (at == name.size()) return;
    consider({name.size() == query_.size() ? Rank::WholeName
              : at == 0                    ? Rank::NameStart
                                           : Rank::InName,
              SearchHit::Kind::Name, name});
  }

  void try_opcode(std::string_view name) {
    const std::size_t at = position_in(name);
    if (at == name.size()) return;
    const bool is_whole = at + query_.size() == name.size() && (at == 0 || name.substr(0, at) == "Op");
    consider({is_whole ? Rank::WholeOpcode : Rank::InOpcode, SearchHit::Kind::Opcode, name});
  }

  void try_string(std::string_view text) {
    constexpr std::size_t context = 40;
    const std::size_t at = position_in(text);
    if (at == text.size()) return;
    const auto is_inside_character = [&](std::size_t byte) {
      return byte < text.size() && (text[byte] & 0xc0) == 0x80;
    };
    std::size_t begin = std::max(at - std::min(at, context), at == 0 ? 0 : text.rfind('\n', at - 1) + 1);
    std::size_t end = std::min(at + query_.size() + context, text.find_first_of("\r\n", at + query_.size()));
    while (begin < at && is_inside_character(begin)) ++begin;
    while (is_inside_character(end)) ++end;
    consider({Rank::InString, SearchHit::Kind::String, text.substr(begin, end - begin)});
  }

  const Facts& facts_;
  const IdNames& labels_;
  bool wants_ids_only_;
  std::string_view query_;
  Id number_;
  Match best_;
};

}  // namespace

std::vector<SearchHit> search(const Facts& facts, const IdNames& labels, std::string_view query, std::size_t limit) {
  if (query.empty() || query == "%") return {};
  Matcher matcher(facts, labels, query);
  std::array<std::vector<SearchHit>, std::to_underlying(Rank::NoMatch)> by_rank;
  for (const Instruction instruction : facts.module()) {
    const Match match = matcher.best_in(instruction);
    if (match.rank == Rank::NoMatch) continue;
    std::vector<SearchHit>& hits = by_rank[std::to_underlying(match.rank)];
    if (hits.size() < limit) hits.push_back({match.kind, instruction.index(), match.text});
  }
  std::vector<SearchHit> best;
  for (const std::vector<SearchHit>& hits : by_rank) {
    for (std::size_t at = 0; at < hits.size() && best.size() < limit; ++at) best.push_back(hits[at]);
  }
  return best;
}

}  // namespace spirv
