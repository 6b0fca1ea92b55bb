#pragma once

#include "transform/optimize/flow.h"

namespace spirv::optimize {

/// A variable of a function, and how the function uses it.
struct Local {
  NodeIndex node;
  Type type;
  /// Why it has to stay in memory as it is, or nothing.
  Reason obstacle;
  /// Its `DebugDeclare`, or `none`.
  NodeIndex declaration = none;
  std::uint32_t whole_accesses = 0;
  bool has_part_accesses = false;
  /// Whether each of its outermost parts could be a variable of its own.
  bool can_split = true;
};

/// A local variable, or the part of one that constant indexes lead to.
struct LocalPointer {
  std::uint32_t local;
  /// Unknown past an index that is no constant.
  Type type;
  /// A range of `Locals::indexes`.
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
};

/// Follows every pointer into the variables of one function. The mark of such a pointer's node is its place in
/// `pointers` plus one, and every other mark in the function is 0.
class Locals {
 public:
  Locals(Draft& draft, NodeIndex function);

  /// Null for any other id.
  const LocalPointer* pointer(Id id) const;
  Words path_of(const LocalPointer& pointer) const {
    return std::span(indexes_).subspan(pointer.first_index, pointer.index_count);
  }

  std::vector<Local> all;
  /// How many instructions the function has.
  std::size_t function_size = 0;

 private:
  void add_variable(NodeIndex index);
  void add_chain(NodeIndex index, const LocalPointer& base);
  void note_use(Instruction user, std::size_t word, const LocalPointer& pointer);

  Draft& draft_;
  std::vector<LocalPointer> pointers_;
  std::vector<Word> indexes_;
};

/// Gives each struct and array that is used part by part a variable for each part, one level deep. Each instruction
/// that this adds comes out of `budget`. False if nothing was split.
bool split_locals(Draft& draft, NodeIndex function, const Locals& locals, std::size_t& budget);

}  // namespace spirv::optimize
