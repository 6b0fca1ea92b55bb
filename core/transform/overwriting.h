#pragma once

#include "analysis/dominators.h"
#include "analysis/flow_graph.h"
#include "transform/variable_uses.h"

namespace spirv {

/// `Unknown` is the answer of a search that would take too long.
enum class Overwritten : std::uint8_t { Always, NotAlways, Unknown };

/// Tells whether a function writes the whole of a variable, at once or in parts, on every path to every read of it.
/// One search serves all the variables of a function, and each costs in proportion to its own accesses.
class OverwriteSearch {
 public:
  OverwriteSearch(const Module& module, const Function& function);

  Overwritten run(std::span<const MemoryUse> accesses);

 private:
  OverwriteSearch(const Module& module, const FlowGraph& graph);
  Overwritten check(std::span<const MemoryUse> accesses, Extent part);
  bool spend(std::size_t steps);

  const Module& module_;
  Function function_;
  Adjacency predecessors_;
  Dominators dominators_;
  /// By block: the last check that found it to write the part, and the last that needed the part at its start.
  std::vector<std::uint32_t> writes_in_;
  std::vector<std::uint32_t> needed_in_;
  std::uint32_t check_ = 0;
  std::size_t steps_left_ = 0;
};

}  // namespace spirv
