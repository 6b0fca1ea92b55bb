#include "transform/liveness.h"

#include "module/sections.h"
#include "transform/continuations.h"
#include "transform/debug_info.h"
#include "transform/mentions.h"

namespace spirv {
namespace {

Adjacency find_decoration_needs(const Module& module) {
  std::vector<Adjacency::Pair> pairs;
  for (const InstructionIndex index : module.globals()) {
    if (section_of(module, index) != Section::Annotations) continue;
    const Instruction annotation = module[index];
    const InstructionIndex first = module.index_of(annotation.argument(0));
    if (first == none) continue;
    annotation.for_each_use([&](Id id) {
      const InstructionIndex other = module.index_of(id);
      if (other == none || other == first) return;
      pairs.push_back(applies_group(annotation.opcode()) ? Adjacency::Pair{other, first}
                                                         : Adjacency::Pair{first, other});
    });
  }
  return {module.size(), pairs};
}

}  // namespace

Liveness::Liveness(const Module& module)
    : module_(module), decoration_needs_(find_decoration_needs(module)), is_live_(module.size()) {}

InstructionIndex Liveness::head_of(InstructionIndex index) const {
  const FunctionIndex function = module_.function_of(index);
  return function == none ? index : module_.functions()[function].begin;
}

Module::Range Liveness::kept_with(InstructionIndex index) const {
  if (module_.opcode(index) == Op::Function)
    return module_.instructions(module_.functions()[module_.function_of(index)]);
  return module_.instructions(index, declaration_end(module_, index));
}

void Liveness::mark(InstructionIndex index) {
  if (index == none || is_live_[index]) return;
  const InstructionIndex head = head_of(index);
  if (!is_live_[head]) pending_.push_back(head);
  is_live_[index] = is_live_[head] = true;
}

void Liveness::keep(InstructionIndex index) {
  mark(index);
  while (!pending_.empty()) {
    const InstructionIndex head = pending_.back();
    pending_.pop_back();
    for (const Instruction instruction : kept_with(head)) {
      // Debug information can outlive what it describes.
      const std::size_t weak_word = instruction.index() == head ? described_word(module_, instruction) : 0;
      for (const Operand& operand : instruction.operands()) {
        if (operand.is_id() && operand.offset != weak_word) mark(module_.index_of(instruction.word(operand)));
      }
      for (const InstructionIndex need : decoration_needs_[instruction.index()]) mark(need);
    }
  }
}

}  // namespace spirv
