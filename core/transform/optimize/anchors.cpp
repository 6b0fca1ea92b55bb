#include "transform/optimize/anchors.h"

#include "grammar/opcodes.h"

namespace spirv::optimize {
namespace {

constexpr ReasonCode anchored{
    "kept in use: {} no longer needs it, and names it with an OpCopyObject so that the interface stays the same"};

bool is_interface_variable(Instruction variable) {
  return is_variable(variable.opcode()) && storage_class(variable) != StorageClass::Function &&
         storage_class(variable) != StorageClass::Private;
}

class Anchorer {
 public:
  explicit Anchorer(Draft& draft) : draft_(draft), module_(draft.module()), last_seen_in_(module_.size(), none) {}

  void run(NodeIndex function) {
    for (const Instruction old : body_of(function)) {
      if (draft_.node(old.index()).is_removed || !draft_.is_intact(old.index())) suspect_uses_of(old);
    }
    if (suspects_.empty()) return;
    NodeIndex entry_end = none;
    for (const NodeIndex index : draft_.from(function)) {
      if (entry_end == none && (is_merge(draft_.opcode(index)) || is_terminator(draft_.opcode(index))))
        entry_end = index;
      draft_.refresh(index).for_each_use([&](Id id) {
        if (!draft_.is_new(id)) last_seen_in_[module_.index_of(id)] = function;
      });
    }
    while (!suspects_.empty()) {
      const Instruction suspect = module_[suspects_.back()];
      suspects_.pop_back();
      if (std::exchange(last_seen_in_[suspect.index()], function) == function) continue;
      if (suspect.opcode() == Op::Function) {
        for (const Instruction old : body_of(suspect.index())) suspect_uses_of(old);
      } else if (draft_.types()[suspect.type()]) {
        draft_.add(entry_end, Op::CopyObject, suspect.type(), {suspect.result()});
        draft_.decide(suspect.index(), false, Reason(anchored, {Ref{draft_[function].result()}}));
      }
    }
  }

 private:
  Module::Range body_of(InstructionIndex function) const {
    return module_.instructions(module_.functions()[module_.function_of(function)]);
  }

  void suspect_uses_of(Instruction user) {
    user.for_each_use([&](Id id) {
      const Instruction used = module_.definition(id);
      if ((is_interface_variable(used) && draft_.is_global(id)) || used.opcode() == Op::Function)
        suspects_.push_back(used.index());
    });
  }

  Draft& draft_;
  const Module& module_;
  /// By instruction: the last function that was found to name it.
  std::vector<NodeIndex> last_seen_in_;
  /// The variables and functions that the function may have lost.
  std::vector<InstructionIndex> suspects_;
};

}  // namespace

bool is_anchor(const Draft& draft, Instruction instruction) {
  return instruction.opcode() == Op::CopyObject && is_interface_variable(draft.definition(instruction.argument(0)));
}

void anchor_lost_uses(Draft& draft) {
  Anchorer anchorer(draft);
  for_each_function(draft, [&](NodeIndex function) {
    if (draft.node(function).has_edits && !draft.node(function).is_removed) anchorer.run(function);
  });
}

}  // namespace spirv::optimize
