#pragma once

#include "analysis/facts.h"
#include "validate/term.h"

namespace spirv::validate {

/// Turns a pattern and its terms into a sentence, and notes which ids the sentence names.
class Wording {
 public:
  Wording(const Facts& facts, std::string& out, std::vector<Id>& named) : facts_(facts), out_(out), named_(named) {}

  void put(std::string_view pattern, Terms terms);
  /// The ids that terms name outright, and not as part of a description.
  std::span<const Id> subjects() const { return subjects_; }

 private:
  void put(const Term& term);
  void put_id(Id id);
  void put_type(Id id);

  const Facts& facts_;
  std::string& out_;
  std::vector<Id>& named_;
  std::vector<Id> subjects_;
};

/// "A, B or C".
std::string either(std::span<const std::string_view> names);

}  // namespace spirv::validate
