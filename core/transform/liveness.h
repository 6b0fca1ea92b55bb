#pragma once

#include "module/adjacency.h"
#include "module/module.h"

namespace spirv {

/// Marks what is kept, and with it all that it needs. A function is kept whole, and so is a declaration with its
/// continuations. Unlike the declaration graph, this follows decorations: an id needs the ids in its decorations, and
/// its decoration groups.
class Liveness {
 public:
  explicit Liveness(const Module& module);

  /// `index` may be `none`.
  void keep(InstructionIndex index);
  /// Of an instruction outside the functions, or an `OpFunction`.
  bool is_live(InstructionIndex index) const { return is_live_[index]; }
  /// Such an instruction, and the rest of its function or declaration.
  Module::Range kept_with(InstructionIndex index) const;

 private:
  InstructionIndex head_of(InstructionIndex index) const;
  void mark(InstructionIndex index);

  const Module& module_;
  /// By instruction: the definitions that its decorations need.
  Adjacency decoration_needs_;
  std::vector<bool> is_live_;
  std::vector<InstructionIndex> pending_;
};

}  // namespace spirv
