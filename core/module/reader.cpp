#include <algorithm>
#include <bit>

#include "grammar/opcodes.h"
#include "module/module.h"
#include "module/operand_decoder.h"
#include "module/sentence.h"

namespace spirv {

/// Fills a module's tables from its words. Operands come last, since a literal's width can depend on a type that a
/// broken module defines later.
class Reader {
 public:
  Reader(std::vector<Word> words, ByteOrder byte_order) {
    module_.words_ = std::move(words);
    module_.byte_order_ = byte_order;
  }

  Module read() && {
    split_instructions();
    find_functions_and_blocks();
    decode_all_operands();
    return std::move(module_);
  }

 private:
  using Record = Module::Record;

  void split_instructions() {
    const std::span<const Word> words = module_.words_;
    const auto fits = [&](std::size_t offset) {
      return offset < words.size() && (words[offset] >> 16) - 1 < words.size() - offset;
    };
    std::size_t count = 0;
    for (std::size_t offset = header_words; fits(offset); offset += words[offset] >> 16) ++count;

    // Compilers leave gaps between ids, but rarely more than this.
    module_.ids_ = IdTable(std::min<std::size_t>(module_.header().bound, 8 * count + 4096));
    module_.records_.resize(count + 1);
    std::uint32_t offset = header_words;
    for (InstructionIndex index = 0; index < count; ++index) {
      const Word length = words[offset] >> 16;
      const auto opcode = static_cast<Op>(words[offset] & 0xffff);
      const InstructionSpec* spec = find_instruction(opcode);
      const std::uint8_t result_word = spec ? spec->result_word : 0;
      module_.records_[index] = {offset, 0, none, opcode, result_word, Flaw::None};
      if (result_word != 0 && result_word < length && words[offset + result_word] != 0) {
        module_.ids_.define(words[offset + result_word], index);
      }
      offset += length;
    }
    module_.records_.back() = {offset, 0, none, Op::Nop, 0, Flaw::None};
    module_.ids_.finish();
  }

  void find_functions_and_blocks() {
    Function* function = nullptr;
    Block* block = nullptr;
    for (InstructionIndex index = 0; index < module_.size(); ++index) {
      const Op opcode = module_.opcode(index);
      if (opcode == Op::Function) {
        const auto first_block = static_cast<std::uint32_t>(module_.blocks_.size());
        function = &module_.functions_.emplace_back(module_[index].result(), index, index, first_block, 0);
        block = nullptr;
      } else if (opcode == Op::ExtInstImport) {
        module_.imports_.push_back({index, extended_set_named(module_[index].string_at(2))});
      }
      if (!function) {
        module_.globals_.push_back(index);
        continue;
      }
      function->end = index + 1;
      if (opcode == Op::FunctionEnd) {
        function = nullptr;
        continue;
      }
      if (opcode == Op::Label) {
        const FunctionIndex owner = module_.functions_.size() - 1;
        block = &module_.blocks_.emplace_back(module_[index].result(), index, index, none, none, owner);
        ++function->block_count;
      }
      if (!block) continue;
      module_.records_[index].block = module_.blocks_.size() - 1;
      block->end = index + 1;
      if (block->terminator != none) continue;
      if (is_merge(opcode)) block->merge = index;
      if (is_terminator(opcode)) block->terminator = index;
    }
  }

  void decode_all_operands() {
    // Until its turn, an instruction's operands are an empty range at the start.
    std::vector<std::uint32_t> ends(module_.size());
    module_.operands_.resize(module_.records_.back().offset - header_words - module_.size());
    Operand* const first = module_.operands_.data();
    Operand* next = first;
    for (InstructionIndex index = 0; index < module_.size(); ++index) {
      const DecodedOperands decoded = decode_operands(module_, module_[index], next);
      next += decoded.count;
      ends[index] = next - first;
      module_.records_[index].flaw = decoded.flaw;
      module_.has_unexplained_words_ |= decoded.may_hide_ids;
    }
    for (InstructionIndex index = 0; index < module_.size(); ++index) {
      module_.records_[index + 1].first_operand = ends[index];
    }
    module_.has_unexplained_words_ |= !module_.tail().empty();
  }

  Module module_;
};

Result<Module> Module::read(std::vector<Word> words) {
  const bool is_big_endian = !words.empty() && words[0] == std::byteswap(magic_number);
  if (words.empty() || (words[0] != magic_number && !is_big_endian)) {
    return std::unexpected(Error{.code = "not-spirv",
                                 .message = "This is not SPIR-V: it does not start with the magic number 0x07230203.",
                                 .word_offset = 0});
  }
  if (words.size() < header_words) {
    return std::unexpected(Error{
        .code = "truncated",
        .message = sentence("The module is truncated: it ends after {} of the 5 words of its header.", {words.size()}),
        .word_offset = static_cast<std::uint32_t>(words.size())});
  }
  if (is_big_endian) {
    for (Word& word : words) word = std::byteswap(word);
  }
  return Reader(std::move(words), is_big_endian ? ByteOrder::Big : ByteOrder::Little).read();
}

}  // namespace spirv
