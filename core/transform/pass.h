#pragma once

#include <optional>
#include <string>

#include "analysis/facts.h"
#include "module/sentence.h"
#include "transform/edits.h"

// What a pass gives, and the passes. Each is a file of its own and a row of the table in passes.cpp.

namespace spirv {

struct Decision {
  /// 0 if it is about something that has no id.
  Id id;
  /// In the input, or `none`.
  InstructionIndex instruction;
  bool changed;
  std::string reason;
};

struct Outcome {
  std::vector<Decision> decisions;
  /// Empty if nothing changes.
  std::optional<Rewrite> rewrite;
};

inline Decision changed(Instruction subject, std::string reason) {
  return {subject.result(), subject.index(), true, std::move(reason)};
}

inline Decision unchanged(Instruction subject, std::string reason) {
  return {subject.result(), subject.index(), false, std::move(reason)};
}

// The message of an error continues "PASS cannot run: ".
Result<Outcome> compact_ids(const Facts& facts);
Result<Outcome> fix_interfaces(const Facts& facts);
Result<Outcome> order_blocks(const Facts& facts);
Result<Outcome> order_globals(const Facts& facts);
Result<Outcome> private_to_local(const Facts& facts);
Result<Outcome> remove_unused(const Facts& facts);
Result<Outcome> strip_debug(const Facts& facts);
Result<Outcome> tidy(const Facts& facts);

}  // namespace spirv
