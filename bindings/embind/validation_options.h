#pragma once

#include <emscripten/val.h>

#include "module/error.h"
#include "validate/options.h"

namespace spirv::bindings {

/// Reads the object that the API's `checkedOptions` makes.
Result<ValidationOptions> validation_options(const emscripten::val& given);

}  // namespace spirv::bindings
