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
    decode_all_operands();
    return std::move(module_);
  }

 private:
  static constexpr std::size_t usual_globals = 1024;

  void split_instructions() {
    const std::span<const Word> words = module_.words_;
    const auto fits = [&](std::size_t offset) {
      return offset < words.size() && (words[offset] >> 16) - 1 < words.size() - offset;
    };
    std::size_t count = 0;
    for (std::size_t offset = header_words; fits(offset); offset += words[offset] >> 16) ++count;

    // Compilers leave gaps between ids, but rarely more than this.
    module_.ids_ = IdTable(std::min<std::size_t>(module_.header().bound, 8 * count + 4096));
    module_.records_.reserve(count + 1);
    module_.globals_.reserve(std::min(count, usual_globals));
    const Word* next = words.data() + header_words;
    for (InstructionIndex index = 0; index < count; ++index) {
      InstructionRecord& record = module_.records_.emplace_back(InstructionRecord::at(next, index));
      if (record.result != 0) module_.ids_.define(record.result, index);
      find_function_and_block(record);
      next += record.word_count;
    }
    module_.records_.push_back({next});
    module_.ids_.finish();
  }

  void find_function_and_block(InstructionRecord& record) {
    const InstructionIndex index = record.index;
    const Op opcode = record.opcode;
    if (opcode == Op::Function) {
      const auto first_block = static_cast<std::uint32_t>(module_.blocks_.size());
      function_ = &module_.functions_.emplace_back(record.result, index, index, first_block, 0);
      block_ = nullptr;
    } else if (opcode == Op::ExtInstImport) {
      module_.imports_.push_back({index, extended_set_named(Instruction(record).string_at(2))});
    }
    if (!function_) return module_.globals_.push_back(index);
    function_->end = index + 1;
    if (opcode == Op::FunctionEnd) {
      function_ = nullptr;
      return;
    }
    if (opcode == Op::Label) {
      const FunctionIndex owner = module_.functions_.size() - 1;
      block_ = &module_.blocks_.emplace_back(record.result, index, index, none, none, owner);
      ++function_->block_count;
    }
    if (!block_) return;
    record.block = function_->first_block + function_->block_count - 1;
    block_->end = index + 1;
    if (block_->terminator != none) return;
    if (is_merge(opcode)) block_->merge = index;
    if (is_terminator(opcode)) block_->terminator = index;
  }

  void decode_all_operands() {
    const std::size_t most_operands = module_.word_offset(module_.size()) - header_words - module_.size();
    module_.operands_ = std::make_unique_for_overwrite<Operand[]>(most_operands);
    Operand* next = module_.operands_.get();
    for (InstructionRecord& record : std::span(module_.records_).first(module_.size())) {
      const DecodedOperands decoded = decode_operands(module_, Instruction(record), next);
      record.operands = next;
      record.operand_count = decoded.count;
      record.flaw = decoded.flaw;
      module_.has_unexplained_words_ |= decoded.may_hide_ids;
      next += decoded.count;
    }
    module_.has_unexplained_words_ |= !module_.tail().empty();
  }

  Module module_;
  /// The ones that are being read, if any.
  Function* function_ = nullptr;
  Block* block_ = nullptr;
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
