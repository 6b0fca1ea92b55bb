#pragma once

#include "analysis/facts.h"
#include "module/reason.h"
#include "transform/unexplained.h"

namespace spirv {

/// Why a function may run more than once in an invocation, from the least to the most telling.
enum class Repeats : std::uint8_t { Never, CalledTwice, CalledInLoop, Recursive, AddressTaken, Exported };

struct Repetition {
  Repeats cause = Repeats::Never;
  /// The function that the cause is true of: this one, or one that leads to it.
  FunctionIndex source = none;
};

/// Finds the functions of a module that may run more than once in an invocation, and why.
class Repetitions {
 public:
  Repetitions(const Facts& facts, const Unexplained& unexplained);

  Repeats cause(FunctionIndex function) const { return repetitions_[function].cause; }
  /// Whether a call may start while another is still running.
  bool is_reentrant(FunctionIndex function) const;
  /// Such as "%next is called twice".
  Reason explain(FunctionIndex function) const;

 private:
  void find_calls(const Unexplained& unexplained);
  Repeats outside_access(FunctionIndex function, const Unexplained& unexplained) const;
  void walk_from_entry_points();
  void blame(FunctionIndex function, Repeats cause);
  void spread(Repeats cause);

  const Facts& facts_;
  /// By function, once for each call that it makes.
  Adjacency callees_;
  /// Likewise, for the calls that lie in loops.
  Adjacency callees_in_loops_;
  std::vector<std::uint32_t> call_counts_;
  std::vector<Repetition> repetitions_;
};

}  // namespace spirv
