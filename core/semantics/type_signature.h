#pragma once

#include "semantics/type_comparison.h"

// A type's signature is a list of words that says everything about it except which types its parts are. Comparing,
// interning and hashing all read it, so they cannot disagree.

namespace spirv {

class Signatures {
 public:
  /// A `portable` signature has no ids in it, and so says less about specialization constants.
  Signatures(const Types& types, const Annotations& annotations, Likeness likeness, bool is_portable = false)
      : types_(types), annotations_(annotations), likeness_(likeness), is_portable_(is_portable) {}

  std::vector<Word> of_type(Type type) const;
  /// The same, without decorations.
  std::vector<Word> of_shape(Type type) const;
  std::vector<Word> of_decoration(const AppliedDecoration& decoration) const;
  /// The types that the signature leaves out. Those of a struct are its members, in order.
  std::vector<Type> parts(Type type) const;

 private:
  bool goes_by_id(Type type) const;
  void add_operands(std::vector<Word>& words, Instruction instruction, std::span<const Operand> operands) const;
  void add_decorations(std::vector<Word>& words, Type type, std::uint32_t member) const;

  const Types& types_;
  const Annotations& annotations_;
  Likeness likeness_;
  bool is_portable_;
};

}  // namespace spirv
