#pragma once

#include "module/module.h"

namespace spirv {

/// What limits moving or dropping an instruction, from least to most.
enum class Effect : std::uint8_t {
  /// Its result depends on its operands alone.
  Pure,
  /// It reads memory that something else may write.
  Reads,
  /// Its result depends on which invocations run it together: derivatives, implicit levels of detail, subgroups.
  Convergent,
  /// It writes, calls, synchronises or is not known, so it runs even if its result is unused.
  Writes,
};

Effect effect_of(const Module& module, Instruction instruction);

}  // namespace spirv
