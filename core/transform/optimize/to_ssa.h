#pragma once

#include "analysis/facts.h"
#include "analysis/trace.h"

namespace spirv::optimize {

struct PhiTrace {
  Id variable = 0;
  Trace steps;
};

/// Runs `to-ssa` on one function, and records how it places the phis of one variable and renames it. With a `variable`
/// of 0, that is the first that gets a phi, or else the first that becomes a value. A variable that stays in memory has
/// one step, which says why. There are no steps if the function has no such variable.
PhiTrace trace_phis(const Facts& facts, const Function& function, Id variable);

}  // namespace spirv::optimize
