#pragma once

#include <unordered_map>

#include "handle.h"
#include "json.h"
#include "run/shapes.h"

namespace spirv::bindings {

/// Numbers the types that a reply mentions, each as it lies in memory, so that the API can read and write values.
class RunTypes {
 public:
  RunTypes(const Handle& handle, const run::Shapes& shapes) : handle_(handle), shapes_(shapes) {}

  std::uint32_t number_of(const run::Placed& placed);
  /// Writes the array `types`, with the parts of each.
  void write(Json& json);

 private:
  void write_one(Json& json, const run::Placed& placed);

  const Handle& handle_;
  const run::Shapes& shapes_;
  std::vector<run::Placed> all_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

}  // namespace spirv::bindings
