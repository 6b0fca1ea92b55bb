#pragma once

#include <vector>

#include "module/adjacency.h"

namespace spirv {

/// For each node of a graph, whether a path leads from it back to itself.
std::vector<bool> nodes_on_cycles(const Adjacency& graph);

}  // namespace spirv
