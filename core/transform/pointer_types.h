#pragma once

#include "analysis/facts.h"
#include "transform/edits.h"
#include "transform/unexplained.h"

namespace spirv {

/// Finds or adds the pointer types of one storage class. A decorated one is a different type, and is never used.
class PointerTypes {
 public:
  PointerTypes(const Facts& facts, const Unexplained& unexplained, Edits& edits, StorageClass storage);

  /// How many types `counterpart` would have to add for these.
  std::uint32_t count_missing(std::span<const Id> types) const;
  /// The type that points to what `type` does, in this storage class. `type` is an untyped pointer, or a pointer to
  /// something that is defined.
  Id counterpart(Id type);

 private:
  std::size_t slot(Instruction type) const;

  Edits& edits_;
  StorageClass storage_;
  /// By the pointee's instruction, and last the untyped one; 0 where there is none.
  std::vector<Id> types_;
};

}  // namespace spirv
