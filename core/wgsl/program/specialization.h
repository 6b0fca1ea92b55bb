#pragma once

#include <unordered_set>

#include "semantics/constants.h"

namespace spirv::wgsl {

/// Says which specialization constants do not become overrides: those that the caller gives a value, those that decide
/// an array's length, which WGSL must know when it compiles, and whatever is computed from those alone.
class Specialization {
 public:
  Specialization(const Constants& constants, const Annotations& annotations, std::span<const SpecializedValue> given);

  bool is_fixed(Id constant) const { return fixed_.contains(constant); }
  /// Whether its value rests on a constant that is fixed at its default although the host could have set it.
  bool rests_on_default(Id constant) const { return resting_on_default_.contains(constant); }

 private:
  std::unordered_set<Id> fixed_;
  std::unordered_set<Id> resting_on_default_;
};

}  // namespace spirv::wgsl
