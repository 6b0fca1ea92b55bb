#include <algorithm>
#include <ranges>

#include "diff/stages.h"
#include "grammar/opcodes.h"

namespace spirv::diff {
namespace {

/// Only nodes of one family may stand for each other.
int family_of(const Graph& graph, Node node) {
  const Op opcode = graph.opcode(node);
  if (opcode == Op::Label || opcode == Op::Function) return std::to_underlying(opcode);
  if (graph.role(node) == Role::Local) return -1;
  if (is_type_declaration(opcode)) return -2;
  if (is_constant(opcode) || opcode == Op::Undef) return -3;
  return std::to_underlying(opcode);
}

/// Each paired user of an id votes for the id that its partner has in the same place.
class Election {
 public:
  explicit Election(Pairing& pairing) : pairing_(pairing), tally_(pairing[After].size()) {}

  void hold(Node before) {
    const Node chosen = favourite(before);
    const Node former = pairing_.partner(Before, before);
    if (chosen == none || chosen == former || !may_pair(before, chosen)) return;
    const Node rival = pairing_.partner(After, chosen);
    // Weighing a large rival again for each of its challengers would take quadratic time.
    if (rival != none && bulk(After, chosen) > 4 * bulk(Before, before) + 8) return;
    // A constant that both modules have has not turned into another, however its uses have changed.
    const bool are_twins = pairing_[Before].literals(before) == pairing_[After].literals(chosen);
    if (!are_twins && (is_in_both(before, former) || is_in_both(rival, chosen))) return;

    const bool swaps = rival != none && former != none && may_pair(rival, former) &&
                       pairing_[Before].opcode(rival) == pairing_[After].opcode(former);
    const std::uint32_t proposed = merit(before, chosen) + (swaps ? merit(rival, former) : 0);
    if (proposed <= merit(before, former) + merit(rival, chosen)) return;
    pairing_.pair(before, chosen);
    if (swaps) pairing_.pair(rival, former);
  }

 private:
  Node vote_of(Side side, Use use) const {
    const Node partner = pairing_.partner(side, use.user);
    if (partner == none) return none;
    const Nodes others = pairing_[side == Before ? After : Before].targets(partner);
    return others.size() == pairing_[side].targets(use.user).size() ? others[use.slot] : none;
  }

  Node favourite(Node before) {
    const std::span<const Use> uses = pairing_[Before].uses(before);
    const Node partner = pairing_.partner(Before, before);
    if (std::ranges::all_of(uses, [&](Use use) { return vote_of(Before, use) == partner; })) return partner;
    Node best = none;
    for (const Use use : uses) {
      const Node vote = vote_of(Before, use);
      if (vote == none) continue;
      ++tally_[vote];
      if (best == none || tally_[vote] > tally_[best]) best = vote;
    }
    for (const Use use : uses) {
      if (const Node vote = vote_of(Before, use); vote != none) tally_[vote] = 0;
    }
    return best;
  }

  std::size_t bulk(Side side, Node node) const {
    return pairing_[side].uses(node).size() + pairing_[side].targets(node).size();
  }

  bool may_pair(Node before, Node after) const {
    const Graph& left = pairing_[Before];
    const Graph& right = pairing_[After];
    if (pairing_.is_ignored(After, after) || pairing_.is_ignored(Before, before)) return false;
    // A function's body was aligned with its partner's, so the two stay together.
    if (left.opcode(before) == Op::Function && !pairing_.is_open(Before, before)) return false;
    if (right.opcode(after) == Op::Function && !pairing_.is_open(After, after)) return false;
    if (left.role(before) == Role::Undefined || right.role(after) == Role::Undefined) return true;
    if (family_of(left, before) != family_of(right, after) || left.role(before) != right.role(after)) return false;
    if (left.role(before) != Role::Local) return true;
    return left.opcode(before) == Op::Function || pairing_.partner(Before, left.owner(before)) == right.owner(after);
  }

  bool is_in_both(Node before, Node after) const {
    return before != none && after != none && pairing_[Before].role(before) == Role::Declaration &&
           pairing_.are_equal(before, after);
  }

  /// How many instructions a pair keeps equal: its users, and itself.
  std::uint32_t merit(Node before, Node after) const {
    if (before == none || after == none) return 0;
    const Side side = pairing_[Before].uses(before).size() <= pairing_[After].uses(after).size() ? Before : After;
    const Both<Node> nodes{before, after};
    std::uint32_t count = pairing_.are_equal(before, after);
    for (const Use use : pairing_[side].uses(nodes[side])) count += vote_of(side, use) == nodes[1 - side];
    return count;
  }

  Pairing& pairing_;
  std::vector<std::uint32_t> tally_;
};

}  // namespace

void follow_uses(Pairing& pairing) {
  const Graph& graph = pairing[Before];
  Election election(pairing);
  // Users come first, since their own partners may change.
  for (Node node = graph.module().size(); node-- > 0;) {
    if (graph.role(node) == Role::Local) election.hold(node);
  }
  for (const Node node : std::views::reverse(graph.declarations())) election.hold(node);
  for (Node node = graph.module().size(); node < graph.size(); ++node) election.hold(node);
}

}  // namespace spirv::diff
