#include "module/module.h"

#include <algorithm>
#include <bit>

namespace spirv {

std::vector<Word> Module::write() const {
  std::vector<Word> words = words_;
  if (byte_order_ == ByteOrder::Big) {
    for (Word& word : words) word = std::byteswap(word);
  }
  return words;
}

std::uint64_t Module::computed_bound() const {
  Id greatest = 0;
  for (const Instruction instruction : *this) {
    for (const Operand& operand : instruction.operands()) {
      if (operand.is_id()) greatest = std::max(greatest, instruction.word(operand));
    }
  }
  return std::uint64_t{greatest} + 1;
}

FunctionIndex Module::function_of(InstructionIndex index) const {
  if (const Block* block = block_of(index)) return block->function;
  const auto found = std::ranges::upper_bound(functions_, index, {}, &Function::end);
  return found != functions_.end() && found->begin <= index ? found - functions_.begin() : none;
}

FunctionIndex Module::find_function(Id id) const {
  const InstructionIndex index = index_of(id);
  return index != none && opcode(index) == Op::Function ? function_of(index) : none;
}

ExtSet Module::extended_set(Id import) const {
  const InstructionIndex index = index_of(import);
  const auto found = std::ranges::lower_bound(imports_, index, {}, &Import::instruction);
  return found != imports_.end() && found->instruction == index ? found->set : ExtSet::Unknown;
}

}  // namespace spirv
