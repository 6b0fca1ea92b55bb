#pragma once

#include "module/reason.h"
#include "transform/unexplained.h"

namespace spirv::optimize {

/// This decides which functions a draft may edit, at far less cost than validation. In a sound function every
/// instruction is known, every id is defined once and in reach, and every block is in one piece and ends once. The
/// passes rely on that much, and on nothing about types, dominance or constructs.
class Soundness {
 public:
  explicit Soundness(const Module& module);

  /// Why a function that has blocks must be left alone, or nothing.
  Reason fault_of(const Function& function) const;

 private:
  bool has_sound_ids(const Function& function, Instruction instruction) const;

  const Module& module_;
  Unexplained unexplained_;
  InstructionIndex first_function_;
  bool has_stray_labels_ = false;
  /// By function: a declaration that uses one of its ids, or an instruction that defines one again; or `none`.
  std::vector<InstructionIndex> outside_users_;
};

}  // namespace spirv::optimize
