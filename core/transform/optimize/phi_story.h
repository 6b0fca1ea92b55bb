#pragma once

#include "analysis/trace.h"
#include "transform/optimize/draft.h"

namespace spirv::optimize {

/// Puts into words what `to-ssa` does with one variable, as the steps of a trace over the function's blocks.
class PhiStory {
 public:
  /// A value as the renaming knows it: an id, the phi of a block, or neither where it is undefined.
  struct Value {
    Id id = 0;
    Id phi_block = 0;
  };

  PhiStory(const Draft& draft, Trace& trace) : draft_(draft), trace_(trace) {}

  /// `variable` is of the input. `part` is the name of the part of it that is followed, if it was split.
  void begin(Id entry, Id variable, bool is_split, std::string_view part);
  void needs_no_phi(Id entry);
  void writes(Id block);
  void takes(Id block, bool has_frontier);
  void meets(Id from, Id block, bool has_phi_already, bool was_queued);
  void begins_renaming(Id entry);
  void enters(Id block, Id dominator, Value current);
  void loads(Id block, Id load, Value current);
  void stores(Id block, Value current);
  void hands_on(Id from, Id to, Value current);
  void ends_phi(Id block, bool is_read);

 private:
  std::string words_for(Value value) const;
  void add(TraceStep::Action action, Id block, Id from, std::string_view pattern, std::initializer_list<Part> parts);

  const Draft& draft_;
  Trace& trace_;
  std::string subject_;
};

}  // namespace spirv::optimize
