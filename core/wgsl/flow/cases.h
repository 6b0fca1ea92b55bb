#pragma once

#include "wgsl/flow/branches.h"
#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// One target of a switch, and the selectors that lead to it.
struct SwitchTarget {
  BlockIndex block;
  std::vector<Expression> selectors;
  bool is_default = false;
};

/// In block order. A target that is not a block of the function is `none`, and comes last.
std::vector<SwitchTarget> switch_targets(Body& body, const Structure& structure, Instruction choice);

/// Groups the targets into runs in which each falls into the next.
std::vector<std::vector<SwitchTarget>> chain_cases(const Branches& branches, std::vector<SwitchTarget> targets);

/// `case 1, 2, default`.
std::string_view case_label(Syntax& syntax, std::span<const SwitchTarget> targets);

/// A test that holds if the selector picks the first of the targets, and fails if it picks a later one.
Expression selects_first(Syntax& syntax, Expression selector, std::span<const SwitchTarget> targets);

}  // namespace spirv::wgsl
