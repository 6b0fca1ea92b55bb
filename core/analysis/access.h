#pragma once

#include "analysis/reached_code.h"

// This finds the instructions that read or write one global variable. It follows the pointers into the variable, and
// the images and other opaque values that are loaded from it, through copies, selects, composites, locals and calls.

namespace spirv {

enum class AccessKind : std::uint8_t {
  Read,
  Written,
  ReadAndWritten,
  /// The variable goes where it cannot be followed, so it counts as read and written.
  Escapes,
};

struct AccessSite {
  InstructionIndex instruction;
  AccessKind kind;
  /// The operand that stands for the variable. Its access chain says which members are meant.
  Id through;
  /// The last call that handed the variable down to here, as an index into `Accesses::calls`, or `none`.
  std::uint32_t call;
};

/// A call that has the variable among its arguments.
struct HandingCall {
  InstructionIndex instruction;
  /// The one that handed it to the caller, which comes earlier in the list, or `none`.
  std::uint32_t previous;
};

struct Accesses {
  /// An instruction may be here more than once, if the variable comes to it in several ways.
  std::vector<AccessSite> sites;
  std::vector<HandingCall> calls;
  /// False if the steps ran out first.
  bool is_complete = true;
};

/// Each function's parameters, and none for a function without a body.
Adjacency find_parameters(const Module& module);

/// Takes what it spends from `steps_left`. Many variables that each pass through much code would take quadratic time.
Accesses find_accesses(const Facts& facts, const ReachedCode& code, const Adjacency& parameters, Instruction variable,
                       std::int64_t& steps_left);

}  // namespace spirv
