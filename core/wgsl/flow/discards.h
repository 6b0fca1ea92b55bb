#pragma once

#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// `OpKill` ends an invocation, but after WGSL's `discard` it runs on, perhaps into a loop that now has no end. So the
/// function that discards returns, and a flag makes each of its callers return too.
class Discards {
 public:
  Discards(Body& body, FunctionIndex function) : body_(body), is_called_(body.program.calls[function].is_called) {}

  /// To be told of each instruction once it is written.
  void after(Instruction instruction);
  /// Whether a call may have discarded since the last `leave_with`. A `continuing` block cannot return.
  bool is_pending() const { return is_pending_; }
  void leave_with(Statement exit);
  /// Makes a call only if the invocation has not been discarded. Gives its result, or null if it has none.
  Expression unless_discarded(Instruction instruction, Expression call);
  /// The statement, run only if the invocation was discarded.
  Statement guarded(Statement statement);

 private:
  Expression flag();

  Body& body_;
  bool is_called_;
  bool is_pending_ = false;
};

}  // namespace spirv::wgsl
