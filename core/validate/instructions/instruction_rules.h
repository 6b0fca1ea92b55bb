#pragma once

#include "validate/rules.h"

namespace spirv::validate {

/// Adds the rules about what each instruction takes and gives, and about the stages that may use it.
void add_instruction_rules(Rules& rules);

}  // namespace spirv::validate
