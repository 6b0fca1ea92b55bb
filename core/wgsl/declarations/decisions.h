#pragma once

#include "wgsl/program/program.h"

// Leaving a decoration or an execution mode out of the text is a decision, and these tables hold all such decisions.
// Whatever they do not list is reported as unsupported, as is any built-in that built_ins.cpp does not list.

namespace spirv::wgsl {

enum class Treatment : std::uint8_t {
  /// The code that declares or computes its target reads it.
  Stated,
  /// It only permits or promises something, or speaks to other tools, so a program is right without it.
  Ignored,
  /// The text cannot state it, and a note tells the host what differs.
  Noted,
  Refused,
};

Treatment treatment_of(Decoration decoration);
Treatment treatment_of(ExecutionMode mode);

/// Refuses or notes the decorations of whatever the text declares. Call it once that is all declared.
void judge_decorations(Program& program);

}  // namespace spirv::wgsl
