#pragma once

#include "transform/optimize/draft.h"

namespace spirv::optimize {

inline bool is_plain_chain(Op opcode) { return opcode == Op::AccessChain || opcode == Op::InBoundsAccessChain; }

/// Whether a load or a store has no memory operand but an alignment or a hint.
bool is_plain_access(Instruction access);

/// What a pointer leads back to through access chains: a variable, if that is known.
Instruction root_of(Draft& draft, Id pointer);

/// What can change the memory that a load reads.
enum class Stability : std::uint8_t {
  Unknown,
  /// Nothing, while the shader runs.
  Constant,
  /// Only an instruction that writes, calls or synchronises.
  Ordinary,
  /// Anything, so every load counts.
  Volatile,
};

/// Says which loads may be shared or dropped.
class Memory {
 public:
  explicit Memory(Draft& draft);

  Stability stability_of(Instruction load);

 private:
  Stability of_variable(Instruction variable) const;

  Draft& draft_;
  bool has_volatile_members_ = false;
  bool has_volatile_ids_ = false;
  /// By instruction, for the global variables.
  std::vector<Stability> known_;
};

}  // namespace spirv::optimize
