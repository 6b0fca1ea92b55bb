#pragma once

#include "wgsl/program/program.h"

namespace spirv::wgsl {

/// WGSL allows a barrier only where it can prove that control flow is uniform. This follows its analysis over the
/// statements, and errs towards refusing: a variable varies everywhere if it does anywhere, and a parameter varies in
/// every call if it does in one.
class Uniformity {
 public:
  explicit Uniformity(Program& program);

  /// The statements have been polished.
  void add_function(FunctionIndex function, Expressions parameters, const Statements& statements);
  void refuse_divergent_barriers();

 private:
  /// A symbol's index, or a number above those that stands for a point in the control flow or for an argument.
  using Vertex = std::uint32_t;

  struct Argument {
    FunctionIndex callee;
    std::uint32_t position;
    Vertex value;
    /// The variable that it points into, or `none`.
    Vertex pointee;
  };
  struct Barrier {
    InstructionIndex instruction;
    Vertex flow;
  };

  Vertex new_vertex() { return program_.symbol_count++; }
  void depend(Vertex dependant, Vertex source) { influences_.push_back({source, dependant}); }
  void depend(Vertex dependant, Expression expression, Vertex flow);
  Vertex entry_flow(FunctionIndex function) const { return program_.module.functions()[function].end - 1; }

  /// These take the flow before, and give the flow after.
  Vertex walk(const Statements& statements, Vertex flow);
  Vertex walk(const Statement& statement, Vertex flow);
  Vertex walk_nested(const Statement& statement, Vertex flow);

  Program& program_;
  bool is_needed_ = false;
  /// The source of all that varies.
  Vertex varying_;
  /// The function being walked, whose symbol stands for its result.
  Vertex result_ = none;
  std::vector<Adjacency::Pair> influences_;
  std::vector<std::vector<Vertex>> parameters_;
  std::vector<Argument> arguments_;
  std::vector<Barrier> barriers_;
};

}  // namespace spirv::wgsl
