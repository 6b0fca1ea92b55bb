#include "transform/mentions.h"

#include <algorithm>

#include "module/sections.h"

namespace spirv {
namespace {

/// Drops from the list that starts at word `first` the entries of `stride` words whose id is gone.
void filter_list(Edits& edits, Instruction instruction, std::size_t first, std::size_t stride) {
  const std::span<const Word> words = instruction.words();
  if (first >= words.size()) return;
  std::vector<Word> operands(words.begin() + 1, words.begin() + first);
  for (std::size_t at = first; at < words.size(); at += stride) {
    const InstructionIndex target = edits.module().index_of(words[at]);
    const bool is_gone = edits.is_removed(target) || (instruction.opcode() == Op::EntryPoint && edits.is_moved(target));
    if (!is_gone) operands.append_range(words.subspan(at, std::min(stride, words.size() - at)));
  }
  if (operands.size() + 1 == words.size()) return;
  if (applies_group(instruction.opcode()) && operands.size() == 1) return edits.remove(instruction.index());
  edits.replace(instruction.index(), instruction.opcode(), operands);
}

}  // namespace

bool only_annotates(const Module& module, Instruction instruction, Id id) {
  const Section section = section_of(module, instruction.index());
  if (section != Section::Names && section != Section::Annotations) return false;
  return instruction.argument(0) == id || applies_group(instruction.opcode());
}

std::size_t interface_offset(Instruction entry_point) { return 4 + entry_point.string_at(3).size() / 4; }

void drop_stale_mentions(Edits& edits) {
  const Module& module = edits.module();
  for (const InstructionIndex index : module.globals()) {
    if (edits.is_removed(index)) continue;
    const Instruction instruction = module[index];
    const Op opcode = instruction.opcode();
    const Id target = instruction.argument(0);
    if (opcode == Op::EntryPoint) {
      filter_list(edits, instruction, interface_offset(instruction), 1);
    } else if (edits.is_removed(module.index_of(target)) &&
               (opcode == Op::TypeForwardPointer || only_annotates(module, instruction, target))) {
      edits.remove(index);
    } else if (applies_group(opcode)) {
      filter_list(edits, instruction, 2, opcode == Op::GroupDecorate ? 1 : 2);
    }
  }
}

}  // namespace spirv
