#include "module/sentence.h"

#include <charconv>

namespace spirv {
namespace {

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  out += '"';
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == 0x7f) {
      out += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
      continue;
    }
    if (character == '"' || character == '\\') out += '\\';
    out += character;
  }
  out += '"';
}

void append_path(std::string& out, std::span<const Id> ids) {
  constexpr std::size_t shown_at_each_end = 6;
  for (std::size_t step = 0; step < ids.size(); ++step) {
    if (step > 0) out += " -> ";
    if (step == shown_at_each_end && ids.size() > 2 * shown_at_each_end + 1) {
      out += "... -> ";
      step = ids.size() - shown_at_each_end;
    }
    Part(Ref{ids[step]}).append_to(out);
  }
}

}  // namespace

void append_number(std::string& out, std::uint64_t number) {
  char digits[20];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

void Part::append_to(std::string& out) const {
  switch (kind_) {
    case Kind::Text: out += text_; break;
    case Kind::Ref: out += '%'; [[fallthrough]];
    case Kind::Number: append_number(out, number_); break;
    case Kind::Quoted: append_quoted(out, text_); break;
    case Kind::Path: append_path(out, ids_); break;
  }
}

std::string sentence(std::string_view pattern, std::initializer_list<Part> parts) {
  std::string out;
  out.reserve(pattern.size() + 8 * parts.size());
  for (const Part& part : parts) {
    const std::size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) break;
    out += pattern.substr(0, hole);
    part.append_to(out);
    pattern.remove_prefix(hole + 2);
  }
  out += pattern;
  return out;
}

}  // namespace spirv
