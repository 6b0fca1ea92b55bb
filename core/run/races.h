#pragma once

#include <memory>
#include <unordered_map>

#include "run/subgroup.h"

// Two accesses to one place race if they are by different invocations, one writes, one is not atomic, and nothing
// orders them. That does not depend on the order in which the machine happens to run them.

namespace spirv::run {

struct MemoryAccess {
  /// 0 if there has been none.
  std::uint32_t time = 0;
  std::uint32_t invocation = 0;
  InstructionIndex instruction : 30 = 0;
  std::uint32_t is_atomic : 1 = 0;
  std::uint32_t writes : 1 = 0;
};

/// One word that each of some lanes read. `first` is the access as lane 0 would make it.
struct LaneReads {
  Lanes offsets;
  std::uint32_t added_offset;
  Mask lanes;
  MemoryAccess first;
};

/// The last write, and two reads or atomics, of each place in one region, in pages that are made when first needed.
struct AccessHistory {
  using Pages = std::vector<std::unique_ptr<MemoryAccess[]>>;
  Pages writes;
  Pages reads;
  /// Workgroup memory has no history from before its workgroup.
  bool is_per_group = false;
  std::uint32_t written_at = 0;
  /// Reads that matter only if a write follows before the next barrier, which seldom happens.
  std::vector<LaneReads> put_off;
};

class RaceDetector {
 public:
  RaceDetector(std::uint32_t group_size, std::uint32_t subgroup_size, bool is_by_byte)
      : group_size_(group_size), subgroup_size_(subgroup_size), shift_(is_by_byte ? 0 : 2) {}

  void start_group(std::uint32_t group);
  void pass_barrier() { barrier_ = ++clock_; }
  void pass_subgroup_barrier(std::uint32_t invocation);
  /// A release orders what a workgroup did before it with what any does after an atomic read. That is more than the
  /// memory model promises, so it can hide a race but never invents one. `flags` are `AtomicFlag`s.
  void release(std::uint32_t flags);
  void acquire() { acquired_ = ++clock_; }

  /// Notes an access, whose time is set here, and gives an earlier one that it races with, or one with no time.
  MemoryAccess note(AccessHistory& history, std::uint32_t offset, std::uint32_t bytes, MemoryAccess access);
  /// Whether this is workgroup memory with a barrier after its last write, so that no read races with what came before.
  bool is_settled(const AccessHistory& history) const { return history.is_per_group && history.written_at < all_met(); }
  /// Notes reads of memory that is settled.
  void put_off(AccessHistory& history, const LaneReads& reads);
  MemoryAccess last_write(const AccessHistory& history, std::uint32_t offset) const;
  std::uint64_t bytes_used() const { return bytes_used_; }

 private:
  /// When the whole group was last together.
  std::uint32_t all_met() const { return std::max(barrier_, start_); }
  MemoryAccess enter(AccessHistory& history, std::uint32_t offset, std::uint32_t bytes, MemoryAccess access);
  void catch_up(AccessHistory& history);
  bool is_before(const MemoryAccess& earlier, const MemoryAccess& now, bool is_per_group) const;
  MemoryAccess* entry(AccessHistory::Pages& pages, std::uint32_t index);

  std::uint32_t group_size_;
  std::uint32_t subgroup_size_;
  /// From a byte's offset to its place in a history.
  std::uint32_t shift_;
  std::uint32_t group_ = 0;
  std::uint64_t bytes_used_ = 0;
  // The clock ticks at each event that orders accesses. The rest are the times of this group's last such events.
  std::uint32_t clock_ = 0;
  std::uint32_t start_ = 0;
  std::uint32_t barrier_ = 0;
  std::uint32_t released_ = 0;
  std::uint32_t acquired_ = 0;
  std::vector<std::uint32_t> subgroup_barriers_;
  /// By group.
  std::unordered_map<std::uint32_t, std::uint32_t> released_to_all_;
};

}  // namespace spirv::run
