#pragma once

#include "transform/optimize/draft.h"

namespace spirv::optimize {

/// What `inline` will do, decided from the input alone. Making one records the decision on every call and callee.
struct InlinePlan {
  struct Callee {
    /// How many calls of it are inlined.
    std::uint32_t inlined_calls = 0;
    /// Whether nothing else needs it, so that the last of those calls can take its body.
    bool dissolves = false;
    bool has_calls_to_inline = false;
  };

  explicit InlinePlan(Draft& draft);

  /// Each function after all those that are inlined into it.
  std::vector<FunctionIndex> order;
  std::vector<Callee> functions;
  /// By instruction.
  std::vector<bool> is_inlined;
};

}  // namespace spirv::optimize
