#pragma once

#include "analysis/access.h"
#include "analysis/entry_points.h"

namespace spirv {

/// A global variable as one entry point uses it.
struct Resource {
  Id id;
  Access access;
  /// From the entry point's function to the variable; the second goes through something that writes it.
  std::vector<Id> path;
  std::vector<Id> write_path;
};

struct Reach {
  /// The entry point's own comes first.
  std::vector<Id> functions;
  /// In module order.
  std::vector<Resource> resources;
};

/// Finds what entry points reach and what they do with it. Each question costs only what its answer holds.
class ResourceFinder {
 public:
  ResourceFinder(const Module& module, const DeclarationGraph& graph)
      : graph_(graph), walker_(module, graph), accesses_(module, graph) {}

  Reach reach(Id function);

 private:
  const DeclarationGraph& graph_;
  ReachWalker walker_;
  GlobalAccesses accesses_;
};

}  // namespace spirv
