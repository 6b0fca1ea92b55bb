#pragma once

#include <string>

#include "text/id_names.h"

namespace spirv {

/// The text that `spirv-dis` prints. A module that it cannot read prints too, in a way that assembles to the same
/// instructions. Refuses only if the text would be too long for a JavaScript string.
Result<std::string> disassemble(const Module& module, const IdNames& names);

/// The tool and its version, as on the `; Generator:` line.
std::string generator_text(Word generator);
/// Such as `1.3`.
std::string version_text(Word version);

}  // namespace spirv
