#pragma once

#include "semantics/constants.h"
#include "transform/optimize/draft.h"

namespace spirv::optimize {

/// What folding found out about one instruction. The default one says that there is nothing to fold.
struct Folded {
  /// Why it changes, or else why it stays although its operands are known.
  const ReasonCode* reason = nullptr;
  /// The value that replaces it, or 0.
  Id value = 0;
  /// Whether it has been rewritten in place.
  bool is_rewritten = false;
};

/// Folds operations on scalars and vectors: those of constants, and those that give back an operand.
class Arithmetic {
 public:
  explicit Arithmetic(Draft& draft);

  Folded fold(Instruction instruction);

  /// Whether an id is a constant that specialization cannot change.
  bool is_fixed(Id id) const;
  /// Whether the module may have constants of a type. It may use narrow numbers for storage only.
  bool can_declare(Type type) const;
  /// A component of such a constant; a scalar is its own every component. Unknown for anything else.
  Constant component(Id id, std::uint32_t index) const;

 private:
  /// The value that all components of a constant have, or the unknown one.
  Constant uniform(Id id) const;
  Id declare(Type type, std::span<const Constant> components);
  Folded evaluate_all(Instruction instruction, Type result);
  Folded reinterpret(Instruction bitcast, Type result);
  Folded find_identity(Instruction instruction);

  Draft& draft_;
  const Constants& constants_;
  bool has_int8_;
  bool has_int16_;
  bool has_float16_;
  bool flushes_denormals_;
};

}  // namespace spirv::optimize
