#pragma once

#include <unordered_map>

#include "wgsl/declarations/declarations.h"

namespace spirv::wgsl {

/// Adds an entry point's inputs and outputs to its signature, and emits the copies from its parameters.
/// `replaces_depth` says whether it has the mode `DepthReplacing`.
void connect_stage(Body& body, Signature& signature, bool replaces_depth);

/// WebGPU's points are one pixel wide, so this refuses every store and initializer of another size.
void refuse_point_sizes(Program& program);

/// The execution modes of a module, by entry point.
class ExecutionModes {
 public:
  /// Refuses the modes that WGSL lacks.
  explicit ExecutionModes(Program& program);

  void set_workgroup_size(Body& body, Signature& signature) const;
  bool replaces_depth(const EntryPoint& entry_point) const { return of(entry_point).replaces_depth; }

 private:
  struct Modes {
    /// The one that gives the workgroup size.
    Instruction size;
    bool replaces_depth = false;
  };

  void read(Program& program, Instruction instruction);
  Modes of(const EntryPoint& entry_point) const;

  /// By function.
  std::unordered_map<Id, Modes> modes_;
  /// The constant that is decorated `WorkgroupSize`, which overrules every mode.
  Instruction size_constant_;
  /// Whether a fragment's being tested early would show: something writes memory, discards or sets depth or coverage.
  bool has_effects_ = false;
};

}  // namespace spirv::wgsl
