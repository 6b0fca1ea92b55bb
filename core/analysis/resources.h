#pragma once

#include "analysis/access.h"

// This says which functions and global variables an entry point reaches, and who reads and writes each variable.

namespace spirv {

/// What one function does to a variable, when it is reached along one chain of calls.
struct AccessGroup {
  /// From the entry point's function to the one that holds the instructions.
  std::vector<Id> path;
  /// In module order.
  std::vector<AccessSite> sites;
};

/// A global variable as one entry point uses it.
struct Resource {
  Id id;
  bool is_read = false;
  bool is_written = false;
  /// From the entry point's function to the variable; the second goes through something that writes it.
  std::vector<Id> path;
  std::vector<Id> write_path;
  /// The shortest paths come first.
  std::vector<AccessGroup> accesses;
};

struct Reach {
  /// The entry point's own comes first.
  std::vector<Id> functions;
  /// In module order.
  std::vector<Resource> resources;
  /// False if it took too long to follow the variables. Those that were left count as read and written.
  bool has_all_accesses = true;
};

/// One finder serves many entry points, and each question costs only what it visits.
class ResourceFinder {
 public:
  explicit ResourceFinder(const Facts& facts);

  Reach reach(Id function);

 private:
  std::vector<AccessGroup> group(const Accesses& accesses, const ReachedCode& code,
                                 std::span<const DeclarationIndex> reached) const;

  const Facts& facts_;
  ReachWalker walker_;
  Adjacency parameters_;
};

}  // namespace spirv
