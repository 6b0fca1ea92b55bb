#pragma once

#include <array>

#include "analysis/facts.h"
#include "transform/edits.h"

// The three sets of debug information number their common instructions alike, and all but a few operands.

namespace spirv {

inline constexpr std::size_t debug_variable_word = 12;
inline constexpr std::size_t debug_function_word = 14;

bool is_debug_instruction(const Module& module, Instruction instruction, ShaderDebugOp number);

/// The word at which a `DebugGlobalVariable` names its variable or a `DebugFunction` its function; otherwise 0.
std::size_t described_word(const Module& module, Instruction instruction);

/// Finds or adds an instruction that has no operands, such as `DebugInfoNone`: one for each set.
class SharedDebugInstruction {
 public:
  SharedDebugInstruction(Edits& edits, ShaderDebugOp number);

  /// Whether `get` would need no new id.
  bool exists(Instruction user, InstructionIndex before) const;
  /// One of the same set as `user`, defined ahead of `before`. Calls must come in the order of `before`.
  Id get(Instruction user, InstructionIndex before);

 private:
  struct Known {
    Id id = 0;
    /// The first instruction that may use it.
    InstructionIndex usable_from = none;
  };
  std::size_t slot(Instruction instruction) const;

  Edits& edits_;
  ShaderDebugOp number_;
  std::array<Known, std::to_underlying(ExtSet::Unknown)> known_;
};

/// Turns the `DebugGlobalVariable`s of variables that move into a function into local ones.
class DebugLocals {
 public:
  DebugLocals(const Facts& facts, Edits& edits);

  /// At most how many new ids `make_local` takes.
  std::uint32_t ids_needed(Instruction global) const;
  void make_local(Instruction global, FunctionIndex function);

 private:
  struct Scope {
    /// The function's `DebugFunction`, or 0.
    Id id = 0;
    /// The last instruction that must precede a `DebugDeclare`; `none` until it is needed.
    InstructionIndex prologue_end = none;
  };
  const Scope& scope_of(FunctionIndex function);

  const Facts& facts_;
  Edits& edits_;
  SharedDebugInstruction empty_expression_;
  std::vector<Scope> scopes_;
};

}  // namespace spirv
