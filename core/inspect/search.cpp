#include "inspect/search.h"

#include <algorithm>
#include <array>
#include <map>

#include "inspect/details.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "text/floats.h"
#include "text/literals.h"
#include "text/spellings.h"

namespace spirv {
namespace {

/// Best first. A partial opcode is last because it can match most of a module.
enum class Rank : std::uint8_t {
  Number,
  ExactName,
  WholeName,
  Constant,
  /// An instruction that only states a name, after the definitions that have it.
  WholeMention,
  NameStart,
  InName,
  InMention,
  WholeWord,
  InString,
  InWord,
  NoMatch,
};

struct Match {
  Rank rank = Rank::NoMatch;
  SearchHit::Kind kind{};
  std::string_view text;
  bool is_block_name = false;
};

class Matcher {
 public:
  Matcher(const Facts& facts, const IdNames& labels, std::string_view query)
      : facts_(facts),
        module_(facts.module()),
        labels_(labels),
        wants_ids_only_(query.starts_with('%')),
        query_(query.substr(wants_ids_only_ ? 1 : 0)),
        number_(decimal_id(query_)),
        may_be_number_(std::string_view("+-.0123456789").contains(query_.front())) {
    for (const InstructionIndex index : module_.globals()) {
      if (module_.opcode(index) == Op::EntryPoint)
        entry_points_.emplace(as<ops::EntryPoint>(module_[index]).entry_point(), index);
    }
  }

  /// A member's name leads to its struct, where there is one.
  std::pair<Rank, SearchHit> best_in(Instruction instruction) {
    best_ = {};
    if (instruction.result() != 0) try_definition(instruction);
    if (!wants_ids_only_) try_text(instruction);
    SearchHit hit{best_.kind, instruction.index(), best_.text, none, best_.is_block_name};
    if (instruction.opcode() == Op::MemberName && hit.kind == SearchHit::Kind::Name) {
      const Instruction owner = module_.definition(as<ops::MemberName>(instruction).type());
      if (owner.opcode() == Op::TypeStruct)
        hit = {hit.kind, owner.index(), hit.text, as<ops::MemberName>(instruction).member()};
    }
    return {best_.rank, hit};
  }

 private:
  void try_definition(Instruction definition) {
    const Id id = definition.result();
    if (id == number_) consider({Rank::Number, SearchHit::Kind::Id});
    consider(as_name(labels_.name(id)));
    if (!labels_.name(id).empty()) consider(as_name(facts_.annotations().name(id).value_or("")));
    if (wants_ids_only_) return;
    if (const std::optional<std::string_view> block = block_name(facts_, definition)) {
      Match match = as_name(*block);
      match.is_block_name = true;
      consider(match);
    }
    if (definition.opcode() != Op::Function) return;
    for (auto [entry, end] = entry_points_.equal_range(id); entry != end; ++entry)
      consider(as_name(module_[entry->second].string_at(3)));
  }

  void try_text(Instruction instruction) {
    try_word(SearchHit::Kind::Opcode, opcode_name(instruction.opcode()));
    const ExtSet set = extended_set_of(module_, instruction);
    if (const InstructionSpec* extended = find_instruction(set, as<ops::ExtInst>(instruction).number()))
      try_word(SearchHit::Kind::Opcode, extended->name);
    for (const Operand& operand : instruction.operands()) {
      if (operand.is_id()) continue;
      const Word word = instruction.word(operand);
      switch (operand.category) {
        case OperandCategory::String: try_string_of(instruction.opcode(), instruction.string_at(operand.offset)); break;
        case OperandCategory::Enum: try_word(SearchHit::Kind::Enumerant, enumerant_name(operand.kind, word)); break;
        case OperandCategory::Mask:
          for (Word rest = word; rest != 0; rest &= rest - 1)
            try_word(SearchHit::Kind::Enumerant, enumerant_name(operand.kind, rest & (~rest + 1)));
          break;
        case OperandCategory::TypedNumber: try_number(instruction, operand); break;
        default: break;
      }
    }
  }

  /// Where the query starts in a text; the text's size if it is not there.
  std::size_t position_in(std::string_view text) const {
    return std::ranges::search(text, query_, is_same_letter).begin() - text.begin();
  }

  void consider(const Match& match) {
    if (match.rank < best_.rank) best_ = match;
  }

  Match as_name(std::string_view name) const {
    const std::size_t at = position_in(name);
    if (at == name.size()) return {};
    // glslang adds the parameter types: `shade(vf3;f1;`.
    const bool is_whole = at == 0 && (name.size() == query_.size() || name[query_.size()] == '(');
    const Rank whole = name.starts_with(query_) ? Rank::ExactName : Rank::WholeName;
    return {is_whole ? whole : at == 0 ? Rank::NameStart : Rank::InName, SearchHit::Kind::Name, name};
  }

  void try_word(SearchHit::Kind kind, std::string_view word) {
    const std::size_t at = position_in(word);
    if (at == word.size()) return;
    const bool is_whole = at + query_.size() == word.size() && (at == 0 || word.substr(0, at) == "Op");
    consider({is_whole ? Rank::WholeWord : Rank::InWord, kind, word});
  }

  /// By value, so that `0.1` finds what the listing calls 0.100000001, and `0xff` finds 255.
  void try_number(Instruction instruction, const Operand& operand) {
    if (!may_be_number_) return;
    const bool is_case = instruction.opcode() == Op::Switch;
    const NumberFormat format = literal_format(module_, instruction);
    if (format.bits == 0 || format.bits > 64) return;
    const bool is_float = format.kind == NumberFormat::Kind::Float;
    const LiteralBits wanted = is_float ? parse_float(query_, format) : parse_integer(query_, format);
    const std::uint64_t bits = literal_bits(instruction.words().subspan(operand.offset, operand.word_count));
    if (wanted && extended(*wanted, format) == extended(bits, format))
      consider({is_case ? Rank::WholeWord : Rank::Constant, SearchHit::Kind::Number});
  }

  void try_string_of(Op opcode, std::string_view text) {
    if (opcode == Op::Name) return;
    if (opcode != Op::MemberName && opcode != Op::EntryPoint) return try_string(text);
    Match match = as_name(text);
    if (opcode == Op::EntryPoint && match.rank != Rank::NoMatch)
      match.rank = match.rank <= Rank::WholeName ? Rank::WholeMention : Rank::InMention;
    consider(match);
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
  const Module& module_;
  const IdNames& labels_;
  bool wants_ids_only_;
  std::string_view query_;
  Id number_;
  bool may_be_number_;
  /// By their function.
  std::multimap<Id, InstructionIndex> entry_points_;
  Match best_;
};

}  // namespace

std::vector<SearchHit> search(const Facts& facts, const IdNames& labels, std::string_view query) {
  if (query.empty() || query == "%") return {};
  Matcher matcher(facts, labels, query);
  std::array<std::vector<SearchHit>, std::to_underlying(Rank::NoMatch)> by_rank;
  for (const Instruction instruction : facts.module()) {
    const auto [rank, hit] = matcher.best_in(instruction);
    if (rank != Rank::NoMatch) by_rank[std::to_underlying(rank)].push_back(hit);
  }
  std::vector<SearchHit> best;
  for (const std::vector<SearchHit>& hits : by_rank) best.insert(best.end(), hits.begin(), hits.end());
  return best;
}

}  // namespace spirv
