#pragma once

#include <string>
#include <string_view>

#include "module/error.h"

namespace spirv {

struct Token {
  enum class Kind : std::uint8_t {
    End,
    /// `%name`.
    Id,
    /// `%name =`. Its text is the id alone.
    Result,
    /// Its text has the quotes and the backslashes.
    String,
    UnterminatedString,
    /// `!123`.
    RawWord,
    /// A word that starts with `Op` and a capital.
    Opcode,
    /// Any other word, or a punctuation mark.
    Other,
  };

  Kind kind = Kind::End;
  std::string_view text;
  std::uint32_t line = 1;
  /// How many lines end between the previous token and this one.
  std::uint32_t line_breaks = 0;
  /// Of an id that is a short decimal number, or `none`.
  Id number = none;
};

/// Splits assembly into tokens. Colour escapes, no-break spaces and Windows line ends that stand between tokens were
/// put there on the text's travels, so they count as spaces and are undone inside strings too.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  const Token& token() const { return token_; }
  void advance();

  /// The comments before the first token.
  std::string_view preamble() const { return preamble_; }
  /// The characters that the current string token stands for.
  std::string string_value() const;
  /// An error at a token, or at a part of one.
  Error error_at(const Token& token, std::string_view code, std::string message) const;

 private:
  [[gnu::always_inline]] inline void skip_space();
  [[gnu::noinline]] void skip_any_space();
  void skip_comment();
  /// The length of the colour escape or Unicode space at a position, or 0.
  std::size_t foreign_space_at(const char* at) const;
  void read_id();
  void read_string();
  bool is_at_separator() const;
  void read_word();
  [[gnu::noinline]] void read_any_word();

  std::string_view text_;
  std::string_view preamble_;
  const char* at_;
  const char* end_;
  Token token_;
  std::uint32_t line_ = 1;
  std::uint32_t line_of_last_token_ = 1;
  /// A carriage return, in text that has no line feed.
  char line_end_;
  bool has_windows_line_ends_ = false;
  bool has_colour_ = false;
  bool has_no_break_spaces_ = false;
};

/// Letters, digits and the underscore: what an id's name is made of.
constexpr bool is_name_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

}  // namespace spirv
