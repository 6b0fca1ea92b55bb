#pragma once

#include <optional>
#include <unordered_map>

#include "module/module.h"

namespace spirv::wgsl {

/// The default values of specialization constants. WGSL sizes an array when it compiles, so the ones that decide an
/// array's length are fixed at their defaults.
class Specialization {
 public:
  explicit Specialization(const Module& module);

  /// Of an integer or boolean constant, whether specializable or not.
  std::optional<Word> default_value(Id constant) const;
  bool is_fixed(Id constant) const;

 private:
  struct Entry {
    std::optional<Word> value;
    bool is_fixed = false;
  };

  std::optional<Word> evaluate(Instruction operation) const;

  const Module& module_;
  std::unordered_map<Id, Entry> entries_;
};

}  // namespace spirv::wgsl
