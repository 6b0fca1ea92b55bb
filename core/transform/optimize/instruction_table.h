#pragma once

#include <vector>

#include "module/instruction.h"

namespace spirv::optimize {

inline std::uint32_t mixed(std::uint32_t hash, Word word) {
  hash = (hash ^ word) * 0x9e3779b1;
  return hash ^ hash >> 15;
}

/// A hash table that finds the instruction that says the same as another. The caller decides what "the same" means.
class InstructionTable {
 public:
  /// The entry for which `is_same` holds, or a new one that is `none` and that the caller must fill.
  template <typename IsSame>
  std::uint32_t& entry(std::uint32_t hash, IsSame is_same) {
    if (2 * count_ >= slots_.size()) grow();
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.entry == none) {
        ++count_;
        slot.hash = hash;
        return slot.entry;
      }
      if (slot.hash == hash && is_same(slot.entry)) return slot.entry;
    }
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = none;
  };

  void grow() {
    std::vector<Slot> larger(std::max<std::size_t>(64, 4 * slots_.size()));
    for (const Slot& slot : slots_) {
      if (slot.entry == none) continue;
      std::size_t at = slot.hash;
      while (larger[at & (larger.size() - 1)].entry != none) ++at;
      larger[at & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace spirv::optimize
