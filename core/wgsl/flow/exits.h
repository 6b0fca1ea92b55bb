#pragma once

#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// The loops and switches around the statement being written, and how to get out of them.
class Exits {
 public:
  explicit Exits(Body& body) : body_(body) {}

  /// `next_round` is where a loop's `continue` goes, and `none` for a switch.
  void open(BlockIndex merge, BlockIndex next_round = none) { frames_.push_back({merge, next_round}); }
  /// The innermost loop's `continuing` block begins, which nothing may leave.
  void seal() { frames_.back().is_sealed = true; }
  /// Emits the loop or switch, with whatever it takes to pass on the jumps that only broke out of it.
  void close(Statement construct);

  bool can_jump_to(BlockIndex target) const { return find(target) != nullptr; }
  void jump_to(BlockIndex target);
  bool is_in_continuing() const;

 private:
  /// A jump that has to cross a switch. It sets the flag and breaks.
  struct Detour {
    BlockIndex target;
    Expression flag;
  };
  struct Frame {
    BlockIndex merge;
    BlockIndex next_round;
    bool is_sealed = false;
    std::vector<Detour> detours;
  };

  const Frame* find(BlockIndex target) const;

  Body& body_;
  std::vector<Frame> frames_;
};

}  // namespace spirv::wgsl
