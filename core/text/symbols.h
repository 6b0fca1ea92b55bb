#pragma once

#include "text/lexer.h"
#include "text/name_table.h"

namespace spirv {

using SymbolIndex = std::uint32_t;

/// What the assembler knows of an id.
struct Symbol {
  /// A named id has 0 until the text ends, when the numbers that are free are known.
  Id id;
  /// The word at which its first definition starts, or `none`.
  std::uint32_t definition = none;
  SymbolIndex type = none;
  bool is_named = false;
  /// Of an import.
  ExtSet set = ExtSet::Unknown;
};

/// The ids of one text. Numbers are kept, and names fill the gaps between them in order of first mention.
class Symbols {
 public:
  explicit Symbols(std::size_t text_size) : dense_limit_(text_size) {}

  /// The symbol of an id token, or `none` if it is no legal id.
  SymbolIndex intern(const Token& token) {
    const bool is_known = token.number < by_number_.size() && by_number_[token.number] != none;
    return is_known               ? by_number_[token.number]
           : token.number == none ? intern_text(token.text.substr(1))
                                  : intern_number(token.number);
  }
  Symbol& operator[](SymbolIndex index) { return symbols_[index]; }

  /// Gives each named symbol its id, and returns the names with those ids as their values. Call it once, at the end.
  NameTable number_the_names();
  Id bound() const;

 private:
  [[gnu::noinline]] SymbolIndex intern_text(std::string_view text);
  [[gnu::noinline]] SymbolIndex intern_number(Id id);

  std::vector<Symbol> symbols_;
  /// Numbers below this are looked up directly. It is more than the text can have ids.
  std::size_t dense_limit_;
  std::vector<SymbolIndex> by_number_;
  NameTable by_large_number_;
  NameTable by_name_;
};

}  // namespace spirv
