#include "diff/prints.h"

namespace spirv::diff {
namespace {

/// One step of colour refinement. Debug instructions say nothing of what they use, since one side may lack them.
std::vector<Hash> widened(const Graph& graph, const std::vector<Hash>& prints) {
  std::vector<Hash> wider(prints.size());
  for (const Function& function : graph.module().functions()) {
    for (Node node = function.begin; node < function.end; ++node) {
      Hash with_operands = mix(0, prints[node]);
      std::uint32_t slot = 0;
      for (const Node target : graph.targets(node)) {
        ++slot;
        if (graph.owner(target) != function.begin) continue;
        with_operands = mix(with_operands, prints[target]);
        if (!graph.is_debug(node)) wider[target] += mix(prints[node], slot);
      }
      wider[node] += with_operands;
    }
  }
  return wider;
}

}  // namespace

std::vector<Hash> own_prints(const Pairing& pairing, Side side) {
  const Graph& graph = pairing[side];
  std::vector<Hash> own(graph.size());
  for (const Function& function : graph.module().functions()) {
    for (Node node = function.begin; node < function.end; ++node) {
      Hash print = graph.literals(node);
      for (const Node target : graph.targets(node)) {
        const bool is_local = graph.role(target) == Role::Undefined ||
                              (graph.owner(target) == function.begin && target != function.begin);
        print = mix(print, is_local ? none : pairing.identity(side, target));
      }
      own[node] = print;
    }
  }
  return own;
}

Hash content_print(const Graph& graph, std::span<const Hash> own, Node begin, Node end) {
  Hash print = 1;
  for (Node node = begin; node < end; ++node) {
    if (!graph.is_debug(node)) print = mix(print, own[node]);
  }
  return print;
}

LocalPrints local_prints(const Pairing& pairing, Side side) {
  const Graph& graph = pairing[side];
  LocalPrints prints{.own = own_prints(pairing, side)};
  prints.near = widened(graph, prints.own);
  for (const Function& function : graph.module().functions()) {
    for (const Block& block : graph.module().blocks(function)) {
      prints.near[block.begin] = content_print(graph, prints.own, block.begin, block.end);
    }
  }
  prints.wide = widened(graph, prints.near);
  for (Node node = 0; node < graph.size(); ++node)
    prints.wide[node] += pairing.name(side, node) + graph.decorations(node);
  return prints;
}

}  // namespace spirv::diff
