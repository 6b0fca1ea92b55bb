#pragma once

#include <vector>

#include "analysis/changes.h"

// This finds what turns one module into another, whatever the numbers of their ids.

namespace spirv::diff {

struct IdPair {
  Id before;
  Id after;
};

struct Diff {
  /// Every instruction of both modules that is compared, once, in the order of the later module.
  std::vector<Change> runs;
  /// One for each instruction that is added, removed or changed. What moves together is one, at its first instruction,
  /// and `count` says how many.
  std::vector<Change> changes;
  std::vector<IdPair> ids;
};

/// With `ignores_debug`, names, lines, source text and debug information are left out.
Diff compare(const Module& before, const Module& after, bool ignores_debug);

}  // namespace spirv::diff
