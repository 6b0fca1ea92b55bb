#include <algorithm>

#include "diff/alignment.h"
#include "diff/prints.h"
#include "diff/stages.h"

namespace spirv::diff {
namespace {

/// What is compared of one instruction, gathered so that scoring a table of pairs reads little memory.
struct Features {
  Op opcode;
  /// An instruction may turn into another of its family: a value into a value, but never into a label.
  std::uint16_t family;
  Hash type;
  Hash own;
  Hash near;
  Hash wide;
  Hash operands;
};

std::uint8_t likeness_of(const Features& left, const Features& right) {
  const bool has_operands = left.operands == right.operands;
  if (left.opcode != right.opcode) return left.family == right.family && has_operands ? 3 : 0;
  const bool is_alike = left.own == right.own;
  return 1 + (left.type == right.type) + 3 * is_alike + (has_operands ? 2 + 2 * is_alike : 0) +
         2 * (left.near == right.near) + 2 * (left.wide == right.wide);
}

class BodyMatcher final : public Likeness {
 public:
  explicit BodyMatcher(Pairing& pairing)
      : pairing_(pairing), prints_{local_prints(pairing, Before), local_prints(pairing, After)} {}

  void pair_all(Both<const Function*> functions) {
    const NodeLists code = nodes_of({functions[Before]->begin, functions[After]->begin},
                                    {functions[Before]->end, functions[After]->end}, false);
    pair_like_blocks(functions);
    align(pairing_, view_of(code), *this);
    // What is left has moved, or is in a block that has.
    const NodeLists left = pairing_.open_among(view_of(code));
    pairing_.pair_by(view_of(left), keys_[1], Repeats::Skip);
    pairing_.pair_by(
        view_of(left), [&](Side side, Node node) { return pairing_.mapped_key(side, node); }, Repeats::Skip);
    for (const Block& block : pairing_[After].module().blocks(*functions[After])) align_within(block);
    align_all({functions[Before]->begin, functions[After]->begin}, {functions[Before]->end, functions[After]->end});
  }

  std::span<const Key> keys() const override { return keys_; }
  bool agree(Node before, Node after) const override { return pairing_.may_be_equal(before, after); }

  void score(Both<Nodes> nodes, std::span<std::uint8_t> scores) const override {
    std::vector<Features> columns;
    for (const Node node : nodes[After]) columns.push_back(features(After, node));
    std::uint8_t* cell = scores.data();
    for (const Node node : nodes[Before]) {
      const Features row = features(Before, node);
      for (const Features& column : columns) *cell++ = likeness_of(row, column);
    }
  }

 private:
  Features features(Side side, Node node) const {
    const Instruction instruction = pairing_[side].instruction(node);
    const Nodes targets = pairing_[side].targets(node);
    const bool is_frame = instruction.opcode() == Op::Label || instruction.opcode() == Op::FunctionEnd;
    const int family = is_frame ? std::to_underlying(instruction.opcode())
                                : (instruction.result() != 0) + 2 * pairing_[side].is_debug(node);
    return {.opcode = instruction.opcode(),
            .family = static_cast<std::uint16_t>(family),
            .type = instruction.type() == 0 ? 0 : pairing_.identity(side, targets.front()),
            .own = prints_[side].own[node],
            .near = prints_[side].near[node],
            .wide = prints_[side].wide[node],
            .operands = pairing_.operands_key(side, node)};
  }

  NodeLists nodes_of(Both<Node> begin, Both<Node> end, bool has_debug) const {
    NodeLists nodes;
    for (const Side side : sides) {
      nodes[side].reserve(end[side] - begin[side]);
      for (Node node = begin[side]; node < end[side]; ++node) {
        if (has_debug || !pairing_[side].is_debug(node)) nodes[side].push_back(node);
      }
    }
    return nodes;
  }

  void align_all(Both<Node> begin, Both<Node> end) {
    for (const Side side : sides) {
      Node node = begin[side];
      while (node < end[side] && !pairing_.is_open(side, node)) ++node;
      if (node == end[side]) return;
    }
    align(pairing_, view_of(nodes_of(begin, end, true)), *this);
  }

  void align_within(const Block& block) {
    const Node label = pairing_.partner(After, block.begin);
    if (label == none || pairing_[Before].opcode(label) != Op::Label) return;
    align_all({label, block.begin}, {pairing_[Before].module().block_of(label)->end, block.end});
  }

  /// Blocks that are the same on both sides are found by the branches between them, which a move leaves as they were.
  void pair_like_blocks(Both<const Function*> functions) {
    NodeLists labels;
    for (const Side side : sides) {
      for (const Block& block : pairing_[side].module().blocks(*functions[side])) labels[side].push_back(block.begin);
      if (labels[side].empty()) return;
    }
    pair_from({labels[Before].front(), labels[After].front()});
    const NodeLists open = pairing_.open_among(view_of(labels));
    const std::vector<std::uint32_t> matches = match_keys(view_of(open), keys_[0], Repeats::Skip);
    for (std::size_t at = 0; at < matches.size(); ++at) {
      if (matches[at] != none) pair_from({open[Before][matches[at]], open[After][at]});
    }
  }

  void pair_from(Both<Node> start) {
    const Node owner = pairing_[Before].owner(start[Before]);
    const auto is_block = [&](Side side, Node node) {
      return pairing_[side].opcode(node) == Op::Label &&
             pairing_[side].owner(node) == (side == Before ? owner : pairing_.partner(Before, owner));
    };
    std::vector<Both<Node>> waiting{start};
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const auto [before, after] = waiting[next];
      if (!pairing_.is_open(Before, before) || !pairing_.is_open(After, after)) continue;
      if (prints_[Before].wide[before] != prints_[After].wide[after]) continue;
      const NodeLists code = nodes_of(
          {before, after},
          {pairing_[Before].module().block_of(before)->end, pairing_[After].module().block_of(after)->end}, false);
      if (!std::ranges::equal(code[Before], code[After], [&](Node left, Node right) { return agree(left, right); })) {
        // Or a block that thousands of others branch to would be examined for each of them.
        prints_[Before].wide[before] = 0;
        continue;
      }
      for (std::size_t at = 0; at < code[Before].size(); ++at) {
        pairing_.pair(code[Before][at], code[After][at]);
        if (pairing_[Before].opcode(code[Before][at]) == Op::Phi) continue;
        const Both<Nodes> targets{pairing_[Before].targets(code[Before][at]), pairing_[After].targets(code[After][at])};
        for (std::size_t slot = 0; slot < targets[Before].size(); ++slot) {
          const Both<Node> labels{targets[Before][slot], targets[After][slot]};
          if (is_block(Before, labels[Before]) && is_block(After, labels[After])) waiting.push_back(labels);
        }
      }
    }
  }

  Pairing& pairing_;
  Both<LocalPrints> prints_;
  const std::array<Key, 4> keys_{
      [this](Side side, Node node) { return prints_[side].wide[node]; },
      [this](Side side, Node node) { return prints_[side].near[node]; },
      [this](Side side, Node node) { return prints_[side].own[node]; },
      [this](Side side, Node node) { return prints_[side].own[node]; },
  };
};

}  // namespace

void pair_bodies(Pairing& pairing) {
  BodyMatcher matcher(pairing);
  const Module& before = pairing[Before].module();
  for (const Function& function : pairing[After].module().functions()) {
    const Node head = pairing.partner(After, function.begin);
    if (head != none) matcher.pair_all({&before.functions()[before.function_of(head)], &function});
  }
}

}  // namespace spirv::diff
