#pragma once

#include "analysis/flow_graph.h"
#include "analysis/trace.h"

namespace spirv {

/// Blocks in the order in which structured code would state them: a construct's body comes before its continue
/// target, and both before its merge block. A block that no branch reaches and no listed header names is left out.
std::vector<BlockIndex> structured_order(const FlowGraph& graph, Trace* trace = nullptr);

}  // namespace spirv
