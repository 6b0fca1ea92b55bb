#pragma once

#include "analysis/facts.h"
#include "run/shapes.h"

namespace spirv::run {

/// Lowers an entry point and all that it calls. Whatever cannot be run becomes a step that says so when it is reached,
/// so this never fails. `constants` and `shapes` are those of the run's specialization.
Program lower(const Facts& facts, const Constants& constants, const Shapes& shapes, const EntryPoint& entry_point,
              const Request& request);

}  // namespace spirv::run
