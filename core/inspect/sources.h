#pragma once

#include <string>

#include "module/module.h"

namespace spirv {

struct SourceFile {
  /// Empty for text that is embedded without a name.
  std::string_view name;
  std::string_view language;
  /// Empty if the module does not embed it.
  std::string text;
};

/// A line marker, and the instructions that it speaks for.
struct SourceRun {
  InstructionIndex marker;
  /// How many follow the marker. May be 0.
  std::uint32_t count;
  std::uint32_t file;
  Word line;
  Word column;
};

/// The source files that `OpSource`, `OpLine` and the debug information sets name, and what came from each line.
struct Sources {
  std::vector<SourceFile> files;
  /// In module order.
  std::vector<SourceRun> runs;

  /// The run that an instruction is in or is the marker of, or null.
  const SourceRun* run_of(InstructionIndex instruction) const;
};

Sources find_sources(const Module& module);

}  // namespace spirv
