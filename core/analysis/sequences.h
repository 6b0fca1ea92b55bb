#pragma once

#include "analysis/structure.h"

namespace spirv {

/// Numbers each position by the list of statements that it belongs to in structured code. Blocks share a number when
/// they follow one another at one level, so an expression can move between them without entering a loop or an arm.
std::vector<std::uint32_t> statement_sequences(const Structure& structure);

}  // namespace spirv
