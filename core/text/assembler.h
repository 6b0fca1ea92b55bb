#pragma once

#include "module/module.h"
#include "text/line_map.h"
#include "text/name_table.h"

namespace spirv {

struct Assembly {
  Module module;
  /// The names that the text gave to ids, each with its id as the value.
  NameTable names;
  LineMap lines;
};

/// Gives the words that `spirv-as --preserve-numeric-ids` does. It also takes an id that is defined twice and an
/// instruction set that is not known, which are the diagnostics' to report.
Result<Assembly> assemble(std::string_view text);

}  // namespace spirv
