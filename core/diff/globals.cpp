#include "diff/globals.h"

#include <algorithm>
#include <ranges>

#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv::diff {
namespace {

/// Of where the host finds a variable, or 0.
Hash binding_key(const Graph& graph, Node node) {
  if (!is_variable(graph.opcode(node))) return 0;
  Hash key = 0;
  for (const Use use : graph.uses(node)) {
    if (graph.opcode(use.user) != Op::Decorate) continue;
    const Decoration kind{graph.instruction(use.user).argument(1)};
    using enum Decoration;
    if (kind == DescriptorSet || kind == Binding || kind == Location || kind == BuiltIn)
      key += graph.literals(use.user);
  }
  return key == 0 ? 0 : mix(key, graph.literals(node));
}

/// Of an opcode and its first few operands.
Hash leading_key(const Pairing& pairing, Side side, Node node, std::uint32_t count) {
  const Instruction instruction = pairing[side].instruction(node);
  if (instruction.operands().size() < count) return 0;
  const Node* target = pairing[side].targets(node).data();
  Hash key = mix(count, std::to_underlying(instruction.opcode()));
  for (const Operand& operand : instruction.operands().first(count)) {
    if (operand.is_use() && instruction.word(operand) != 0) {
      if (pairing.partner(side, *target) == none) return 0;
      key = mix(key, pairing.identity(side, *target++));
    } else {
      for (const Word word : instruction.words(operand)) key = mix(key, word);
    }
  }
  return key;
}

}  // namespace

GlobalMatcher::GlobalMatcher(Pairing& pairing) : pairing_(pairing) {
  for (const Side side : sides) {
    declarations_[side] = pairing[side].declarations();
    statements_[side] = pairing[side].statements();
    take_prints(side);
  }
}

void GlobalMatcher::take_prints(Side side) {
  const Graph& graph = pairing_[side];
  std::vector<Prints>& prints = prints_[side];
  prints.resize(graph.size());
  for (const Node node : graph.declarations()) {
    Prints made{.shape = graph.literals(node), .decorated = mix(graph.literals(node), graph.decorations(node))};
    for (const Node target : graph.targets(node)) {
      const Prints part = graph.is_declared_forward(target) ? Prints() : prints[target];
      made.shape = mix(made.shape, part.shape);
      made.decorated = mix(made.decorated, part.decorated);
      made.depth = std::max(made.depth, part.depth + 1);
    }
    prints[node] = made;
  }
  for (const Node node : std::views::reverse(graph.declarations())) {
    Hash context = mix(prints[node].decorated, pairing_.name(side, node));
    for (const auto [user, slot] : graph.uses(node)) {
      if (graph.role(user) == Role::Local || graph.serves_debug(user) != graph.serves_debug(node)) continue;
      const bool is_settled = graph.role(user) == Role::Declaration && !graph.is_declared_forward(node);
      context += mix(is_settled ? prints[user].context : graph.literals(user), slot);
    }
    prints[node].context = context;
  }
}

Hash GlobalMatcher::exact_key(Side side, Node node) const {
  Hash key = mix(1, pairing_[side].literals(node));
  for (const Node target : pairing_[side].targets(node)) {
    key = mix(key,
              pairing_.partner(side, target) == none ? ~prints_[side][target].shape : pairing_.identity(side, target));
  }
  return key;
}

void GlobalMatcher::pair_certain() {
  const auto pair_unique = [&](const Key& key) { pairing_.pair_by(declarations_, key, Repeats::Skip); };
  pair_unique([&](Side side, Node node) { return mix(prints_[side][node].decorated, pairing_.name(side, node)); });
  pair_unique([&](Side side, Node node) { return prints_[side][node].decorated; });
  pair_unique([&](Side side, Node node) {
    const Hash name = pairing_.name(side, node);
    return name == 0 ? 0 : mix(name, std::to_underlying(pairing_[side].opcode(node)));
  });
  pair_unique([&](Side side, Node node) { return binding_key(pairing_[side], node); });
  const Key entry_point = [&](Side side, Node node) -> Hash {
    const Instruction instruction = pairing_[side].instruction(node);
    if (instruction.opcode() != Op::EntryPoint) return 0;
    Hash key = mix(1, instruction.argument(0));
    for (const char character : instruction.string_at(3)) key = mix(key, character);
    return key;
  };
  pairing_.pair_by(statements_, entry_point, Repeats::Skip);
}

void GlobalMatcher::pair_rest() {
  pair_equal_declarations();
  pair_edited_declarations();
  pair_statements();
}

/// Parts first, so that of two duplicates each whole goes with its own part.
void GlobalMatcher::pair_equal_declarations() {
  const NodeLists open = pairing_.open_among(declarations_);
  Both<std::vector<Adjacency::Pair>> depths;
  std::uint32_t levels = 0;
  for (const Side side : sides) {
    for (const Node node : open[side]) {
      depths[side].push_back({prints_[side][node].depth, node});
      levels = std::max(levels, prints_[side][node].depth + 1);
    }
  }
  const Both<Adjacency> by_depth{Adjacency(levels, depths[Before]), Adjacency(levels, depths[After])};
  const Key keys[] = {
      [&](Side side, Node node) { return mix(exact_key(side, node), prints_[side][node].context); },
      [&](Side side, Node node) { return mix(exact_key(side, node), pairing_[side].decorations(node)); },
      [&](Side side, Node node) { return exact_key(side, node); },
  };
  for (std::uint32_t depth = 0; depth < levels; ++depth) {
    for (const Key& key : keys)
      pairing_.pair_by({by_depth[Before][depth], by_depth[After][depth]}, key, Repeats::InOrder);
  }
  pairing_.pair_by(view_of(open), keys[2], Repeats::InOrder);
  pairing_.pair_by(view_of(open), [&](Side side, Node node) { return prints_[side][node].shape; }, Repeats::InOrder);
}

void GlobalMatcher::pair_edited_declarations() {
  NodeLists open = pairing_.open_among(declarations_);
  for (const Side side : sides) std::erase_if(open[side], [&](Node node) { return pairing_.is_optional(side, node); });
  const Key keys[] = {
      [&](Side side, Node node) { return pairing_.mapped_key(side, node); },
      [&](Side side, Node node) {
        return mix(pairing_.operands_key(side, node), std::to_underlying(pairing_[side].opcode(node)));
      },
      [&](Side side, Node node) { return pairing_[side].literals(node); },
  };
  for (const Key& key : keys) pairing_.pair_by(view_of(open), key, Repeats::Skip);
}

void GlobalMatcher::pair_statements() {
  // A line is about whatever follows it.
  const Key line = [&](Side side, Node node) -> Hash {
    if (!is_line(pairing_[side].opcode(node)) || node + 1 == pairing_[side].size()) return 0;
    return mix(exact_key(side, node), pairing_.identity(side, node + 1));
  };
  pairing_.pair_by(statements_, line, Repeats::InOrder);
  const Key exact = [&](Side side, Node node) -> Hash {
    // Of two things that were not paired, neither's name or decoration is the other's.
    const Nodes targets = pairing_[side].targets(node);
    const bool is_orphan = !targets.empty() && pairing_.partner(side, targets.front()) == none;
    return is_orphan ? 0 : exact_key(side, node);
  };
  pairing_.pair_by(statements_, exact, Repeats::InOrder);

  const NodeLists open = pairing_.open_among(statements_);
  for (std::uint32_t count = 3; count > 0; --count) {
    const Key leading = [&](Side side, Node node) { return leading_key(pairing_, side, node, count); };
    pairing_.pair_by(view_of(open), leading, count == 1 ? Repeats::Skip : Repeats::InOrder);
  }
  pairing_.pair_by(
      view_of(open), [&](Side side, Node node) { return pairing_[side].literals(node); }, Repeats::InOrder);
  const Key only_one = [&](Side side, Node node) -> Hash {
    const Section section = section_of(pairing_[side].module(), node);
    return section == Section::Names || section == Section::Annotations
               ? 0
               : std::to_underlying(pairing_[side].opcode(node));
  };
  pairing_.pair_by(view_of(open), only_one, Repeats::Skip);
}

}  // namespace spirv::diff
