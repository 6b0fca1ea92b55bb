#pragma once

#include <optional>

#include "module/module.h"

// The version of a module that comes from assembly, where no instruction states it.

namespace spirv {

inline constexpr Word latest_version = version_word(1, 6);

/// The version on the `; Version:` line among these comments.
std::optional<Word> stated_version(std::string_view comments);

/// The latest version, unless the module follows rules that 1.4 replaced: then it is 1.3.
Word implied_version(const Module& module);

}  // namespace spirv
