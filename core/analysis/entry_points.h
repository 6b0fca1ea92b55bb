#pragma once

#include "analysis/declarations.h"
#include "analysis/trace.h"

namespace spirv {

class Facts;

struct EntryPoint {
  InstructionIndex instruction;
  ExecutionModel model;
  Id function;
  std::string_view name;
  /// The interface list as written: the last words of the instruction.
  std::span<const Id> declared;
  /// In module order.
  std::vector<Id> required;
  std::vector<Id> missing;
  /// Declared and not required, once each.
  std::vector<Id> unused;
};

std::vector<EntryPoint> find_entry_points(const Facts& facts);

/// Whether an id may stand in an interface list: Input and Output variables, and from 1.4 every global variable.
bool belongs_in_interface(const Module& module, Id id);

/// A path longer than twice this keeps only so many ids at each end, or output would grow with the square of a chain.
inline constexpr std::uint32_t path_end_length = 32;

/// Walks the functions and variables that an entry point reaches. One walker serves many entry points, and each walk
/// costs only what it visits.
class ReachWalker {
 public:
  ReachWalker(const Module& module, const DeclarationGraph& graph);

  /// Breadth first from a function, which comes first. Types and constants are passed through only where they lead
  /// to a function or variable. The result lasts until the next walk.
  std::span<const DeclarationIndex> walk(Id function, Trace* trace = nullptr);

  /// After a walk: a shortest chain from its start to something that it reached. A long one keeps its two ends.
  std::vector<Id> path_to(DeclarationIndex node) const;

 private:
  struct Visit {
    DeclarationIndex from = none;
    /// The ancestor at which the kept start of a long path ends.
    DeclarationIndex head = none;
    std::uint32_t depth = none;
  };

  const Module& module_;
  const DeclarationGraph& graph_;
  /// The dependencies that lead to a function or a variable.
  Adjacency relevant_;
  std::vector<Visit> visits_;
  std::vector<DeclarationIndex> reached_;
};

}  // namespace spirv
