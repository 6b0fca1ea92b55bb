#include "diff/moves.h"

#include <numeric>

#include "analysis/changes.h"
#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv::diff {
namespace {

/// Marks the fewest globals without which a module's sections would be in order.
std::vector<bool> find_strays(const Module& module) {
  std::array<std::uint32_t, std::to_underlying(Section::Functions) + 2> next_rank{};
  std::vector<std::uint32_t> ranks(module.size(), std::to_underlying(Section::Functions));
  for (const InstructionIndex index : module.globals()) ranks[index] = std::to_underlying(section_of(module, index));
  for (const std::uint32_t section : ranks) ++next_rank[section + 1];
  std::partial_sum(next_rank.begin(), next_rank.end(), next_rank.begin());
  for (std::uint32_t& rank : ranks) rank = next_rank[rank]++;
  // An extended instruction outside functions may stand before them or after.
  for (const InstructionIndex index : module.globals()) {
    if (is_extended(module.opcode(index))) ranks[index] = none;
  }
  std::vector<bool> strays = longest_increasing(ranks);
  strays.flip();
  return strays;
}

class MoveFinder {
 public:
  explicit MoveFinder(const Pairing& pairing)
      : pairing_(pairing),
        before_(pairing[Before].module()),
        after_(pairing[After].module()),
        moves_(after_.size(), none) {}

  std::vector<Node> find() && {
    find_in_globals();
    std::vector<Node> heads;
    for (const Function& function : after_.functions()) heads.push_back(function.begin);
    const std::vector<bool> stays = staying(heads);
    for (std::size_t at = 0; at < heads.size(); ++at) find_in(after_.functions()[at], stays[at] ? none : heads[at]);
    return std::move(moves_);
  }

 private:
  Node origin(Node after) const { return partner_instruction(pairing_, After, after); }

  std::vector<bool> staying(Nodes nodes) const {
    std::vector<Node> origins;
    origins.reserve(nodes.size());
    for (const Node node : nodes) origins.push_back(origin(node));
    return longest_increasing(origins);
  }

  /// Those that keep their order go with `whole`. Of the others, neighbours on both sides go together.
  void find_among(Nodes nodes, Node whole) {
    const std::vector<bool> stays = staying(nodes);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Node node = nodes[at];
      if (origin(node) == none) continue;
      const bool follows = at > 0 && !stays[at - 1] && origin(node) > 0 && origin(nodes[at - 1]) == origin(node) - 1;
      moves_[node] = stays[at] ? whole : follows ? moves_[nodes[at - 1]] : node;
    }
  }

  void find_in_globals() {
    std::vector<Node> ordered;
    for (const Node node : after_.globals()) {
      const Op opcode = after_.opcode(node);
      if (opcode == Op::Source || opcode == Op::SourceContinued) ordered.push_back(node);
    }
    find_among(ordered, none);
    const Both<std::vector<bool>> strays{find_strays(before_), find_strays(after_)};
    for (const Node node : after_.globals()) {
      if (origin(node) != none && strays[Before][origin(node)] != strays[After][node]) moves_[node] = node;
    }
  }

  void find_in(const Function& function, Node whole) {
    std::vector<Node> labels;
    for (const Block& block : after_.blocks(function)) labels.push_back(block.begin);
    const std::vector<bool> stays = staying(labels);
    for (std::size_t at = 0; at < labels.size(); ++at) {
      if (stays[at] || origin(labels[at]) == none) continue;
      const Block* const former = before_.block_of(origin(labels[at]));
      std::vector<Node> members;
      for (Node node = labels[at]; node < after_.blocks(function)[at].end; ++node) {
        if (origin(node) != none && before_.block_of(origin(node)) == former) members.push_back(node);
      }
      find_among(members, labels[at]);
    }
    std::vector<Node> rest;
    for (Node node = function.begin; node < function.end; ++node) {
      if (moves_[node] == none) rest.push_back(node);
    }
    find_among(rest, whole);
  }

  const Pairing& pairing_;
  const Module& before_;
  const Module& after_;
  std::vector<Node> moves_;
};

}  // namespace

std::vector<Node> find_moves(const Pairing& pairing) { return MoveFinder(pairing).find(); }

}  // namespace spirv::diff
