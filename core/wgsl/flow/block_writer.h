#pragma once

#include "wgsl/flow/discards.h"
#include "wgsl/flow/placements.h"
#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// Writes what lies in a function's blocks and on its edges. The caller decides how they nest.
class BlockWriter {
 public:
  /// `stage_result` is what an entry point returns, or null.
  BlockWriter(Body& body, FunctionIndex function, Expression stage_result);

  /// The hoisted variables and the instructions up to the terminator, which it gives.
  Instruction write_block(BlockIndex block, bool can_return = true);
  /// The assignments to the phis of `to`, as if they happened at once.
  void write_copies(BlockIndex from, BlockIndex to);
  bool has_copies(BlockIndex from, BlockIndex to) const { return !placements_.copies(from, to).empty(); }
  /// For a terminator that branches nowhere.
  void write_exit(Instruction terminator);
  /// Leaves with a value that means nothing.
  Statement idle_return();

  Expression condition(Instruction branch);
  Expression selector(Instruction choice);
  BlockIndex block_labelled(Id label) const;

  Body& body;
  const Structure& structure;
  Discards discards;

 private:
  void declare_hoisted(Instruction value);
  void declare_variable(Instruction variable);
  void write_instruction(Instruction instruction);
  void place(Instruction instruction, Placement placement, Expression value);

  const Module& module_;
  Placements placements_;
  const Type& return_type_;
  Expression stage_result_;
};

/// Writes a function with `if`, `switch` and `loop`. If it cannot be, gives why, and what it wrote is of no use.
std::optional<Unsupported> write_structured(BlockWriter& writer);
/// Writes any function, as labelled blocks and `goto`s.
void write_labelled(BlockWriter& writer);

}  // namespace spirv::wgsl
