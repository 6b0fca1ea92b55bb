#pragma once

#include "analysis/declarations.h"
#include "analysis/trace.h"

namespace spirv {

/// Which instructions of the declarations section have to come before which.
struct OrderConstraints {
  /// The instructions that belong in that section, wherever they are, in module order. Line instructions are left out.
  std::vector<InstructionIndex> instructions;
  /// For each, the ones (as indices into `instructions`) that must come earlier. A use that may be a forward
  /// reference sets no constraint, and a use of a forward-declared pointer needs only its `OpTypeForwardPointer`.
  Adjacency needs;
};

OrderConstraints find_order_constraints(const Module& module);

struct DeclarationOrder {
  /// `OrderConstraints::instructions` in an order that meets every constraint outside the cycles. Each instruction
  /// is preceded by what it needs and otherwise keeps its place, so an order that is already right is unchanged.
  std::vector<InstructionIndex> order;
  /// Each starts and ends with the same id. No two share an id.
  std::vector<std::vector<Id>> cycles;
};

DeclarationOrder order_declarations(const Module& module, const OrderConstraints& constraints, Trace* trace = nullptr);

}  // namespace spirv
