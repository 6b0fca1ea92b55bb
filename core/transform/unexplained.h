#pragma once

#include <optional>
#include <vector>

#include "module/module.h"

namespace spirv {

/// The words of a module that the grammar does not explain, any of which may be an id.
class Unexplained {
 public:
  explicit Unexplained(const Module& module);

  /// Empty for nearly every instruction.
  std::span<const Word> words_of(InstructionIndex index) const;
  /// The first instruction that may name an id, or `none`.
  InstructionIndex mention_of(Id id) const;

  /// For a pass that must see the whole module.
  std::optional<Error> refuse_if_cut_short() const;
  /// For a pass that must see every id in the module.
  std::optional<Error> refuse_if_any() const;
  Error refusal(InstructionIndex index) const;

  /// Whether every block of a function ends in a terminator whose targets are known.
  bool knows_branches_of(const Function& function) const;

 private:
  const Module& module_;
  /// Those that have such words, in module order.
  std::vector<InstructionIndex> instructions_;
  /// Sorted, with the word in the high half and its instruction in the low half.
  std::vector<std::uint64_t> mentions_;
};

}  // namespace spirv
