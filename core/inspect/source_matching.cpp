#include "inspect/source_matching.h"

#include <functional>
#include <optional>
#include <utility>

#include "inspect/source_text.h"
#include "module/adjacency.h"
#include "module/annotations.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "module/sentence.h"
#include "text/name_table.h"

namespace spirv {
namespace {

/// Every position looks at each numbering of its file, and at the start of each row that it may mean.
constexpr std::size_t most_numberings = 2048;
constexpr std::size_t longest_searched_row = 256;

/// Compilers differ in whether they undo the escapes of a directive's file name.
std::string plain_path(std::string_view name) {
  std::string path;
  for (const char letter : name) {
    const bool is_separator = letter == '/' || letter == '\\';
    if (!is_separator || !path.ends_with('/')) path += is_separator ? '/' : letter;
  }
  return path.starts_with("./") ? path.substr(2) : path;
}

/// The identifier inside a compiler's `shade(vf3;`, `@main(` or `src.main`.
std::string_view unmangled(std::string_view name) {
  name = name.substr(0, name.find_first_of("(<"));
  return name.substr(name.find_last_of(".@:") + 1);
}

class Matcher {
 public:
  Matcher(const Module& module, Sources& sources)
      : module_(module), annotations_(module), sources_(sources), stand_ins_(sources.files.size(), none) {
    // The texts are pointed into, so adding a stand-in must not move them.
    sources.files.reserve(2 * sources.files.size());
    std::vector<Adjacency::Pair> pairs;
    for (const SourceFile& file : sources.files) {
      path_of_file_.push_back(paths_.add(plain_path(file.name), 0));
      texts_.push_back(read_source_text(file.name, file.text));
      if (file.text.empty()) continue;
      has_unknown_numbers_ |= texts_.back().has_unknown_numbers;
      NameIndex path = none;
      const char* named_at = nullptr;
      for (const Numbering& numbering : texts_.back().numberings) {
        if (numbering.file.data() != named_at || path == none) path = paths_.add(plain_path(numbering.file), 0);
        named_at = numbering.file.data();
        const std::uint32_t index = numberings_.size();
        if (numbering.is_nameless && sources.files.size() > 1) {
          nameless_.push_back(index);
        } else {
          pairs.push_back({path, index});
        }
        numberings_.push_back({static_cast<std::uint32_t>(texts_.size() - 1), numbering});
      }
    }
    numberings_by_path_ = Adjacency(paths_.size(), pairs);
    find_functions();
  }

  void match_all() {
    const std::int64_t lead = lead_of_rows();
    for (SourcePosition& position : sources_.positions) {
      const std::optional<SourceLine> found = lead > 0 ? by_row(position) : by_directives(position);
      if (!found || (lead == 0 && found != by_row(position))) {
        if (!numberings_of(position).empty() || !sources_.files[position.stated.file].text.empty())
          position.found.file = stand_in_for(position.stated.file);
        continue;
      }
      const std::string_view text = row_of(*found).text;
      position.found = *found;
      position.text_offset = text.data() - sources_.files[found->file].text.data();
      position.text_size = text.size();
    }
  }

 private:
  enum Body : std::uint8_t { AsWritten, HasInlinedCalls };
  struct NumberingOfText {
    std::uint32_t text;
    Numbering rows;
  };

  const SourceRow& row_of(SourceLine line) const { return texts_[line.file].rows[line.line - 1]; }

  std::span<const std::uint32_t> numberings_of(const SourcePosition& position) const {
    return numberings_by_path_[path_of_file_[position.stated.file]];
  }

  std::optional<SourceLine> by_directives(const SourcePosition& position) {
    candidates_.clear();
    if (numberings_of(position).size() + nameless_.size() > most_numberings) return std::nullopt;
    gather(numberings_of(position), position.stated.line);
    gather(nameless_, position.stated.line);
    if (candidates_.size() > 1 || is_doubtful()) narrow(position);
    return candidates_.size() == 1 ? std::optional(candidates_[0]) : std::nullopt;
  }

  std::optional<SourceLine> by_row(const SourcePosition& position) const {
    const SourceLine line{position.stated.file,
                          position.stated.line - sources_.files[position.stated.file].preamble_lines};
    const bool exists = line.line - 1 < texts_[line.file].rows.size() && row_of(line).has_code;
    return exists ? std::optional(line) : std::nullopt;
  }

  /// The name of the member that an access chain starts with, or empty.
  std::string_view member_reached_by(Instruction chain) const {
    const Instruction index = module_.definition(chain.argument(1));
    if (chain.opcode() != Op::AccessChain || index.opcode() != Op::Constant) return {};
    const Instruction pointer = module_.definition(module_.definition(as<ops::AccessChain>(chain).base()).type());
    return annotations_.name(as<ops::TypePointer>(pointer).type(), index.argument(0)).value_or("");
  }

  /// How well a row fits a marker: DXC's columns are where tokens start, and what follows names things in the row.
  int fit_of(std::optional<SourceLine> line, const SourcePosition& position) const {
    if (!line) return 0;
    const std::string_view row = row_of(*line).text;
    const auto mentions = [&](std::string_view name) {
      return !name.empty() && mentions_word(row.substr(0, longest_searched_row), name) ? 1 : 0;
    };
    const Instruction next = first_after(position);
    int fit = (starts_token(row, position.column - 1) ? 1 : 0) + mentions(member_reached_by(next));
    next.for_each_use([&](Id id) { fit += mentions(annotations_.name(id).value_or("")); });
    return fit;
  }

  /// Early versions of DXC count the rows of the preprocessed text, `#line` and all, and no field tells them from later
  /// ones. This is above 0 if that way of counting fits the markers better, below 0 if worse, and 0 if it cannot be
  /// told.
  std::int64_t lead_of_rows() {
    constexpr Word dxc = 14;
    if (module_.header().generator >> 16 != dxc) return -1;
    std::int64_t lead = 0;
    for (const SourcePosition& position : sources_.positions)
      lead += fit_of(by_row(position), position) - fit_of(by_directives(position), position);
    return lead;
  }

  Instruction first_after(const SourcePosition& position) const {
    return module_[std::min(position.stated_by + 1, module_.size() - 1)];
  }

  std::string_view function_name(Id id) const {
    constexpr std::size_t longest = 256;
    return unmangled(annotations_.name(id).value_or("").substr(0, longest));
  }

  /// A function that calls less than its text does may hold the lines of any other.
  void find_functions() {
    NameTable calls;
    for (const Function& function : module_.functions()) {
      for (const Instruction call : module_.instructions(function)) {
        if (call.opcode() != Op::FunctionCall) continue;
        calls.add(
            sentence("{} {}", {function_name(function.id), function_name(as<ops::FunctionCall>(call).function())}), 0);
      }
    }
    for (const SourceText& text : texts_) {
      for (const SourceRow& row : text.rows) {
        if (!row.function.empty()) bodies_.add(row.function, AsWritten);
      }
    }
    for (const SourceText& text : texts_) {
      for (const auto& [caller, callee] : text.calls) {
        if (bodies_.find(callee) == none || calls.find(sentence("{} {}", {caller, callee})) != none) continue;
        bodies_.set_value(bodies_.add(caller, AsWritten), HasInlinedCalls);
      }
    }
  }

  void gather(std::span<const std::uint32_t> numberings, Word line) {
    for (const std::uint32_t index : numberings) {
      const auto& [text, rows] = numberings_[index];
      if (line < rows.first_line || line - rows.first_line >= rows.rows) continue;
      const SourceLine candidate{text, rows.first_row + (line - rows.first_line) + 1};
      if (row_of(candidate).has_code) candidates_.push_back(candidate);
    }
  }

  /// Keeps the candidates that pass a test, unless none does.
  void prefer(auto passes) {
    if (std::ranges::any_of(candidates_, passes)) std::erase_if(candidates_, std::not_fn(passes));
  }

  /// Whether the right row may be no candidate, or a candidate be of another file. To be the only one is then not
  /// enough.
  bool is_doubtful() const { return has_unknown_numbers_ || !nameless_.empty(); }

  void narrow(const SourcePosition& position) {
    const Instruction first = first_after(position);
    const std::string_view declared = unmangled(position.declared);
    const FunctionIndex holder = declared.empty() ? module_.function_of(first.index()) : none;
    const std::string_view function = holder == none ? "" : function_name(module_.functions()[holder].id);
    const NameIndex body = bodies_.find(function);
    const bool is_head = first.opcode() == Op::Function;
    const auto suits = [&](SourceLine line) {
      const SourceRow& row = row_of(line);
      if (!declared.empty()) return mentions_word(row.text.substr(0, longest_searched_row), declared);
      if (body == none) return false;
      if (row.function.empty()) return row.initialises && !is_head;
      return row.function == function || (bodies_.value(body) == HasInlinedCalls && !is_head);
    };
    if (is_doubtful()) std::erase_if(candidates_, std::not_fn(suits));
    prefer(suits);
    if (!declared.empty()) {
      const ShaderDebugOp kind{as<ops::ExtInst>(module_[position.stated_by]).number()};
      const std::string_view around = kind == ShaderDebugOp::DebugFunction ? declared : "";
      const bool is_local = kind == ShaderDebugOp::DebugLocalVariable;
      prefer([&](SourceLine line) { return (row_of(line).function == around) != is_local; });
    }
    const bool computes =
        declared.empty() && first.type() != 0 && !is_head && !is_debug_info(extended_set_of(module_, first));
    if (computes) prefer([&](SourceLine line) { return row_of(line).has_words; });
    // DXC embeds a header by itself, and again within the preprocessed text.
    if (nameless_.empty()) prefer([&](SourceLine line) { return line.file == position.stated.file; });
  }

  std::uint32_t stand_in_for(std::uint32_t file) {
    if (stand_ins_[file] == none) {
      stand_ins_[file] = sources_.files.size();
      const SourceFile& stated = sources_.files[file];
      sources_.files.push_back({.name = stated.name, .language = stated.language, .is_unmatched = true});
    }
    return stand_ins_[file];
  }

  const Module& module_;
  const Annotations annotations_;
  Sources& sources_;
  /// These three are by file.
  std::vector<SourceText> texts_;
  std::vector<NameIndex> path_of_file_;
  std::vector<std::uint32_t> stand_ins_;
  NameTable paths_;
  std::vector<NumberingOfText> numberings_;
  Adjacency numberings_by_path_;
  /// The numberings that a position in any file may mean.
  std::vector<std::uint32_t> nameless_;
  /// The functions that the texts define, each with its `Body`.
  NameTable bodies_;
  bool has_unknown_numbers_ = false;
  std::vector<SourceLine> candidates_;
};

}  // namespace

void match_with_text(const Module& module, Sources& sources) {
  const bool has_text = std::ranges::any_of(sources.files, [](const SourceFile& file) { return !file.text.empty(); });
  if (!has_text || sources.positions.empty()) return;
  Matcher(module, sources).match_all();
}

}  // namespace spirv
