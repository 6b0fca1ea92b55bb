#include "text/symbols.h"

#include <algorithm>

#include "text/integers.h"

namespace spirv {

SymbolIndex Symbols::intern_number(Id id) {
  SymbolIndex index = symbols_.size();
  if (id < dense_limit_) {
    if (id >= by_number_.size()) by_number_.resize(std::min(dense_limit_, 2UZ * id + 1), none);
    index = by_number_[id] = std::min(by_number_[id], index);
  } else {
    index = by_large_number_.value(by_large_number_.add({reinterpret_cast<const char*>(&id), sizeof id}, index));
  }
  if (index == symbols_.size()) symbols_.push_back({.id = id});
  return index;
}

SymbolIndex Symbols::intern_text(std::string_view text) {
  if (const NameIndex known = by_name_.find(text); known != none) return by_name_.value(known);
  if (text.empty() || !std::ranges::all_of(text, is_name_character)) return none;
  if (const LiteralBits number = parse_integer(text, word_format)) return intern_number(*number);
  by_name_.add(text, symbols_.size());
  symbols_.push_back({.is_named = true});
  return symbols_.size() - 1;
}

NameTable Symbols::number_the_names() {
  Id next = 1;
  for (NameIndex name = 0; name < by_name_.size(); ++name, ++next) {
    while (next < by_number_.size() && by_number_[next] != none) ++next;
    symbols_[by_name_.value(name)].id = next;
    by_name_.set_value(name, next);
  }
  return std::move(by_name_);
}

Id Symbols::bound() const {
  Id bound = 1;
  for (const Symbol& symbol : symbols_) bound = std::max(bound, symbol.id + 1);
  return bound;
}

}  // namespace spirv
