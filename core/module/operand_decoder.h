#pragma once

#include <vector>

#include "module/module.h"

namespace spirv {

struct DecodedOperands {
  std::uint32_t count;
  Flaw flaw;
  bool may_hide_ids;
};

/// Writes an instruction's operands to `out`, which has room for one a word.
DecodedOperands decode_operands(const Module& module, Instruction instruction, Operand* out);

/// The grammar's entry for each of an instruction's operands, or null for one that it does not expect. If the
/// instruction ends early, the first missing operand follows them.
std::vector<const OperandSpec*> operand_specs(const Module& module, Instruction instruction);

}  // namespace spirv
