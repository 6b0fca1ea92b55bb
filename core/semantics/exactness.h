#pragma once

#include "semantics/scalars.h"

namespace spirv {

/// Whether `result`, which `compute` gave, is the true result with nothing rounded, so that no rounding mode or
/// treatment of denormals, infinities and NaNs could give another. Always so where no float takes part.
bool is_exact(const ScalarComputation& computation, std::uint64_t result);

}  // namespace spirv
