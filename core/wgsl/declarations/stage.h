#pragma once

#include "wgsl/declarations/declarations.h"

namespace spirv::wgsl {

/// Adds an entry point's inputs and outputs to its signature, and emits the copies from its parameters.
void connect_stage(Body& body, Signature& signature);

/// WebGPU's points are one pixel wide, so this refuses every store of another size.
void refuse_point_sizes(Program& program);

/// The execution modes of a module, by entry point.
class ExecutionModes {
 public:
  explicit ExecutionModes(const Program& program);

  /// Sets the workgroup size, and refuses the modes that WGSL lacks.
  void apply(Body& body, Signature& signature) const;

 private:
  void set_workgroup_size(Body& body, Signature& signature, std::span<const Word> sizes, bool are_ids) const;

  /// Sorted, with the function in the high half and the instruction in the low half.
  std::vector<std::uint64_t> modes_;
  /// The constant that is decorated `WorkgroupSize`, which overrules every mode.
  Instruction size_constant_;
  /// Whether a fragment's being tested early would show: something writes memory, discards or sets depth or coverage.
  bool has_effects_ = false;
};

}  // namespace spirv::wgsl
