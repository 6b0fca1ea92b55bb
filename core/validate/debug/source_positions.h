#pragma once

#include "validate/debug/debug_rules.h"

namespace spirv::validate {

/// Checks the lines and columns of debug information against the text that its sources embed.
class SourcePositions {
 public:
  explicit SourcePositions(Context& context) : context_(context) {}

  /// Call for each instruction in module order, once its operands are known to be of the right kinds.
  void check(const Extended& one);

 private:
  /// The lengths of a source's lines are `lengths_[first]` and on.
  struct Source {
    InstructionIndex instruction;
    std::uint32_t first;
    std::uint32_t count = 0;
  };

  void add_text(Id string);
  void check_range(const Extended& one);
  /// Each of the three is the position of an operand.
  bool check_position(const Extended& one, std::size_t source, std::size_t line, std::size_t column);
  Word number(const Extended& one, std::size_t position) const;

  Context& context_;
  std::vector<Source> sources_;
  std::vector<std::uint32_t> lengths_;
  std::size_t characters_read_ = 0;
  /// Whether the last line has not met its line break yet.
  bool is_line_open_ = false;
};

}  // namespace spirv::validate
