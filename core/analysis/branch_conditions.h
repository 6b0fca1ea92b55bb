#pragma once

#include <string>

#include "analysis/flow_graph.h"

namespace spirv {

struct BranchCondition {
  BlockIndex block;
  /// "true", "false", "default" or case values, joined by commas; empty for `OpBranch`.
  std::string when;
};

/// A block's successors, in the graph's order, each with when it is taken.
std::vector<BranchCondition> branch_conditions(const Module& module, const FlowGraph& graph, BlockIndex source);

}  // namespace spirv
