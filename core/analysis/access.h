#pragma once

#include "analysis/declarations.h"

namespace spirv {

struct Access {
  bool read = false;
  bool written = false;

  bool operator==(const Access&) const = default;
  Access operator|(Access other) const { return {read || other.read, written || other.written}; }
};

/// What each declaration does to the global variables that it names, through whatever pointers, images and
/// parameters it derives from them. A pointer that escapes counts as read and written.
class GlobalAccesses {
 public:
  GlobalAccesses(const Module& module, const DeclarationGraph& graph);

  /// Calls `visit(variable, access)` for each mention of a global variable in a declaration.
  template <typename Visit>
  void for_each(DeclarationIndex declaration, Visit visit) const {
    for (const std::uint32_t packed : mentions_[declaration]) {
      visit(packed >> 2, Access{(packed & 1) != 0, (packed & 2) != 0});
    }
  }

 private:
  /// The variable's declaration index, above two bits for the access.
  Adjacency mentions_;
};

}  // namespace spirv
