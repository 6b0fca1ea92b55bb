#pragma once

#include "inspect/sources.h"

namespace spirv {

/// Finds each stated position in the embedded texts. After `#line`, a number may belong to another file's text, or to
/// several rows, of which only one may suit the instruction. If none or several do, the position is left unmatched.
void match_with_text(const Module& module, Sources& sources);

}  // namespace spirv
