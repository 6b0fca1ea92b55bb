#pragma once

#include <array>
#include <functional>

#include "diff/graph.h"

// This holds which instruction of one module stands for which of the other, as each stage of a comparison finds more.

namespace spirv::diff {

enum Side : std::uint8_t { Before, After };
inline constexpr Side sides[] = {Before, After};

template <typename T>
using Both = std::array<T, 2>;
using NodeLists = Both<std::vector<Node>>;

inline Both<Nodes> view_of(const NodeLists& lists) { return {lists[Before], lists[After]}; }

/// What makes two nodes candidates for each other. A node whose key is 0 is left out.
using Key = std::function<Hash(Side, Node)>;

/// What to do with a key that several nodes of one side have.
enum class Repeats : std::uint8_t { Skip, InOrder };

/// For each of the later nodes, the position of the earlier one with its key, or `none`.
std::vector<std::uint32_t> match_keys(Both<Nodes> nodes, const Key& key, Repeats repeats);

class Pairing {
 public:
  Pairing(const Module& before, const Module& after, bool ignores_debug);

  const Graph& operator[](Side side) const { return graphs_[side]; }
  /// The node of the other side, or `none`.
  Node partner(Side side, Node node) const { return partners_[side][node]; }
  bool is_ignored(Side side, Node node) const { return ignores_debug_ && graphs_[side].is_debug(node); }
  /// Whether it may go without a partner and not be a change.
  bool is_optional(Side side, Node node) const { return ignores_debug_ && graphs_[side].serves_debug(node); }
  /// Whether it still wants a partner.
  bool is_open(Side side, Node node) const { return partner(side, node) == none && !is_ignored(side, node); }
  NodeLists open_among(Both<Nodes> nodes) const;

  /// Any former partner of either is left alone.
  void pair(Node before, Node after);
  /// Pairs those of the nodes that are open and have equal keys.
  void pair_by(Both<Nodes> nodes, const Key& key, Repeats repeats);

  /// Whether two instructions have the same words once ids are mapped, given that they are partners.
  bool are_equal(Node before, Node after) const;
  /// Whether none of the operands of either is already known to stand for something else.
  bool may_be_equal(Node before, Node after) const;

  /// A node's `OpName` if both modules have names, so that a stripped module matches as well as it can.
  Hash name(Side side, Node node) const { return has_names_ ? graphs_[side].name(node) : 0; }
  /// The same for a node and its partner. An open node has its opcode.
  Hash identity(Side side, Node node) const {
    const Node other = partner(side, node);
    return other == none ? ~Hash{std::to_underlying(graphs_[side].opcode(node))} : side == Before ? node : other;
  }
  /// Of the identities of an instruction's operands.
  Hash operands_key(Side side, Node node) const;
  /// Of its literals as well: equal for two instructions that may be equal.
  Hash mapped_key(Side side, Node node) const { return mix(operands_key(side, node), graphs_[side].literals(node)); }

 private:
  Both<Graph> graphs_;
  NodeLists partners_;
  bool ignores_debug_;
  bool has_names_;
};

}  // namespace spirv::diff
