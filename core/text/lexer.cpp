#include "text/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace spirv {
namespace {

constexpr char escape = '\x1b';
constexpr std::string_view no_break_space = "\u00a0";
constexpr std::string_view unicode_spaces[] = {no_break_space, "\u2002", "\u2003", "\u2007", "\u2009",
                                               "\u200b",       "\u202f", "\u3000", "\ufeff"};

enum class CharacterClass : std::uint8_t { Name, Other, Foreign, Separator };

constexpr auto character_classes = [] {
  std::array<CharacterClass, 256> classes{};
  for (std::size_t byte = 0; byte < classes.size(); ++byte) {
    if (!is_name_character(byte)) classes[byte] = byte < 0x80 ? CharacterClass::Other : CharacterClass::Foreign;
  }
  for (const char separator : std::string_view(" \t\r\n\f\v;,()=\"")) classes[separator] = CharacterClass::Separator;
  classes[escape] = CharacterClass::Foreign;
  return classes;
}();

CharacterClass class_of(char character) { return character_classes[static_cast<unsigned char>(character)]; }

using Bytes = signed char __attribute__((ext_vector_type(16)));

/// Passes the bytes for which `holds` sets the lane, sixteen at a time. It may stop short within sixteen of `end`.
template <typename Test>
const char* past(const char* at, const char* end, Test holds) {
  using Flags = bool __attribute__((ext_vector_type(16)));
  for (Bytes bytes{}; end - at >= 16; at += 16) {
    std::memcpy(&bytes, at, 16);
    const auto flags = std::bit_cast<std::uint16_t>(__builtin_convertvector(holds(bytes), Flags));
    if (flags != UINT16_MAX) return at + std::countr_one(flags);
  }
  return at;
}

const char* past_indentation(const char* at, const char* end) {
  return past(at, end, [](Bytes bytes) { return bytes == ' '; });
}

/// No separator is a digit or comes after `=`, and the bytes of other scripts are negative.
const char* past_letters_and_digits(const char* at, const char* end) {
  return past(at, end, [](Bytes bytes) { return (bytes > '=') | ((bytes >= '0') & (bytes <= '9')); });
}

/// A C string or a DOS file may have been saved with the character that ends it.
std::string_view without_terminator(std::string_view text) {
  while (text.ends_with('\0') || text.ends_with('\x1a')) text.remove_suffix(1);
  return text;
}

}  // namespace

Lexer::Lexer(std::string_view text)
    : text_(without_terminator(text)),
      at_(text_.data()),
      end_(at_ + text_.size()),
      line_end_(text.contains('\n') ? '\n' : '\r') {
  skip_space();
  preamble_ = text_.substr(0, at_ - text_.data());
  advance();
}

std::size_t Lexer::foreign_space_at(const char* at) const {
  const std::string_view rest(at, end_);
  if (rest.starts_with("\x1b[")) {
    const std::size_t last = rest.find_first_not_of("0123456789;", 2);
    return last < rest.size() && (rest[last] == 'm' || rest[last] == 'K') ? last + 1 : 0;
  }
  for (const std::string_view space : unicode_spaces) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

void Lexer::skip_comment() {
  at_ = std::find(at_, end_, line_end_);
  if (at_[-1] == '\r') has_windows_line_ends_ = true;
}

void Lexer::skip_space() {
  // Nearly every token is followed by one space, or by a line end and indentation.
  const char* at = at_;
  if (at != end_ && *at == ' ') {
    ++at;
  } else if (at != end_ && *at == line_end_) {
    ++line_;
    at = past_indentation(at + 1, end_);
  }
  at_ = at;
  if (at != end_ && class_of(*at) > CharacterClass::Other && *at != '=') skip_any_space();
}

void Lexer::skip_any_space() {
  while (at_ != end_) {
    const char character = *at_;
    if (character == ' ') {
      ++at_;
    } else if (class_of(character) <= CharacterClass::Other) {
      return;
    } else if (character == line_end_) {
      ++line_;
      at_ = past_indentation(at_ + 1, end_);
    } else if (character == ';') {
      skip_comment();
    } else if (character >= '\t' && character <= '\r') {
      has_windows_line_ends_ |= character == '\r';
      ++at_;
    } else {
      const std::size_t length = class_of(character) == CharacterClass::Foreign ? foreign_space_at(at_) : 0;
      if (length == 0) return;
      has_colour_ |= character == escape;
      has_no_break_spaces_ |= character == no_break_space[0];
      at_ += length;
    }
  }
}

bool Lexer::is_at_separator() const { return at_ == end_ || class_of(*at_) == CharacterClass::Separator; }

void Lexer::read_word() {
  at_ = past_letters_and_digits(at_, end_);
  if (!is_at_separator()) read_any_word();
}

void Lexer::read_any_word() {
  while (!is_at_separator() && (class_of(*at_) != CharacterClass::Foreign || foreign_space_at(at_) == 0)) ++at_;
}

void Lexer::read_id() {
  constexpr std::ptrdiff_t most_digits = 9;
  const char* const first = at_ + 1;
  const char* at = first;
  Id number = 0;
  for (; at != end_ && *at >= '0' && *at <= '9'; ++at) number = number * 10 + (*at - '0');
  at_ = at;
  if (!is_at_separator()) read_word();
  const bool is_decimal = at == at_ && at != first && at - first <= most_digits && *first != '0';
  token_.number = is_decimal ? number : none;
  token_.kind = Token::Kind::Id;
}

void Lexer::read_string() {
  bool is_escaped = false;
  for (++at_; at_ != end_ && (is_escaped || *at_ != '"'); ++at_) {
    if (*at_ == line_end_) ++line_;
    is_escaped = !is_escaped && *at_ == '\\';
  }
  token_.kind = at_ == end_ ? Token::Kind::UnterminatedString : Token::Kind::String;
  if (at_ != end_) ++at_;
}

void Lexer::advance() {
  const char* const start = at_;
  token_.line = line_;
  token_.line_breaks = line_ - line_of_last_token_;
  if (start == end_) {
    token_.kind = Token::Kind::End;
  } else if (*start == '%') {
    read_id();
  } else if (*start == '"') {
    read_string();
  } else {
    ++at_;
    if (class_of(*start) != CharacterClass::Separator) read_word();
    const bool is_opcode = at_ - start > 2 && start[0] == 'O' && start[1] == 'p' && start[2] >= 'A' && start[2] <= 'Z';
    token_.kind = is_opcode ? Token::Kind::Opcode : *start == '!' ? Token::Kind::RawWord : Token::Kind::Other;
  }
  token_.text = {start, at_};
  line_of_last_token_ = line_;
  skip_space();
  if (token_.kind == Token::Kind::Id && at_ != end_ && *at_ == '=') {
    token_.kind = Token::Kind::Result;
    ++at_;
    skip_space();
  }
}

std::string Lexer::string_value() const {
  std::string value;
  const char* const last = &token_.text.back();
  for (const char* at = token_.text.data() + 1; at < last; ++at) {
    const std::size_t foreign = class_of(*at) == CharacterClass::Foreign ? foreign_space_at(at) : 0;
    if (foreign != 0 && *at == escape && has_colour_) {
      at += foreign - 1;
    } else if (foreign != 0 && *at == no_break_space[0] && has_no_break_spaces_) {
      value += ' ';
      at += foreign - 1;
    } else if (*at != '\r' || at[1] != '\n' || !has_windows_line_ends_) {
      if (*at == '\\') ++at;
      value += *at;
    }
  }
  return value;
}

Error Lexer::error_at(const Token& token, std::string_view code, std::string message) const {
  std::string_view before = text_.substr(0, token.text.data() - text_.data());
  if (before.starts_with("\ufeff")) before.remove_prefix(3);
  before.remove_prefix(before.rfind(line_end_) + 1);
  // Editors count UTF-16 code units.
  std::uint32_t column = 1;
  for (const char character : before) {
    const auto byte = static_cast<unsigned char>(character);
    column += byte >= 0xf0 ? 2 : byte >> 6 == 0b10 ? 0 : 1;
  }
  return {code, std::move(message), token.line, column};
}

}  // namespace spirv
