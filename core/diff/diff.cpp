#include "diff/diff.h"

#include "diff/globals.h"
#include "diff/moves.h"
#include "diff/stages.h"

namespace spirv::diff {
namespace {

void pair_everything(Pairing& pairing) {
  GlobalMatcher globals(pairing);
  globals.pair_certain();
  pair_functions(pairing);
  pair_bodies(pairing);
  follow_uses(pairing);
  globals.pair_rest();
  // Names and decorations now have partners, and a say.
  follow_uses(pairing);
}

class Reporter {
 public:
  explicit Reporter(const Pairing& pairing)
      : pairing_(pairing), moves_(find_moves(pairing)), reported_(moves_.size(), none) {}

  Diff report() && {
    // What is removed is shown after the nearest instruction before it that is still in its surroundings.
    std::vector<Adjacency::Pair> removals;
    Node place = 0;
    for (Node before = 0; before < pairing_[Before].module().size(); ++before) {
      const Node after = partner_instruction(pairing_, Before, before);
      if (after == none && !pairing_.is_optional(Before, before)) removals.push_back({place, before});
      if (after != none && !has_moved_alone(after)) place = after + 1;
    }
    const Adjacency removed(moves_.size() + 1, removals);
    for (Node after = 0; after <= moves_.size(); ++after) {
      for (const Node before : removed[after]) add(ChangeKind::Removed, before, none);
      if (after < moves_.size()) add_row(after);
    }
    for (Node before = 0; before < pairing_[Before].size(); ++before) {
      const Node after = pairing_.partner(Before, before);
      if (after == none) continue;
      const IdPair ids{pairing_[Before].id(before), pairing_[After].id(after)};
      if (ids.before != 0 && ids.after != 0) diff_.ids.push_back(ids);
    }
    return std::move(diff_);
  }

 private:
  bool has_moved_alone(Node after) const {
    if (moves_[after] == none) return false;
    const Op head = pairing_[After].opcode(moves_[after]);
    return head != Op::Label && head != Op::Function;
  }

  void add_row(Node after) {
    using enum ChangeKind;
    const Node before = partner_instruction(pairing_, After, after);
    if (before == none) {
      if (!pairing_.is_optional(After, after)) add(Added, none, after);
    } else if (!pairing_.are_equal(before, after)) {
      add(Changed, before, after);
    } else {
      add(moves_[after] == none ? Same : Moved, before, after);
    }
  }

  void add(ChangeKind kind, Node before, Node after) {
    append_change(diff_.runs, kind, before, after);
    if (kind == ChangeKind::Same) return;
    if (kind == ChangeKind::Moved) {
      std::uint32_t& change = reported_[moves_[after]];
      if (change != none) {
        ++diff_.changes[change].count;
        return;
      }
      change = diff_.changes.size();
    }
    diff_.changes.push_back({kind, before, after, 1});
  }

  const Pairing& pairing_;
  std::vector<Node> moves_;
  /// For the head of each move, its place among the changes.
  std::vector<std::uint32_t> reported_;
  Diff diff_;
};

}  // namespace

Diff compare(const Module& before, const Module& after, bool ignores_debug) {
  Pairing pairing(before, after, ignores_debug);
  pair_everything(pairing);
  return Reporter(pairing).report();
}

}  // namespace spirv::diff
