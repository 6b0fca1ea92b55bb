#pragma once

#include "run/lower.h"
#include "run/machine.h"

namespace spirv::run {

/// All that one run of an entry point needs, each part made from those before it. `facts` outlives it.
struct Run {
  Run(const Facts& facts, const EntryPoint& entry_point, const Request& asked,
      std::span<const SpecializedValue> specialization)
      : request(asked),
        constants(facts.types(), facts.annotations(), specialization),
        shapes(constants, facts.annotations()),
        program(lower(facts, constants, shapes, entry_point, request)),
        machine(facts, shapes, program, request) {}

  const Request request;
  const Constants constants;
  const Shapes shapes;
  const Program program;
  Machine machine;
};

}  // namespace spirv::run
