#pragma once

#include <string>

#include "module/module.h"

namespace spirv {

class Constants;

struct SourceFile {
  /// Empty for text that is embedded without a name.
  std::string_view name;
  std::string_view language;
  /// Empty if the module does not embed it.
  std::string text;
  /// Whether it stands in for an embedded file of the same name, to hold the lines that match none of that text.
  bool is_unmatched = false;
  /// How many lines of the compiler's own stood above the text, and have been left out.
  Word preamble_lines = 0;
};

/// A line, counted from 1, of one of the files.
struct SourceLine {
  std::uint32_t file;
  Word line;

  bool operator==(const SourceLine&) const = default;
};

/// Where one or more instructions came from.
struct SourcePosition {
  /// As the module has it, which is how the compiler's own messages would put it.
  SourceLine stated;
  /// Where that is in the embedded text, which `#line` makes another matter. Failing that, in a file without text.
  SourceLine found;
  /// 0 if the module does not say.
  Word column;
  /// The line marker or the debug instruction that states it.
  InstructionIndex stated_by;
  /// The name of what a debug instruction declares there, or empty.
  std::string_view declared;
  /// The found line's bytes in its file's text.
  std::uint32_t text_offset = 0;
  std::uint32_t text_size = 0;
};

/// Neighbouring instructions that came from one line.
struct SourceRun {
  InstructionIndex first;
  std::uint32_t count;
  SourceLine found;
};

/// The source files that `OpSource`, `OpLine` and the debug information sets name, and what came from each line.
struct Sources {
  std::vector<SourceFile> files;
  std::vector<SourcePosition> positions;
  /// By instruction, an index into `positions` or `none`. Empty if there are no positions.
  std::vector<std::uint32_t> position_indexes;

  /// Null if the module does not say where the instruction came from.
  const SourcePosition* position_of(InstructionIndex instruction) const;
  /// The line's text, with its indentation, and ending in `…` if it was too long to give whole. It is empty if the text
  /// is not embedded, or cannot be matched.
  std::string quote(const SourcePosition& position) const;
  /// In module order, and without the instructions that state the positions.
  std::vector<SourceRun> runs() const;
};

Sources find_sources(const Constants& constants);

}  // namespace spirv
