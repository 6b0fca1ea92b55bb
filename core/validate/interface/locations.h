#pragma once

#include <array>

#include "validate/interface/interface_rules.h"

namespace spirv::validate {

/// Gives out the locations of an entry point's inputs, outputs and tile images, and finds those that lack or share one.
class LocationChecker {
 public:
  explicit LocationChecker(Context& context);
  void check(std::span<const Listed> listed);

 private:
  struct Owner {
    Target target{0};
    /// Of an array of arrays, spirv-val counts only the first location of each outer element.
    bool is_overlooked = false;
  };

  void place_variable(const Listed& one);
  bool check_type(const Listed& one, Type type);
  void place(const Listed& one, Target target, Type type);
  bool claim(const Listed& one, Owner owner, std::uint64_t begin, std::uint64_t end);

  Context& context_;
  /// These two are by type: how many locations it takes, and whether a member in it has a `Location`.
  std::vector<std::uint32_t> locations_;
  std::vector<bool> has_located_member_;
  /// Who has each component of each location, in each of the sets that are numbered apart. An id of 0 is nobody.
  std::array<std::vector<Owner>, 8> owners_;
};

}  // namespace spirv::validate
