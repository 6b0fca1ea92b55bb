#include "module/sentence.h"

#include <charconv>

namespace spirv {
namespace {

void put_quoted(TextBuffer& out, std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  out.put('"');
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == 0x7f) {
      for (const char escape : {'\\', 'x', hex[byte / 16], hex[byte % 16]}) out.put(escape);
      continue;
    }
    if (character == '"' || character == '\\') out.put('\\');
    out.put(character);
  }
  out.put('"');
}

void put_path(TextBuffer& out, std::span<const Id> ids) {
  constexpr std::size_t shown_at_each_end = 6;
  for (std::size_t step = 0; step < ids.size(); ++step) {
    if (step > 0) out.put(" -> ");
    if (step == shown_at_each_end && ids.size() > 2 * shown_at_each_end + 1) {
      out.put("... -> ");
      step = ids.size() - shown_at_each_end;
    }
    Part(Ref{ids[step]}).put_into(out);
  }
}

void put_long_number(TextBuffer& out, std::uint64_t number) {
  std::string digits;
  append_number(digits, number);
  out.put(digits);
}

}  // namespace

void append_number(std::string& out, std::uint64_t number) {
  char digits[20];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

void Part::put_into(TextBuffer& out) const {
  const auto count = static_cast<std::size_t>(number_);
  switch (kind_) {
    case Kind::Text: return out.put({static_cast<const char*>(items_), count});
    case Kind::Ref: out.put('%'); [[fallthrough]];
    case Kind::Number: return number_ <= UINT32_MAX ? out.put_number(number_) : put_long_number(out, number_);
    case Kind::Quoted: return put_quoted(out, {static_cast<const char*>(items_), count});
    case Kind::Path: return put_path(out, {static_cast<const Id*>(items_), count});
  }
}

void put_sentence(TextBuffer& out, std::string_view pattern, std::initializer_list<Part> parts) {
  const Part* part = parts.begin();
  std::size_t done = 0;
  for (std::size_t at = 0; at + 1 < pattern.size() && part != parts.end(); ++at) {
    if (pattern[at] != '{' || pattern[at + 1] != '}') continue;
    out.put(pattern.substr(done, at - done));
    part++->put_into(out);
    done = at + 2;
  }
  out.put(pattern.substr(done));
}

std::string sentence(std::string_view pattern, std::initializer_list<Part> parts) {
  TextBuffer out(pattern.size() + 16 * parts.size());
  put_sentence(out, pattern, parts);
  return std::move(out).take();
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return sentence(count == 1 ? "{} {}" : "{} {}s", {count, noun});
}

std::string with_article(std::string_view noun) {
  const bool sounds_like_vowel =
      noun.find_first_of("8aeiouAEIO") == 0 || noun.starts_with("11-") || noun.starts_with("18-");
  return sentence(sounds_like_vowel ? "an {}" : "a {}", {noun});
}

}  // namespace spirv
