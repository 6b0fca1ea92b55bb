#include "wgsl/syntax/names.h"

namespace spirv::wgsl {
namespace {

/// Every use repeats a name, so a long one would make the text grow faster than the module.
constexpr std::size_t longest_name = 64;
/// After this many suffixes that are taken, one counter for all names keeps the search linear.
constexpr int most_attempts = 8;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

}  // namespace

std::string identifier_from(std::string_view wanted) {
  char name[longest_name + 1];
  std::size_t size = 0;
  for (const char letter : wanted.substr(0, longest_name)) {
    // glslang adds the parameter types: `shade(vf3;f1;`.
    if (letter == '(') break;
    if (is_letter(letter) || is_digit(letter)) {
      if (size == 0 && is_digit(letter)) name[size++] = 'v';
      name[size++] = letter;
    } else if (letter == '_' ? size != 1 || name[0] != '_' : size > 0 && name[size - 1] != '_') {
      name[size++] = '_';
    }
  }
  if (size > 0 && name[size - 1] == '_' && !wanted.ends_with('_')) --size;
  return size == 1 && name[0] == '_' ? "" : std::string(name, size);
}

bool Names::claim(std::string_view name, std::uint32_t scope) {
  if (what_ == Of::Members ? is_reserved(name) : is_reserved_or_predeclared(name)) return false;
  const auto [found, is_new] = holders_.try_emplace(name, Holder{scope});
  if (is_new) return true;
  Holder& holder = found->second;
  if (scope == everywhere || holder.scope == everywhere || holder.scope == scope) return false;
  holder.scope = scope;
  return true;
}

std::string_view Names::take(std::string_view wanted, std::uint32_t scope) {
  const std::string_view stem = arena_.keep(wanted);
  if (claim(stem, scope)) return stem;
  Holder& holder = holders_.try_emplace(stem, Holder{everywhere}).first->second;
  if (std::exchange(holder.suffix_scope, scope) != scope) holder.suffix = 0;
  for (int attempt = 0;; ++attempt) {
    const std::uint32_t suffix = attempt < most_attempts ? ++holder.suffix : ++spare_suffix_;
    const std::string_view name = arena_.text("{}_{}", {stem, suffix});
    if (claim(name, scope)) return name;
  }
}

std::string_view Names::type(std::string_view wanted) {
  static constexpr std::string_view generated[] = {"source", "destination", "index", "result", "value"};
  return std::ranges::contains(generated, wanted) ? global(sentence("{}_type", {wanted})) : global(wanted);
}

}  // namespace spirv::wgsl
