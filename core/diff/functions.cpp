#include <algorithm>

#include "diff/alignment.h"
#include "diff/prints.h"
#include "diff/stages.h"

namespace spirv::diff {
namespace {

constexpr std::size_t sketch_size = 8;

struct FunctionPrints {
  Hash body = 0;
  /// Of the bodies of its callers.
  Hash callers = 0;
  /// Of its entry points that have partners.
  Hash entry_points = 0;
  /// Min-hashes of neighbouring instructions: two functions share about as many as they share of their code.
  std::array<Hash, sketch_size> sketch{};
};

class FunctionMatcher final : public Likeness {
 public:
  explicit FunctionMatcher(Pairing& pairing) : pairing_(pairing) {
    for (const Side side : sides) take_prints(side);
  }

  void pair_all() {
    const auto pair_unique = [&](const Key& key) { pairing_.pair_by(view_of(heads_), key, Repeats::Skip); };
    for (const Key& key : keys_) pair_unique(key);
    pair_unique([&](Side side, Node head) { return pairing_.name(side, head); });
    pair_unique([&](Side side, Node head) { return prints(side, head).entry_points; });
    pair_unique([&](Side side, Node head) { return pairing_[side].decorations(head); });
    align(pairing_, view_of(heads_), *this);
    // What is left has moved.
    pairing_.pair_by(view_of(heads_), keys_.back(), Repeats::InOrder);
    for (std::size_t band = 0; band < sketch_size; band += 2) {
      pair_unique([&](Side side, Node head) {
        return mix(prints(side, head).sketch[band], prints(side, head).sketch[band + 1]);
      });
    }
  }

  std::span<const Key> keys() const override { return keys_; }
  bool agree(Node /*before*/, Node /*after*/) const override { return true; }

  void score(Both<Nodes> heads, std::span<std::uint8_t> scores) const override {
    std::uint8_t* cell = scores.data();
    for (const Node before : heads[Before]) {
      const FunctionPrints& left = prints(Before, before);
      const Hash name = pairing_.name(Before, before);
      for (const Node after : heads[After]) {
        const FunctionPrints& right = prints(After, after);
        int shared = 0;
        for (std::size_t at = 0; at < sketch_size; ++at) shared += left.sketch[at] == right.sketch[at];
        const bool is_renamed = name != pairing_.name(After, after);
        const bool is_unrelated = is_renamed && shared < 2;
        *cell++ = is_unrelated
                      ? 0
                      : 1 + 2 * shared + 8 * (left.body == right.body) + (left.callers == right.callers) + !is_renamed;
      }
    }
  }

 private:
  const FunctionPrints& prints(Side side, Node head) const { return prints_[side][position_[side][head]]; }

  void take_prints(Side side) {
    const Graph& graph = pairing_[side];
    const std::vector<Hash> own = own_prints(pairing_, side);
    position_[side].resize(graph.size());
    for (const Function& function : graph.module().functions()) {
      position_[side][function.begin] = heads_[side].size();
      heads_[side].push_back(function.begin);
      FunctionPrints& made = prints_[side].emplace_back(content_print(graph, own, function.begin, function.end));
      made.sketch.fill(none);
      Hash previous = 0;
      for (Node node = function.begin; node < function.end; ++node) {
        if (graph.is_debug(node)) continue;
        Hash hash = mix(std::exchange(previous, own[node]), own[node]);
        for (Hash& least : made.sketch) least = std::min(least, hash *= 0x9e37'79b1);
      }
    }
    for (const Node head : heads_[side]) {
      FunctionPrints& made = prints_[side][position_[side][head]];
      for (const Use use : graph.uses(head)) {
        if (graph.opcode(use.user) == Op::FunctionCall && graph.owner(use.user) != none) {
          made.callers += prints(side, graph.owner(use.user)).body;
        } else if (graph.opcode(use.user) == Op::EntryPoint && pairing_.partner(side, use.user) != none) {
          made.entry_points += mix(1, pairing_.identity(side, use.user));
        }
      }
    }
  }

  Pairing& pairing_;
  NodeLists heads_;
  /// For each `OpFunction`, its place in `prints_`.
  Both<std::vector<std::uint32_t>> position_;
  Both<std::vector<FunctionPrints>> prints_;
  const std::array<Key, 3> keys_{
      [this](Side side, Node head) {
        const FunctionPrints& print = prints(side, head);
        return mix(print.body, pairing_.name(side, head) + pairing_[side].decorations(head) + print.entry_points);
      },
      [this](Side side, Node head) { return mix(prints(side, head).body, prints(side, head).callers); },
      [this](Side side, Node head) { return prints(side, head).body; },
  };
};

}  // namespace

void pair_functions(Pairing& pairing) { FunctionMatcher(pairing).pair_all(); }

}  // namespace spirv::diff
