#include "text/line_map.h"

#include <algorithm>
#include <ranges>

namespace spirv {

std::uint32_t LineMap::line_of(const Module& module, InstructionIndex instruction) const {
  if (instruction >= module.size()) return none;
  const auto after =
      std::ranges::upper_bound(statements_, module.word_offset(instruction), {}, &Statement::word_offset);
  return after == statements_.begin() ? none : after[-1].line;
}

InstructionIndex LineMap::instruction_at(const Module& module, std::uint32_t line) const {
  const auto after = std::ranges::upper_bound(statements_, line, {}, &Statement::line);
  if (after == statements_.begin() || module.size() == 0) return none;
  const auto indices = std::views::iota(InstructionIndex{0}, module.size());
  const auto offset_of = [&](InstructionIndex index) { return module.word_offset(index); };
  return std::ranges::upper_bound(indices, after[-1].word_offset, {}, offset_of) - indices.begin() - 1;
}

}  // namespace spirv
