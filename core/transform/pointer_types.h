#pragma once

#include "analysis/facts.h"
#include "semantics/types.h"
#include "transform/edits.h"
#include "transform/unexplained.h"

namespace spirv {

/// A pass that moves a variable to another storage class needs pointer types of that class, and this finds or adds
/// them. A decorated one is a different type, and is never used.
class PointerTypes {
 public:
  PointerTypes(const Facts& facts, const Unexplained& unexplained, Edits& edits, StorageClass storage);

  /// How many types `counterpart` would have to add for these.
  std::uint32_t count_missing(std::span<const Id> types) const;
  /// The type that points to what `type` does, in this storage class. `type` is an untyped pointer, or a pointer to a
  /// known type.
  Id counterpart(Id type);

 private:
  std::size_t slot(Type pointer) const;

  const Types& types_;
  Edits& edits_;
  StorageClass storage_;
  /// By the pointee's `Type::index`, and last the untyped one; 0 where there is none.
  std::vector<Id> pointers_;
};

}  // namespace spirv
