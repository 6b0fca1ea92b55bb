#pragma once

#include "module/adjacency.h"
#include "module/module.h"

namespace spirv {

/// One function's blocks and branches. A target that is not a block of the function is left out.
struct FlowGraph {
  struct Header {
    BlockIndex merge = none;
    BlockIndex continue_target = none;
  };

  /// The opcodes of a block's merge instruction and terminator, each `Nop` if it has none.
  struct Ending {
    Op merge = Op::Nop;
    Op terminator = Op::Nop;
  };

  Function function;
  std::span<const Block> blocks;
  /// What each block's merge instruction names.
  std::vector<Header> headers;
  std::vector<Ending> endings;
  /// Distinct, in operand order.
  Adjacency successors;
};

FlowGraph build_flow_graph(const Module& module, const Function& function);

/// Calls `visit(label, operand)` for each target of a terminator, in operand order and with repeats.
template <typename Visit>
void for_each_target(Instruction terminator, Visit visit) {
  const Op opcode = terminator.opcode();
  if (opcode != Op::Branch && opcode != Op::BranchConditional && opcode != Op::Switch) return;
  const std::span<const Operand> operands = terminator.operands();
  // The first operand of a choice is its condition or selector.
  for (std::size_t operand = opcode == Op::Branch ? 0 : 1; operand < operands.size(); ++operand) {
    if (operands[operand].is_use()) visit(terminator.word(operands[operand]), operand);
  }
}

/// The block of `function` that has this label, or `none`.
inline BlockIndex block_labelled(const Module& module, const Function& function, Id label) {
  const InstructionIndex index = module.index_of(label);
  return index != none && module.opcode(index) == Op::Label ? module.block_in(function, index) : none;
}

}  // namespace spirv
