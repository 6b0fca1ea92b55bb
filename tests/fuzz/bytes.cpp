#include <algorithm>
#include <cstring>
#include <random>

#include "exercise.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace spirv {
namespace {

Result<Module> read_bytes(const std::uint8_t* data, std::size_t size) {
  std::vector<Word> words(size / sizeof(Word));
  std::copy_n(data, words.size() * sizeof(Word), reinterpret_cast<std::uint8_t*>(words.data()));
  return Module::read(std::move(words));
}

/// Changing bytes nearly always cuts a module short, so most mutations work on whole ids and instructions.
std::vector<Word> mutated(const Module& module, std::minstd_rand& random) {
  std::vector<Word> words(module.words().begin(), module.words().end());
  const Instruction target = module[random() % module.size()];
  const Instruction other = module[random() % module.size()];
  const auto at = words.begin() + module.word_offset(target.index());
  const auto opcodes = core_instructions().instructions;
  const auto choice = random() % 6;
  if (choice == 0) {
    words.erase(at, at + target.words().size());
  } else if (choice == 1) {
    words.insert(at, other.words().begin(), other.words().end());
  } else if (choice == 2 || target.operands().empty()) {
    *at = (*at & 0xffff0000) | opcodes[random() % opcodes.size()].opcode;
  } else {
    const Operand& operand = target.operands()[random() % target.operands().size()];
    at[operand.offset] = operand.is_id() ? other.result() : random() % 48;
  }
  return words;
}

}  // namespace
}  // namespace spirv

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  const auto module = spirv::read_bytes(data, size);
  if (!module || module->size() == 0 || random() % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::vector<spirv::Word> words = spirv::mutated(*module, random);
  size = std::min(words.size() * sizeof(spirv::Word), max_size);
  std::memcpy(data, words.data(), size);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  auto module = spirv::read_bytes(data, size);
  if (module) spirv::exercise({std::move(*module)});
  return 0;
}
