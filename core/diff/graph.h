#pragma once

#include <vector>

#include "module/adjacency.h"
#include "module/module.h"

// This is one module as a comparison sees it: instructions that point at each other, with the ids' numbers taken out.

namespace spirv::diff {

/// An instruction's index. Past the last come the ids that are used and never defined.
using Node = std::uint32_t;
using Nodes = std::span<const Node>;

/// Hashes only suggest partners. Whether two instructions are equal is always decided on their words.
using Hash = std::uint32_t;

constexpr Hash mix(Hash hash, Word word) {
  std::uint64_t bits = ((std::uint64_t{hash} << 32 | word) + 1) * 0x9e37'79b9'7f4a'7c15;
  bits = (bits ^ bits >> 32) * 0xd6e8'feb8'6659'fd93;
  return bits >> 32;
}

enum class Role : std::uint8_t {
  /// Outside functions, with a result: a type, a constant, a variable, a string.
  Declaration,
  /// Outside functions, with no result: a name, a decoration, a capability, an entry point.
  Statement,
  Local,
  Undefined,
};

/// `user` has the node as the id at `slot` of its `targets`.
struct Use {
  Node user;
  std::uint32_t slot;
};

class Graph {
 public:
  explicit Graph(const Module& module);

  const Module& module() const { return module_; }
  std::uint32_t size() const { return facts_.size(); }
  /// The false instruction for an undefined id.
  Instruction instruction(Node node) const { return node < module_.size() ? module_[node] : Instruction(); }
  Op opcode(Node node) const { return instruction(node).opcode(); }
  Role role(Node node) const { return facts_[node].role; }
  /// The `OpFunction` of the function that holds a local, and otherwise `none`.
  Node owner(Node node) const { return facts_[node].owner; }
  /// Names, lines, source text and debug information.
  bool is_debug(Node node) const { return facts_[node].is_debug; }
  /// The same, or a type, constant or string that nothing but those has a use for.
  bool serves_debug(Node node) const { return facts_[node].serves_debug; }

  /// The id that a node stands for. It is 0 for an instruction with no result, or that defines an id a second time.
  Id id(Node node) const;
  /// What an instruction's id operands stand for, in order. A first definition is not its own target.
  Nodes targets(Node node) const { return targets_[node]; }
  std::span<const Use> uses(Node node) const {
    return {uses_.data() + first_use_[node], uses_.data() + first_use_[node + 1]};
  }

  /// Of the opcode and every word that is not an id.
  Hash literals(Node node) const { return facts_[node].literals; }
  /// Of the `OpName`, and of the decorations in any order. Each is 0 if there is none.
  Hash name(Node node) const { return facts_[node].name; }
  Hash decorations(Node node) const { return facts_[node].decorations; }
  bool has_names() const { return has_names_; }

  /// The declarations, each after those that it uses, whatever order the module has them in.
  Nodes declarations() const { return declarations_; }
  Nodes statements() const { return statements_; }
  /// Whether a use of this node may close a cycle of types.
  bool is_declared_forward(Node node) const { return facts_[node].is_declared_forward; }

 private:
  struct NodeFacts {
    Hash literals = 0;
    Hash name = 0;
    Hash decorations = 0;
    Node owner = none;
    Role role = Role::Undefined;
    bool is_debug = false;
    bool serves_debug = false;
    bool is_declared_forward = false;
  };

  void find_undefined_ids();
  void read(Instruction instruction);
  void index_uses();
  void read_statement(Node statement);
  void order_declarations();
  void find_debug_servants();

  const Module& module_;
  /// Sorted.
  std::vector<Id> undefined_;
  std::vector<NodeFacts> facts_;
  Adjacency targets_;
  std::vector<std::uint32_t> first_use_;
  std::vector<Use> uses_;
  std::vector<Node> declarations_;
  std::vector<Node> statements_;
  bool has_names_ = false;
};

}  // namespace spirv::diff
