#pragma once

#include "wgsl/program/program.h"

namespace spirv::wgsl {

/// Gives each resource its group and binding. One keeps its set and binding unless it has none, or shares them with
/// another resource of the same entry point, which Vulkan allows and WebGPU does not.
class Bindings {
 public:
  explicit Bindings(Program& program);

  /// Of an array of resources.
  static constexpr Word most_elements = 16;

  /// Records a resource of the translation with its group and binding, and gives those as attributes.
  std::string assign(Resource resource);

 private:
  struct Slot {
    /// Of the resources that are there, or that have it reserved.
    RoughSet entry_points = 0;
    RoughSet reserved_for = 0;
    bool is_written = false;
  };

  Slot& slot(Word group, Word binding) { return slots_[std::uint64_t{group} << 32 | binding]; }
  Word first_free(Word group, Word wanted, RoughSet entry_points);
  Word keep_or_move(Id variable, Word group, Word binding);
  Word choose_binding(const Resource& resource, RoughSet entry_points);

  Program& program_;
  std::unordered_map<std::uint64_t, Slot> slots_;
  Word spare_;
};

}  // namespace spirv::wgsl
