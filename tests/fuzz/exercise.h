#pragma once

#include "text/assembler.h"

namespace spirv {

/// Takes a module through every analysis, printer and pass, and aborts if an invariant breaks.
void exercise(const Assembly& assembly);

}  // namespace spirv
