#pragma once

#include "semantics/type_difference.h"

namespace spirv {

/// How much two types must share to count as alike.
enum class Likeness : std::uint8_t {
  /// The same shape and the same decorations, all the way down.
  Decorated,
  /// The same shape all the way down, whatever the decorations.
  Shape,
  /// SPIR-V's "logically match", as for `OpCopyLogical`: arrays and structs by shape, and all else by id.
  Logical,
};

/// Compares types by structure. Each type is interned once for each likeness, so that asking takes constant time.
class TypeComparison {
 public:
  TypeComparison(const Types& types, const Annotations& annotations) : types_(types), annotations_(annotations) {}

  /// The unknown type is like no other. Types that point to themselves are alike if no walk tells them apart.
  bool are_alike(Type left, Type right, Likeness likeness = Likeness::Decorated) const;
  bool match_logically(Type left, Type right) const { return are_alike(left, right, Likeness::Logical); }
  /// Equal for types that are alike, even in two modules: it depends on no id. `likeness` is not `Logical`.
  std::uint64_t hash(Type type, Likeness likeness = Likeness::Decorated) const;
  TypeDifference difference(Type left, Type right, Likeness likeness = Likeness::Decorated) const;

 private:
  struct Interned {
    /// By type: a number that alike types share, unless they lead through a forward pointer.
    std::vector<std::uint32_t> classes;
    std::vector<bool> points_forward;
  };
  const Interned& interned(Likeness likeness) const;
  /// Finds a difference in the two types themselves, and not in their parts.
  bool differ_on_top(TypeDifference& at, Likeness likeness) const;
  bool differ_in_decorations(TypeDifference& at, std::uint32_t member) const;

  const Types& types_;
  const Annotations& annotations_;
  mutable Interned interned_[3];
  mutable std::vector<std::uint64_t> hashes_[2];
};

}  // namespace spirv
