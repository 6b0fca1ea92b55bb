#pragma once

#include "transform/optimize/arithmetic.h"

namespace spirv::optimize {

/// Folds an instruction that takes a composite apart or puts one together, by following each part to where it comes
/// from. This is what clears up after `to-ssa`.
Folded fold_composite(Draft& draft, const Arithmetic& arithmetic, Instruction instruction);

inline bool moves_parts(Op opcode) { return opcode >= Op::VectorShuffle && opcode <= Op::CompositeInsert; }

}  // namespace spirv::optimize
