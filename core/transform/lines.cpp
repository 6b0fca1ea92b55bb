#include "transform/lines.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv {
namespace {

constexpr Word no_line = 1 << 16 | std::to_underlying(Op::NoLine);

/// By instruction: the `OpLine` that covers it, or for a line instruction the one that it puts in force.
std::vector<InstructionIndex> source_lines(const Module& module) {
  std::vector<InstructionIndex> lines(module.size(), none);
  InstructionIndex line = none;
  for (InstructionIndex index = 0; index < module.size(); ++index) {
    const InstructionIndex covering = std::exchange(line, line_after(module.opcode(index), index, line));
    if (is_line(module.opcode(index))) {
      lines[index] = line;
    } else if (covering != none && section_of(module, index) >= Section::Declarations) {
      // The earlier sections may hold no line instruction, so one that belongs there does not take its line along.
      lines[index] = covering;
    }
  }
  return lines;
}

/// Marks the line instructions that have lost what followed them, and do not suit what follows now.
std::vector<bool> stranded_lines(const Module& module, std::span<const Piece> pieces,
                                 std::span<const InstructionIndex> lines) {
  std::vector<bool> is_stranded(module.size());
  InstructionIndex follower = module.size();
  // The line instructions that directly precede `follower` in the input start here.
  InstructionIndex run_begin = follower;
  for (std::size_t at = pieces.size(); at-- > 0;) {
    const InstructionIndex origin = pieces[at].origin;
    if (origin == none) continue;
    if (!is_line(pieces[at].opcode())) {
      follower = run_begin = origin;
    } else if (origin + 1 == run_begin) {
      run_begin = origin;
    } else {
      is_stranded[origin] = follower == module.size() || !is_same_line(module, lines[origin], lines[follower]);
    }
  }
  return is_stranded;
}

}  // namespace

InstructionIndex line_after(Op opcode, InstructionIndex index, InstructionIndex line_before) {
  if (opcode == Op::Line) return index;
  return opcode == Op::NoLine || is_terminator(opcode) ? none : line_before;
}

bool is_same_line(const Module& module, InstructionIndex a, InstructionIndex b) {
  return a == b || (a != none && b != none && std::ranges::equal(module[a].words(), module[b].words()));
}

void keep_source_lines(const Module& module, std::vector<Piece>& pieces) {
  InstructionIndex first_line = 0;
  while (first_line < module.size() && !is_line(module.opcode(first_line))) ++first_line;
  if (first_line == module.size()) return;
  const std::vector<InstructionIndex> lines = source_lines(module);
  std::vector<bool> is_stranded = stranded_lines(module, pieces, lines);
  std::erase_if(pieces, [&](Piece piece) { return piece.origin != none && is_stranded[piece.origin]; });

  std::vector<Piece> result;
  result.reserve(pieces.size());
  InstructionIndex line = none;
  for (const Piece piece : pieces) {
    // Nothing may come between a merge instruction and its branch.
    const bool can_precede = !is_line(piece.opcode()) && (result.empty() || !is_merge(result.back().opcode()));
    if (piece.model != none && can_precede && !is_same_line(module, line, lines[piece.model])) {
      line = lines[piece.model];
      if (line == none) {
        result.push_back({none, &no_line});
      } else {
        // The first copy of a line that was dropped counts as that line, moved.
        result.push_back({is_stranded[line] ? line : none, module[line].words().data()});
        is_stranded[line] = false;
      }
    }
    result.push_back(piece);
    line = line_after(piece.opcode(), piece.origin, line);
  }
  pieces = std::move(result);
}

}  // namespace spirv
