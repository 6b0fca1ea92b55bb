#pragma once

#include <optional>
#include <vector>

#include "module/adjacency.h"
#include "module/module.h"
#include "transform/lines.h"

namespace spirv {

inline constexpr std::size_t bound_word = 3;
inline constexpr std::size_t most_words_in_an_instruction = 0xffff;

inline Word first_word(Op opcode, std::size_t word_count) { return word_count << 16 | std::to_underlying(opcode); }

/// The words of a new module, and for each of its instructions the one that it came from, or `none`.
struct Rewrite {
  std::vector<Word> words;
  std::vector<InstructionIndex> origins;
};

/// A place between two instructions. What is put after one comes ahead of what is put before the next, and things put
/// in one place keep the order in which they were put there.
struct Place {
  std::uint32_t slot;

  /// `index` may be the module's size.
  static Place before(InstructionIndex index) { return {2 * index + 1}; }
  static Place after(InstructionIndex index) { return {2 * index + 2}; }
};

/// Changes to a module, which itself stays as it is. Indices and places are always those of that module.
class Edits {
 public:
  explicit Edits(const Module& module);

  const Module& module() const { return module_; }

  void remove(InstructionIndex index);
  void move(InstructionIndex index, Place place);
  /// Puts instructions in this order, and ahead of `limit`, by moving up each one that is too late. Gives those.
  std::vector<InstructionIndex> reorder(std::span<const InstructionIndex> order, InstructionIndex limit);
  /// `operands` are the words after the first. The new instruction has the source line of `model`, if there is one.
  void insert(Place place, Op opcode, std::span<const Word> operands, InstructionIndex model = none);
  void replace(InstructionIndex index, Op opcode, std::span<const Word> operands);
  void set_word(InstructionIndex index, std::size_t offset, Word value);

  bool is_removed(InstructionIndex index) const { return index != none && fates_[index] == Fate::Removed; }
  bool is_moved(InstructionIndex index) const { return index != none && fates_[index] == Fate::Moved; }

  /// How many more ids fit under the bound that every consumer accepts.
  std::uint32_t ids_left();
  /// Needs `ids_left() > 0`.
  Id new_id();
  void set_bound(Word bound);

  enum class Lines : std::uint8_t {
    /// Line instructions are added and dropped so that every instruction keeps its source line.
    Follow,
    AsEdited,
  };
  /// Empty if there was no edit.
  std::optional<Rewrite> commit(Lines lines = Lines::Follow) const;

 private:
  enum class Fate : std::uint8_t { Stays, Removed, Moved };
  struct Placed {
    InstructionIndex origin;
    /// Of an inserted instruction, in `pool_`.
    std::uint32_t offset;
    InstructionIndex model;
  };

  std::uint32_t add_to_pool(Op opcode, std::span<const Word> operands);
  std::vector<Piece> lay_out() const;

  const Module& module_;
  std::vector<Fate> fates_;
  /// By instruction: where its new words are in `pool_`, or `none`.
  std::vector<std::uint32_t> replacements_;
  std::vector<Word> pool_;
  std::vector<Placed> placed_;
  /// A slot, and an index into `placed_`.
  std::vector<Adjacency::Pair> places_;
  Word bound_;
  /// 0 until it is first needed.
  std::uint64_t next_id_ = 0;
  bool is_edited_ = false;
};

}  // namespace spirv
