#pragma once

#include "module/instruction.h"

// This gives the operands of an instruction the names that the grammar has for them, in snake case:
//
//   const auto store = as<ops::Store>(instruction);
//   store.pointer();             // an id or a number; an enumerant comes as its enumeration, a mask as a Word
//   store.has_memory_access();   // for an optional operand
//   store.parameters();          // the words after an enumerant or a mask that takes parameters
//   ops::Store::pointer_word;    // where the operand is, counted from the instruction's first word
//
// A repeated operand is a span of words. An operand that a broken instruction lacks is 0 or empty. Extended
// instructions are in `ops::glsl`, `ops::opencl`, `ops::shader_debug` and `ops::opencl_debug`.

namespace spirv {
namespace ops {

using Words = std::span<const Word>;

struct View {
  Instruction instruction;

  bool has_word(std::size_t offset) const { return offset < instruction.words().size(); }
  Words words_from(std::size_t offset) const {
    return has_word(offset) ? instruction.words().subspan(offset) : Words();
  }
  std::size_t word_of_operand(std::size_t position) const {
    const std::span<const Operand> operands = instruction.operands();
    return position < operands.size() ? operands[position].offset : instruction.words().size();
  }
};

#include "grammar/named_operands.inc"

}  // namespace ops

/// The opcode is not checked, so one view serves all opcodes of one layout: `ops::IAdd` reads an `OpFMul` too.
template <typename Named>
Named as(Instruction instruction) {
  return {{instruction}};
}

}  // namespace spirv
