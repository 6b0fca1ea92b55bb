#pragma once

#include "diff/pairing.h"

// This pairs what stands outside functions, where order means nothing.

namespace spirv::diff {

class GlobalMatcher {
 public:
  explicit GlobalMatcher(Pairing& pairing);

  /// Pairs the entry points, and the declarations that their structure, name or binding leaves in no doubt.
  void pair_certain();
  /// For when uses have had their say: pairs what is equal, and then what looks like an edit of one thing.
  void pair_rest();

 private:
  struct Prints {
    /// Of a declaration and all that it is made of, without and with their decorations.
    Hash shape = 0;
    Hash decorated = 0;
    /// Of its name and the globals that use it, too.
    Hash context = 0;
    std::uint32_t depth = 0;
  };

  void take_prints(Side side);
  /// Like `Pairing::mapped_key`, but an open operand stands for its shape.
  Hash exact_key(Side side, Node node) const;
  void pair_equal_declarations();
  void pair_edited_declarations();
  void pair_statements();

  Pairing& pairing_;
  Both<Nodes> declarations_;
  Both<Nodes> statements_;
  Both<std::vector<Prints>> prints_;
};

}  // namespace spirv::diff
