#pragma once

#include <algorithm>

#include "analysis/facts.h"

namespace spirv {

/// The instructions of the declarations that one entry point reaches. A global may have users all over a module, and
/// this finds those that matter without looking at the rest.
class ReachedCode {
 public:
  ReachedCode(const Facts& facts, std::span<const DeclarationIndex> reached);

  /// The place in `reached` of the declaration that holds an instruction, which has to be one of them.
  std::uint32_t rank_of(InstructionIndex instruction) const { return first_ending_after(instruction)->rank; }

  template <typename Visit>
  void for_each_user(Id id, Visit visit) const {
    const std::span<const InstructionIndex> users = facts_.users(id);
    for (auto user = users.begin(); user != users.end();) {
      const auto extent = first_ending_after(*user);
      if (extent == extents_.end()) return;
      if (extent->begin <= *user) {
        visit(facts_.module()[*user++]);
      } else {
        user = std::lower_bound(user, users.end(), extent->begin);
      }
    }
  }

 private:
  struct Extent {
    InstructionIndex begin;
    InstructionIndex end;
    std::uint32_t rank;
  };

  std::vector<Extent>::const_iterator first_ending_after(InstructionIndex instruction) const {
    return std::ranges::upper_bound(extents_, instruction, {}, &Extent::end);
  }

  const Facts& facts_;
  /// In module order.
  std::vector<Extent> extents_;
};

}  // namespace spirv
