#pragma once

#include <vector>

#include "module/module.h"

namespace spirv {

/// An instruction of a module that is being put together. Its words belong to someone else.
struct Piece {
  /// `none` if it is new.
  InstructionIndex origin;
  const Word* first_word;
  /// The instruction whose source line it has. With `none`, it takes the line that is in force.
  InstructionIndex model = none;

  Op opcode() const { return static_cast<Op>(*first_word & 0xffff); }
  std::span<const Word> words() const { return {first_word, *first_word >> 16}; }
};

/// The `OpLine` that is in force after an instruction, given the one before it. Either may be `none`. A line lasts
/// until the next line instruction or the end of a block.
InstructionIndex line_after(Op opcode, InstructionIndex index, InstructionIndex line_before);

/// Whether two `OpLine`s, either of which may be `none`, name the same place.
bool is_same_line(const Module& module, InstructionIndex a, InstructionIndex b);

/// Adds and drops line instructions so that each piece has the source line that it had in `module`.
void keep_source_lines(const Module& module, std::vector<Piece>& pieces);

}  // namespace spirv
