#pragma once

#include <optional>

#include "analysis/facts.h"
#include "module/reason.h"
#include "transform/edits.h"

// A pass reads one module and gives another, with a decision on everything that it considered. Each is a file of its
// own, which starts with the codes of its reasons, and a row of the table in passes.cpp.

namespace spirv {

struct Decision {
  /// 0 if it is about something that has no id.
  Id id;
  /// In the input, or `none`.
  InstructionIndex instruction;
  bool changed;
  Reason reason;
};

struct Outcome {
  std::vector<Decision> decisions;
  /// Empty if nothing changes.
  std::optional<Rewrite> rewrite;
};

inline Decision changed(Instruction subject, const Reason& reason) {
  return {subject.result(), subject.index(), true, reason};
}

inline Decision unchanged(Instruction subject, const Reason& reason) {
  return {subject.result(), subject.index(), false, reason};
}

// The message of an error continues "PASS cannot run: ".
Result<Outcome> compact_ids(const Facts& facts);
Result<Outcome> declare_for_vulkan(const Facts& facts);
Result<Outcome> declare_requirements(const Facts& facts);
Result<Outcome> fix_access_chains(const Facts& facts);
Result<Outcome> fix_interfaces(const Facts& facts);
Result<Outcome> fold_constants(const Facts& facts);
Result<Outcome> inline_calls(const Facts& facts);
Result<Outcome> merge_blocks(const Facts& facts);
Result<Outcome> merge_types(const Facts& facts);
Result<Outcome> order_blocks(const Facts& facts);
Result<Outcome> order_globals(const Facts& facts);
Result<Outcome> private_to_local(const Facts& facts);
Result<Outcome> remove_dead_code(const Facts& facts);
Result<Outcome> remove_unused(const Facts& facts);
Result<Outcome> share_values(const Facts& facts);
Result<Outcome> strip_debug(const Facts& facts);
Result<Outcome> tidy(const Facts& facts);
Result<Outcome> to_ssa(const Facts& facts);

}  // namespace spirv
