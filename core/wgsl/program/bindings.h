#pragma once

#include <unordered_set>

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
  /// Entry points by their numbers, in order.
  using Users = std::span<const std::uint32_t>;

  /// The entry points of several resources. Nearly every binding has one resource, whose list is not copied.
  class UserSet {
   public:
    void add(Users users);
    bool meets(Users users) const;

   private:
    Users first_;
    std::unordered_set<std::uint32_t> others_;
  };

  struct Slot {
    /// Of the resources that are there, and of those that have it reserved.
    UserSet taken;
    UserSet reserved;
    bool is_written = false;

    bool is_free_for(Users users) const { return !taken.meets(users) && !reserved.meets(users); }
  };

  Slot& slot(Word group, Word binding) { return slots_[std::uint64_t{group} << 32 | binding]; }
  /// `wanted` if it is given and free, and otherwise a spare one.
  Word first_free(const Resource& resource, std::optional<Word> wanted);
  Word keep_or_move(const Resource& resource, Word binding);
  bool needs_sampler_range(const Resource& resource, Word stated);
  Word choose_binding(const Resource& resource);

  Program& program_;
  std::unordered_map<std::uint64_t, Slot> slots_;
  Word spare_;
  /// The last variable that was noted for taking a spare binding.
  Id unsettled_ = 0;
};

}  // namespace spirv::wgsl
