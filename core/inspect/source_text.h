#pragma once

#include <string_view>
#include <vector>

#include "module/instruction.h"

namespace spirv {

/// One line of a text. It is called a row to tell it from the line number that `#line` gives it.
struct SourceRow {
  /// Without the line ending.
  std::string_view text;
  /// The name of the function whose head or body it is part of, or empty.
  std::string_view function;
  /// Whether it has anything besides comments and directives, and whether that is more than punctuation.
  bool has_code = false;
  bool has_words = false;
  /// Whether it is part of a global's initialiser, which an entry point may run.
  bool initialises = false;
};

/// Rows that the compiler numbers in sequence, as lines of one file.
struct Numbering {
  std::string_view file;
  Word first_line;
  std::uint32_t first_row;
  /// Whether the directive gave a number in place of the file. glslang's markers then name whichever file came last.
  bool is_nameless = false;
  std::uint32_t rows = 0;
};

struct SourceCall {
  std::string_view caller;
  std::string_view callee;
};

/// As much of a GLSL, HLSL, Slang or C text as can be told without preprocessing it. It points into that text.
struct SourceText {
  std::vector<SourceRow> rows;
  /// They overlap after a `#line` that `#if` may have switched off.
  std::vector<Numbering> numberings;
  /// Every name that a function's body follows with `(`.
  std::vector<SourceCall> calls;
  /// Whether some rows have no known number, as after a `#line` whose argument is a macro.
  bool has_unknown_numbers = false;
};

SourceText read_source_text(std::string_view file, std::string_view text);

/// Whether a text has this identifier, and not only as part of a longer one.
bool mentions_word(std::string_view text, std::string_view word);

/// Whether a token starts at this byte of a row.
bool starts_token(std::string_view row, std::size_t at);

}  // namespace spirv
