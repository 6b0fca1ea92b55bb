#pragma once

#include "analysis/facts.h"

namespace spirv::wgsl {

enum Stage : std::uint8_t { Vertex = 1, Fragment = 2, Compute = 4 };

/// 0 for a stage that WGSL lacks.
std::uint8_t stage_of(ExecutionModel model);
/// As WGSL spells the first of some stages.
inline std::string_view stage_name(std::uint8_t stages) {
  return stages & Vertex ? "vertex" : stages & Fragment ? "fragment" : "compute";
}

/// What each function is to its callers and to the entry points.
class CallGraph {
 public:
  struct Node {
    /// The stages that run it.
    std::uint8_t stages = 0;
    /// How many entry points and calls name it.
    std::uint32_t starts = 0;
    /// Whether it lies on a cycle of calls, or between two.
    bool is_recursive = false;
    bool is_entry_point = false;
    bool is_called = false;
    /// Whether it, or something that it calls, may end the invocation.
    bool may_kill = false;

    /// Whether nothing starts it but one entry point, of a stage that WGSL has.
    bool is_one_entry_point() const { return is_entry_point && starts == 1 && stages != 0; }
  };

  explicit CallGraph(const Facts& facts);

  const Node& operator[](FunctionIndex function) const { return nodes_[function]; }
  /// Once for each call.
  std::span<const FunctionIndex> callees(FunctionIndex caller) const { return callees_[caller]; }
  /// Gives each function's bits, with those of all that it calls.
  std::vector<std::uint64_t> gather_from_callees(std::vector<std::uint64_t> sets) const;

 private:
  std::vector<Node> nodes_;
  Adjacency callees_;
  /// Without the functions that reach a cycle.
  std::vector<FunctionIndex> callees_first_;
};

/// The `OpFunctionParameter`s of a function.
std::vector<Instruction> parameters_of(const Module& module, const Function& function, std::size_t at_most = SIZE_MAX);

}  // namespace spirv::wgsl
