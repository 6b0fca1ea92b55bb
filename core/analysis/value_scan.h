#pragma once

#include "analysis/values.h"
#include "semantics/constants.h"

namespace spirv {

/// An index into a function's values.
using ValueIndex = std::uint32_t;

/// The least and greatest of some positions.
struct PositionRange {
  Position first = none;
  Position last = 0;

  void include(Position at) {
    first = std::min(first, at);
    last = std::max(last, at);
  }
  void include(PositionRange other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
};

/// What the two placement rules share: a function's values, their uses, and the search for a scope.
class ValueScan {
 public:
  ValueScan(const Module& module, const Structure& structure, PlacementTrace trace);

  const Module& module;
  const Structure& structure;
  /// In block order. Each rule counts their uses and places them.
  std::vector<Value> values;

  /// `none` for an id that is not one of the values.
  ValueIndex find(Id id) const {
    const InstructionIndex offset = module.index_of(id) - structure.graph.function.begin;
    return offset < by_instruction_.size() ? by_instruction_[offset] : none;
  }
  Position position_of(const Value& value) const { return structure.position[value.block]; }

  /// Calls `visit(value, position, user)` for each use. The rules differ in where a phi uses its inputs.
  template <typename Visit>
  void for_each_use(PlacementRule rule, Visit visit) const {
    for (Position at = 0; at < structure.order.size(); ++at) {
      for (const Instruction user : module.instructions(structure.graph.blocks[structure.order[at]])) {
        const auto use = [&](Id id, Position where) {
          const ValueIndex value = find(id);
          if (value == none) return;
          if (is_traced(value)) trace_use(value, where, user);
          visit(value, where, user);
        };
        if (user.opcode() != Op::Phi) {
          user.for_each_use([&](Id id) { use(id, at); });
          continue;
        }
        for_each_phi_input(user, [&](Id id, Position parent) { use(id, rule == PlacementRule::Tint ? at : parent); });
      }
    }
  }

  /// Calls `visit(id, parent position)` for each input whose parent is listed.
  template <typename Visit>
  void for_each_phi_input(Instruction phi, Visit visit) const {
    for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
      const BlockIndex parent = block_labelled(module, structure.graph.function, phi.argument(at + 1));
      if (parent != none && structure.position[parent] != none) visit(phi.argument(at), structure.position[parent]);
    }
  }

  /// The smallest construct whose reach holds a value's range, which for a phi takes in its parents too.
  ConstructIndex scope_for(ValueIndex value, PositionRange range) const;

  /// Ends the trace with the verdict, and gives up the values.
  std::vector<Value> finish() &&;

 private:
  bool is_traced(ValueIndex value) const { return value == traced_; }
  void trace_use(ValueIndex value, Position at, Instruction user) const;

  std::vector<ValueIndex> by_instruction_;
  /// For each construct, an ancestor to which a search can skip, so that deep nesting costs only its logarithm.
  std::vector<ConstructIndex> skip_to_;
  Trace* trace_;
  ValueIndex traced_ = none;
};

std::vector<Value> place_minimally(ValueScan scan, const Constants& constants);
std::vector<Value> place_as_tint(ValueScan scan, const Types& types);

}  // namespace spirv
