#include "inspect/source_text.h"

#include <charconv>
#include <optional>
#include <utility>

namespace spirv {
namespace {

/// Each `#line` under an `#if` adds a way to number what follows. Past this many, the numbers count as unknown.
constexpr std::size_t most_open_numberings = 8;

bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

bool is_word_letter(char letter) {
  return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

std::string_view take_while(std::string_view& rest, bool (*belongs)(char)) {
  const std::string_view taken(rest.begin(), std::ranges::find_if_not(rest, belongs));
  rest.remove_prefix(taken.size());
  return taken;
}

std::string_view take_word(std::string_view& rest) {
  take_while(rest, is_blank);
  const std::string_view word = take_while(rest, is_word_letter);
  take_while(rest, is_blank);
  return word;
}

std::optional<Word> number_in(std::string_view word) {
  Word number = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && stop == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

class TextReader {
 public:
  explicit TextReader(std::string_view file) { open({file, 1, 0}); }

  SourceText read(std::string_view text) && {
    while (!text.empty()) {
      std::string_view row = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(row.size() + 1, text.size()));
      if (row.ends_with('\r')) row.remove_suffix(1);
      text_.rows.push_back({row, function_});
      for (const std::size_t numbering : open_) ++text_.numberings[numbering].rows;
      read_row(row);
    }
    return std::move(text_);
  }

 private:
  void read_row(std::string_view rest) {
    SourceRow& row = text_.rows.back();
    bool is_directive = std::exchange(continues_directive_, false);
    while (!rest.empty()) {
      if (is_in_comment_) {
        is_in_comment_ = !rest.contains("*/");
        rest.remove_prefix(is_in_comment_ ? rest.size() : rest.find("*/") + 2);
      } else if (rest.starts_with("//")) {
        break;
      } else if (rest.starts_with("/*")) {
        is_in_comment_ = true;
        rest.remove_prefix(2);
      } else if (const std::string_view token = take_token(rest); token == "#" && !row.has_code && !is_directive) {
        is_directive = true;
        read_directive(rest);
      } else if (!is_directive && !is_blank(token[0])) {
        read_token(row, token);
      }
    }
    continues_directive_ = is_directive && row.text.ends_with('\\');
  }

  static std::string_view take_token(std::string_view& rest) {
    if (is_word_letter(rest[0])) return take_while(rest, is_word_letter);
    const std::size_t last = rest[0] == '"' ? std::min(rest.find('"', 1), rest.size() - 1) : 0;
    return std::exchange(rest, rest.substr(last + 1)).substr(0, last + 1);
  }

  void read_directive(std::string_view rest) {
    const std::string_view name = take_word(rest);
    if (name.starts_with("if")) ++conditions_;
    if (name == "endif" && conditions_ > 0) --conditions_;
    // A C preprocessor's output leaves out the word "line".
    if (name == "line" || number_in(name)) {
      const std::optional<Word> number = number_in(name == "line" ? take_word(rest) : name);
      renumber(number, rest);
    }
    if (name == "version") {
      const Word version = number_in(take_word(rest)).value_or(0);
      // Desktop GLSL before 3.30 gives the number to the directive itself, and not to the line after it.
      first_line_offset_ = version >= 110 && version < 300 ? 1 : 0;
    }
  }

  void renumber(std::optional<Word> number, std::string_view rest) {
    const bool is_plain =
        rest.empty() || rest[0] == '"' || is_word_letter(rest[0]) || rest.starts_with("//") || rest.starts_with("/*");
    if (conditions_ == 0 || open_.size() == most_open_numberings) {
      text_.has_unknown_numbers |= conditions_ > 0;
      open_.clear();
    }
    if (!number || !is_plain) {
      text_.has_unknown_numbers = true;
      return;
    }
    const Numbering& last = text_.numberings.back();
    const bool is_named = rest.starts_with('"');
    open({is_named ? rest.substr(1, rest.find('"', 1) - 1) : last.file, *number + first_line_offset_,
          static_cast<std::uint32_t>(text_.rows.size()), !is_named && (last.is_nameless || !take_word(rest).empty())});
  }

  void open(const Numbering& numbering) {
    open_.push_back(text_.numberings.size());
    text_.numberings.push_back(numbering);
  }

  void read_token(SourceRow& row, std::string_view token) {
    const std::string_view before = std::exchange(last_token_, token);
    const bool follows_name = token == "(" && !before.empty() && is_word_letter(before[0]);
    row.has_code = true;
    row.has_words |= is_word_letter(token[0]);
    if (function_.empty()) return read_outside_functions(row, token[0], follows_name ? before : "");
    if (follows_name) text_.calls.push_back({function_, before});
    if (token == "{") ++braces_;
    if (token == "}" && --braces_ == 0) function_ = {};
  }

  void read_outside_functions(SourceRow& row, char mark, std::string_view called) {
    if (brackets_ == 0 && !called.empty() && called != "layout" && called != "register") {
      head_ = called;
      head_row_ = text_.rows.size() - 1;
    }
    if (mark == '(' || mark == '[') ++brackets_;
    if ((mark == ')' || mark == ']') && brackets_ > 0) --brackets_;
    is_in_initialiser_ |= mark == '=' && brackets_ == 0;
    row.initialises |= is_in_initialiser_;
    if (mark == '{' && !is_in_initialiser_ && !head_.empty()) {
      function_ = std::exchange(head_, {});
      braces_ = 1;
      for (std::size_t at = head_row_; at < text_.rows.size(); ++at) text_.rows[at].function = function_;
    } else if (mark == ';') {
      head_ = {};
      brackets_ = 0;
      is_in_initialiser_ = false;
    }
  }

  SourceText text_;
  /// The numberings that may hold at this row.
  std::vector<std::size_t> open_;
  Word first_line_offset_ = 0;
  std::uint32_t conditions_ = 0;
  bool is_in_comment_ = false;
  bool continues_directive_ = false;

  std::string_view last_token_;
  /// The name that will be a function's if a brace opens before the declaration ends.
  std::string_view head_;
  std::size_t head_row_ = 0;
  std::string_view function_;
  std::uint32_t braces_ = 0;
  std::uint32_t brackets_ = 0;
  bool is_in_initialiser_ = false;
};

}  // namespace

SourceText read_source_text(std::string_view file, std::string_view text) { return TextReader(file).read(text); }

bool starts_token(std::string_view row, std::size_t at) {
  return at < row.size() && !is_blank(row[at]) && (at == 0 || !is_word_letter(row[at - 1]) || !is_word_letter(row[at]));
}

bool mentions_word(std::string_view text, std::string_view word) {
  while (!text.empty()) {
    if (take_while(text, is_word_letter) == word) return true;
    text.remove_prefix(text.empty() ? 0 : 1);
  }
  return false;
}

}  // namespace spirv
