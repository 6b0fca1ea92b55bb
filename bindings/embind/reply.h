#pragma once

#include <emscripten/val.h>

#include <string>
#include <vector>

#include "module/error.h"

namespace spirv::bindings {

// A reply is a typed array over the heap, which saves Embind's copy. It lasts until the next call into the core, so
// the API decodes or copies it at once.

/// A `Uint8Array` of UTF-8.
emscripten::val reply(std::string text);
/// A `Uint32Array`.
emscripten::val reply(std::vector<Word> words);

/// A plain object with the fields of `SpirvError`, which the API throws.
emscripten::val refusal(const Error& error);

}  // namespace spirv::bindings
