#pragma once

#include "analysis/facts.h"
#include "text/name_table.h"

namespace spirv::wgsl {

/// What a module's author calls its ids: by an `OpName`, or else by the name that they wrote in assembly.
class GivenNames {
 public:
  /// `written` may be null.
  GivenNames(const Facts& facts, const NameTable* written);

  /// As an identifier. Empty for an id that has no name, or none of which anything is left.
  std::string of(Id id) const;

 private:
  const Module& module_;
  const Annotations& annotations_;
  /// By the instruction that defines an id. Empty if no name was written.
  std::vector<std::string_view> written_;
};

}  // namespace spirv::wgsl
