#pragma once

#include <memory>

#include "semantics/types.h"
#include "transform/optimize/instruction_table.h"
#include "transform/pass.h"

// The passes that make code work on a draft: a mutable copy of the functions, each a linked list of instructions. An
// instruction keeps the module's words until it is changed, and is read through the same views as the module's own.

namespace spirv::optimize {

/// The module's instructions keep their indexes, and new ones follow. A function is known by its `OpFunction`.
using NodeIndex = std::uint32_t;

/// Words that can also be written as a list in braces.
struct Words : std::span<const Word> {
  Words() = default;
  Words(std::span<const Word> words) : span(words) {}
  Words(const std::vector<Word>& words) : span(words) {}
  Words(std::initializer_list<Word> words) : span(words.begin(), words.size()) {}
};

struct Node {
  Instruction instruction;
  /// Line instructions are in no list. `Edits` puts them where each node's `model` needs them.
  NodeIndex previous = none;
  NodeIndex next = none;
  /// The instruction of the module whose source line it has, or `none`.
  InstructionIndex model = none;
  /// As the latest `Flow` of its function found it; `none` outside blocks.
  BlockIndex block = none;
  /// For a pass's own use. It starts as 0.
  std::uint32_t mark = 0;
  /// For `Draft::name`; `none` if it has no name.
  std::uint32_t name = none;
  /// The id of the module whose decorations it has, or 0.
  Id decorated_as = 0;
  bool is_global = false;
  bool is_removed = false;
  bool is_relaxed = false;
  /// It has a decoration that would be wrong to lose, such as `NonUniform` or `NoContraction`.
  bool is_pinned = false;
  bool is_newly_named = false;
  /// Of an `OpFunction`: whether anything in the function has changed.
  bool has_edits = false;
};

class Draft {
 public:
  /// A module's ids may be so great that there is no room for new ones, and then it can have no draft.
  static std::optional<Id> first_free_id(const Module& module);
  Draft(const Facts& facts, Id first_new_id);

  const Facts& facts() const { return facts_; }
  const Module& module() const { return module_; }
  const Types& types() const { return types_; }
  /// Those with a body that is sound enough to edit. Each of the others has a decision that says why it is not.
  std::span<const NodeIndex> functions() const { return functions_; }
  /// Edits count as made to the function that this was last called with. The others need no work to commit.
  void turn_to(NodeIndex function) { current_ = function; }
  std::size_t size() const { return nodes_.size(); }

  /// The reference lasts until a node is made.
  Node& node(NodeIndex index) { return nodes_[index]; }
  Instruction operator[](NodeIndex index) const { return nodes_[index].instruction; }
  Op opcode(NodeIndex index) const { return nodes_[index].instruction.opcode(); }
  NodeIndex next(NodeIndex index) const { return nodes_[index].next; }
  /// Every id that the functions name has a node.
  NodeIndex node_of(Id id) const {
    return id - first_new_id_ < new_ids_.size() ? new_ids_[id - first_new_id_] : module_.index_of(id);
  }
  Node& defining(Id id) { return nodes_[node_of(id)]; }
  Instruction definition(Id id) const { return node_of(id) == none ? Instruction() : (*this)[node_of(id)]; }
  Type type_of(Id value) const { return types_[definition(value).type()]; }
  bool is_new(Id id) const { return id >= first_new_id_; }
  /// Whether an id is declared outside the functions. Nothing has checked the operands of such a declaration.
  bool is_global(Id id) const { return node_of(id) != none && nodes_[node_of(id)].is_global; }
  /// Whether it is the module's own, and still has the module's words.
  bool is_intact(NodeIndex index) const {
    return index < module_.size() && (*this)[index].words().data() == module_[index].words().data();
  }
  /// Whether pointers are addresses, and so are values like any other.
  bool has_addresses() const { return has_addresses_; }
  /// The label of a function's first block.
  NodeIndex entry_of(NodeIndex function) const;

  /// The nodes from `first` up to `end`, or to the end of the function. A loop over them may remove the one that it is
  /// at, and does not meet what it puts next to that one.
  struct Range {
    const Draft& draft;
    NodeIndex at;
    NodeIndex stop;
    NodeIndex following = at == stop ? none : draft.next(at);

    Range begin() const { return *this; }
    std::nullptr_t end() const { return {}; }
    bool operator==(std::nullptr_t) const { return at == stop; }
    NodeIndex operator*() const { return at; }
    void operator++() {
      at = following;
      if (at != stop) following = draft.next(at);
    }
  };
  Range from(NodeIndex first, NodeIndex end = none) const { return {*this, first, end}; }

  /// An instruction that is in no list yet. It gets a new id if its opcode has a result; `type` is 0 if it has none.
  NodeIndex make(Op opcode, Id type = 0, Words arguments = {});
  /// The same, as a copy with the line, name and decorations of the original.
  NodeIndex duplicate(NodeIndex original);
  void link(NodeIndex index, NodeIndex before);
  /// Makes an instruction with the line of `before`, puts it there, and gives its id.
  Id add(NodeIndex before, Op opcode, Id type = 0, Words arguments = {});
  /// Moves the nodes from `first` through `last`, in constant time.
  void move(NodeIndex first, NodeIndex last, NodeIndex before);
  void remove(NodeIndex index);
  /// Makes it another instruction with the same id, or a new id if it had none. False if that is what it was.
  bool rewrite(NodeIndex index, Op opcode, Id type = 0, Words arguments = {});
  /// Finds or declares an undecorated type, constant or `OpUndef`. A new one is kept only if something uses it.
  Id global(Op opcode, Id type = 0, Words arguments = {});
  Id undefined(Id type) { return global(Op::Undef, type); }
  /// A new variable of a function. An `initializer` of 0 is none.
  Id add_variable(NodeIndex before, Id type, Id initializer = 0);

  /// Removes an instruction, and gives all its uses to `value` in constant time. Users change when they are refreshed.
  void replace(NodeIndex index, Id value);
  /// The same, except that a pinned instruction stays, as a copy of the value.
  void substitute(NodeIndex index, Id value);
  /// What stands for an id now.
  Id resolve(Id id) { return replacements_[node_of(id)] == 0 ? id : follow_replacements(id); }
  Instruction refresh(NodeIndex index) { return nodes_[current_].has_edits ? resolve_uses(index) : (*this)[index]; }
  /// The refreshed instruction that makes a value, for a pass that wants to use its operands in its place. It is false
  /// if the instruction is pinned, or is a declaration other than a composite, null or undefined constant.
  Instruction see_through(Id value);
  /// Puts `map(id, word)` in the place of each id that an instruction uses.
  template <typename Map>
  Instruction map_uses(NodeIndex index, Map map) {
    const Instruction old = (*this)[index];
    Word* words = nullptr;
    for (const Operand& operand : old.operands()) {
      if (!operand.is_use()) continue;
      const Id id = map(old.word(operand), operand.offset);
      if (id == old.word(operand)) continue;
      if (!words) words = copy_words(index, old, old.result());
      words[operand.offset] = id;
    }
    return (*this)[index];
  }

  std::string_view name(NodeIndex index) const { return nodes_[index].name == none ? "" : names_[nodes_[index].name]; }
  /// Gives it the name of `source`, if it has none and that has one.
  void inherit_name(NodeIndex index, NodeIndex source, std::string_view suffix = {});

  /// An instruction has one decision: its last change, or else the last reason to keep it. A new one has none.
  void decide(NodeIndex index, bool is_changed, const Reason& reason);

  // For `commit`.
  bool is_edited() const { return is_edited_; }
  /// Whether an instruction needed more words than one may have, and was cut short.
  bool has_overflowed() const { return has_overflowed_; }
  std::span<const NodeIndex> new_globals() const { return new_globals_; }
  std::vector<Decision> take_decisions() { return std::move(decisions_); }

 private:
  void read_annotations();
  void open(const Function& function);
  void list_globals();
  NodeIndex& global_entry(Op opcode, Id type, Words arguments);
  void note_edit() { is_edited_ = nodes_[current_].has_edits = true; }
  Id follow_replacements(Id id);
  Instruction resolve_uses(NodeIndex index);
  Id new_id(NodeIndex index);
  template <typename Item>
  Item* allocate(std::size_t count);
  Word* copy_words(NodeIndex index, Instruction original, Id result);
  void spell(NodeIndex index, Op opcode, Id type, Words arguments);

  const Facts& facts_;
  const Module& module_;
  const Types& types_;
  std::vector<Node> nodes_;
  /// By node: the value that has taken over its uses, or 0. It is read for every operand, so it is kept compact.
  std::vector<Id> replacements_;
  std::vector<NodeIndex> functions_;
  NodeIndex current_ = 0;
  Id first_new_id_;
  std::vector<NodeIndex> new_ids_;
  std::vector<NodeIndex> new_globals_;
  /// Filled when it is first needed.
  std::optional<InstructionTable> globals_;
  std::vector<std::string_view> names_;
  /// What is allocated here never moves, so an `Instruction` stays readable after its node has changed.
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::span<std::byte> free_;
  std::vector<Decision> decisions_;
  /// By instruction: its place in `decisions_`, or `none`.
  std::vector<std::uint32_t> decided_;
  bool has_addresses_;
  bool is_edited_ = false;
  bool has_overflowed_ = false;
};

/// Calls `edit(function)` for each function that can be edited.
template <typename Edit>
void for_each_function(Draft& draft, Edit edit) {
  for (const NodeIndex function : draft.functions()) {
    draft.turn_to(function);
    edit(function);
  }
}

/// Runs a pass: opens a draft, lets `edit` change it, and commits that.
Result<Outcome> with_draft(const Facts& facts, void (*edit)(Draft& draft));

/// How often a pass goes over one function while each time uncovers more to do. It keeps the time linear.
inline constexpr int most_rounds = 16;

}  // namespace spirv::optimize
