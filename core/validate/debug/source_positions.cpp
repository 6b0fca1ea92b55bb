#include "validate/debug/source_positions.h"

#include <algorithm>

#include "validate/debug/codes.h"

namespace spirv::validate {

using enum ShaderDebugOp;

void SourcePositions::add_text(Id string) {
  // Very many sources that share one long text would take quadratic time, so the later ones count as having none.
  if (characters_read_ > 4 * sizeof(Word) * context_.module().words().size()) {
    sources_.back().count = 0;
    return;
  }
  const std::string_view text = context_.definition(string).string_at(2);
  characters_read_ += text.size();
  for (const char character : text) {
    if (!is_line_open_) {
      lengths_.push_back(0);
      ++sources_.back().count;
    }
    is_line_open_ = character != '\n';
    lengths_.back() += is_line_open_;
  }
}

Word SourcePositions::number(const Extended& one, std::size_t position) const {
  return one.set == ExtSet::ShaderDebug ? context_.definition(one[position]).argument(0) : one[position];
}

bool SourcePositions::check_position(const Extended& one, std::size_t source, std::size_t line, std::size_t column) {
  const InstructionIndex index = context_.module().index_of(one[source]);
  const auto found = std::ranges::lower_bound(sources_, index, {}, &Source::instruction);
  const Word row = number(one, line);
  // Line 0 is for what comes from no line.
  if (found == sources_.end() || found->instruction != index || found->count == 0 || row == 0) return true;
  if (row > found->count) {
    context_
        .error(code::source_position, one.at, "The {} of {} is {}, and the text of {} ends at line {}.",
               {one.operand(line).name, one.spec.name, row, Ref{one[source]}, found->count})
        .mark_argument(2 + line);
    return false;
  }
  const std::uint32_t end = lengths_[found->first + row - 1] + 1;
  if (number(one, column) <= end) return true;
  context_
      .error(code::source_position, one.at, "The {} of {} is {}, and line {} of {} ends at column {}.",
             {one.operand(column).name, one.spec.name, number(one, column), row, Ref{one[source]}, end})
      .mark_argument(2 + column);
  return false;
}

void SourcePositions::check_range(const Extended& one) {
  constexpr std::size_t line_start = 1;
  constexpr std::size_t line_end = 2;
  constexpr std::size_t column_start = 3;
  constexpr std::size_t column_end = 4;
  if (number(one, line_start) == 0) {
    context_.error(code::source_position, one.at, "The Line Start of DebugLine is 0, and lines are counted from 1.")
        .mark_argument(2 + line_start);
    return;
  }
  const std::size_t start = number(one, line_start) == number(one, line_end) ? column_start : line_start;
  if (number(one, start + 1) < number(one, start)) {
    context_
        .error(code::source_position, one.at, "The {} of DebugLine is {}, which is before its {} of {}.",
               {one.operand(start + 1).name, number(one, start + 1), one.operand(start).name, number(one, start)})
        .mark_argument(3 + start);
  } else if (check_position(one, 0, line_end, column_end)) {
    check_position(one, 0, line_start, column_start);
  }
}

void SourcePositions::check(const Extended& one) {
  switch (ShaderDebugOp{one.spec.opcode}) {
    case DebugSource:
      sources_.push_back({one.at.index(), static_cast<std::uint32_t>(lengths_.size())});
      is_line_open_ = false;
      add_text(one[1]);
      break;
    case DebugSourceContinued:
      if (!sources_.empty()) add_text(one[0]);
      break;
    case DebugLine: check_range(one); break;
    case DebugLexicalBlock: check_position(one, 0, 1, 2); break;
    case DebugTypedef:
    case DebugTypeEnum:
    case DebugTypeComposite:
    case DebugTypeMember:
    case DebugGlobalVariable:
    case DebugFunctionDeclaration:
    case DebugFunction:
    case DebugLocalVariable: check_position(one, 2, 3, 4); break;
    case DebugTypeTemplateParameter: check_position(one, 3, 4, 5); break;
    default: break;
  }
}

}  // namespace spirv::validate
