#pragma once

#include <memory>
#include <span>
#include <vector>

#include "module/error.h"
#include "module/id_table.h"
#include "module/instruction.h"

namespace spirv {

inline constexpr Word magic_number = 0x07230203;
inline constexpr std::size_t header_words = 5;
/// The greatest id bound that every consumer must accept.
inline constexpr Id portable_id_bound = 4'194'303;

constexpr Word version_word(Word major, Word minor) { return major << 16 | minor << 8; }

enum class ByteOrder : std::uint8_t { Little, Big };

struct Header {
  Word version;
  Word generator;
  Word bound;
  Word schema;
};

using FunctionIndex = std::uint32_t;
/// Counted within a function, in file order.
using BlockIndex = std::uint32_t;

/// The instructions from an `OpLabel` up to the next label or the end of the function.
struct Block {
  Id label;
  InstructionIndex begin;
  InstructionIndex end;
  /// The first terminator, or `none`.
  InstructionIndex terminator;
  /// The last merge instruction before the terminator, or `none`.
  InstructionIndex merge;
  FunctionIndex function;
};

/// The instructions from an `OpFunction` through its `OpFunctionEnd`, or up to the next function if it has none.
struct Function {
  Id id;
  InstructionIndex begin;
  InstructionIndex end;
  std::uint32_t first_block;
  std::uint32_t block_count;
};

/// An immutable SPIR-V module, valid or not. It keeps every word that it was given.
class Module {
 public:
  /// Takes the words of a module in either byte order. Refuses only what has no SPIR-V header.
  static Result<Module> read(std::vector<Word> words);

  Module(Module&&) = default;
  Module& operator=(Module&&) = default;

  Header header() const { return {words_[1], words_[2], words_[3], words_[4]}; }
  ByteOrder byte_order() const { return byte_order_; }
  /// All words, the header too, as numbers: byte order has been taken out.
  std::span<const Word> words() const { return words_; }
  /// The words in the byte order in which they were read.
  std::vector<Word> write() const;
  /// What follows the last whole instruction: it starts with one that is cut short or has a word count of 0.
  std::span<const Word> tail() const { return words().subspan(word_offset(size())); }

  InstructionIndex size() const { return records_.size() - 1; }
  Instruction operator[](InstructionIndex index) const { return Instruction(records_[index]); }
  Op opcode(InstructionIndex index) const { return records_[index].opcode; }
  std::uint32_t word_offset(InstructionIndex index) const { return records_[index].words - words_.data(); }

  class Iterator {
   public:
    Iterator(const Module& module, InstructionIndex index) : record_(module.records_.data() + index) {}
    Instruction operator*() const { return Instruction(*record_); }
    void operator++() { ++record_; }
    bool operator==(const Iterator&) const = default;

   private:
    const InstructionRecord* record_;
  };
  struct Range {
    Iterator first;
    Iterator last;
    Iterator begin() const { return first; }
    Iterator end() const { return last; }
  };
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }
  Range instructions(InstructionIndex begin, InstructionIndex end) const { return {{*this, begin}, {*this, end}}; }
  Range instructions(const Block& block) const { return instructions(block.begin, block.end); }
  Range instructions(const Function& function) const { return instructions(function.begin, function.end); }

  /// The first instruction that defines an id, or `none`. Tables about ids are indexed by this.
  InstructionIndex index_of(Id id) const { return ids_.find(id); }
  /// That instruction, or the false one.
  Instruction definition(Id id) const {
    const InstructionIndex index = index_of(id);
    return index == none ? Instruction() : (*this)[index];
  }
  /// One more than the greatest id that is defined or used.
  std::uint64_t computed_bound() const;

  /// The instructions outside every function, in module order.
  std::span<const InstructionIndex> globals() const { return globals_; }
  std::span<const Function> functions() const { return functions_; }
  std::span<const Block> blocks(const Function& function) const {
    return std::span(blocks_).subspan(function.first_block, function.block_count);
  }
  /// The function that holds an instruction, or `none`.
  FunctionIndex function_of(InstructionIndex index) const;
  /// The function with this result id, or `none`.
  FunctionIndex find_function(Id id) const;
  /// The block that holds an instruction, or null.
  const Block* block_of(InstructionIndex index) const {
    return records_[index].block == none ? nullptr : &blocks_[records_[index].block];
  }
  /// The block of `function` that holds an instruction, or `none`. `index` may be `none`.
  BlockIndex block_in(const Function& function, InstructionIndex index) const {
    if (index == none) return none;
    const BlockIndex block = records_[index].block - function.first_block;
    return block < function.block_count ? block : none;
  }

  /// The set that an id imports; `Unknown` if it is no import.
  ExtSet extended_set(Id import) const;
  /// Whether some words are unexplained and may be ids, so that analyses may miss uses.
  bool has_unexplained_words() const { return has_unexplained_words_; }

 private:
  friend class Reader;
  Module() = default;

  struct Import {
    InstructionIndex instruction;
    ExtSet set;
  };

  std::vector<Word> words_;
  /// One more than there are instructions: the last marks where they end.
  std::vector<InstructionRecord> records_;
  std::unique_ptr<Operand[]> operands_;
  IdTable ids_;
  std::vector<InstructionIndex> globals_;
  std::vector<Function> functions_;
  std::vector<Block> blocks_;
  std::vector<Import> imports_;
  ByteOrder byte_order_ = ByteOrder::Little;
  bool has_unexplained_words_ = false;
};

}  // namespace spirv
