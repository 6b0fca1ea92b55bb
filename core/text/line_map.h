#pragma once

#include <vector>

#include "module/module.h"

namespace spirv {

/// Where each instruction stands in the assembly that a module came from. Empty for a module that did not.
class LineMap {
 public:
  /// Notes a statement of the text. One that is made of raw words may hold several instructions, or part of one.
  void add(std::uint32_t line, std::uint32_t word_offset) { statements_.push_back({line, word_offset}); }

  /// The line, counted from 1, on which an instruction starts; or `none`.
  std::uint32_t line_of(const Module& module, InstructionIndex instruction) const;
  /// The instruction on a line or the last one before it; or `none`.
  InstructionIndex instruction_at(const Module& module, std::uint32_t line) const;

 private:
  struct Statement {
    std::uint32_t line;
    std::uint32_t word_offset;
  };
  std::vector<Statement> statements_;
};

}  // namespace spirv
