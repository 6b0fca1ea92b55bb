#include "transform/overwriting.h"

#include <algorithm>

namespace spirv {
namespace {

/// Each variable has a budget of its own, so that its answer does not depend on the other variables.
constexpr std::size_t steps_per_access = 256;

/// In module order, with an instruction's read ahead of its write.
std::vector<MemoryUse> in_order(std::span<const MemoryUse> accesses) {
  std::vector<std::uint64_t> keys;
  keys.reserve(accesses.size());
  for (std::size_t at = 0; at < accesses.size(); ++at) {
    keys.push_back((2 * std::uint64_t{accesses[at].instruction} + !accesses[at].is_read) << 32 | at);
  }
  std::ranges::sort(keys);
  std::vector<MemoryUse> ordered;
  ordered.reserve(accesses.size());
  for (const std::uint64_t key : keys) ordered.push_back(accesses[static_cast<std::uint32_t>(key)]);
  return ordered;
}

}  // namespace

OverwriteSearch::OverwriteSearch(const Module& module, const Function& function)
    : OverwriteSearch(module, build_flow_graph(module, function)) {}

OverwriteSearch::OverwriteSearch(const Module& module, const FlowGraph& graph)
    : module_(module),
      function_(graph.function),
      predecessors_(graph.successors.reversed()),
      dominators_(graph.successors),
      writes_in_(graph.blocks.size()),
      needed_in_(graph.blocks.size()) {}

Overwritten OverwriteSearch::run(std::span<const MemoryUse> unordered) {
  const std::vector<MemoryUse> accesses = in_order(unordered);
  steps_left_ = steps_per_access * accesses.size();
  const Extent whole;
  const Overwritten at_once = check(accesses, whole);
  if (at_once != Overwritten::NotAlways) return at_once;

  // Between two neighbouring cuts, a write covers everything or nothing.
  std::vector<std::uint64_t> cuts{whole.begin, whole.end};
  for (const MemoryUse& access : accesses) cuts.insert(cuts.end(), {access.written.begin, access.written.end});
  std::ranges::sort(cuts);
  for (std::size_t at = 1; at < cuts.size(); ++at) {
    const Overwritten part = cuts[at - 1] == cuts[at] ? Overwritten::Always : check(accesses, {cuts[at - 1], cuts[at]});
    if (part != Overwritten::Always) return part;
  }
  return Overwritten::Always;
}

bool OverwriteSearch::spend(std::size_t steps) {
  if (steps > steps_left_) return false;
  steps_left_ -= steps;
  return true;
}

// Searches back from the reads. A path that gets to the function's start without meeting a write carries state.
Overwritten OverwriteSearch::check(std::span<const MemoryUse> accesses, Extent part) {
  if (!spend(accesses.size())) return Overwritten::Unknown;
  ++check_;
  std::vector<BlockIndex> needing;
  const auto need_at_start = [&](BlockIndex block) {
    if (writes_in_[block] != check_ && std::exchange(needed_in_[block], check_) != check_) needing.push_back(block);
  };
  BlockIndex first_writer = none;
  for (const MemoryUse& access : accesses) {
    const BlockIndex block = module_.block_in(function_, access.instruction);
    if (access.is_read) {
      need_at_start(block);
    } else if (access.written.covers(part)) {
      writes_in_[block] = check_;
      first_writer = std::min(first_writer, block);
    }
  }
  while (!needing.empty()) {
    const BlockIndex block = needing.back();
    needing.pop_back();
    if (!dominators_.is_reachable(block)) continue;
    if (block == 0 || first_writer == none) return Overwritten::NotAlways;
    // The usual case, however far the write is from the read.
    if (block != first_writer && dominators_.dominates(first_writer, block)) continue;
    if (!spend(predecessors_[block].size())) return Overwritten::Unknown;
    for (const BlockIndex predecessor : predecessors_[block]) need_at_start(predecessor);
  }
  return Overwritten::Always;
}

}  // namespace spirv
