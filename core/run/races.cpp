#include "run/races.h"

namespace spirv::run {
namespace {

constexpr std::uint32_t history_page = 1024;
constexpr std::size_t most_put_off = 8192;

MemoryAccess* entry_if_any(const AccessHistory::Pages& pages, std::uint32_t index) {
  const std::uint32_t page = index / history_page;
  return page < pages.size() && pages[page] ? &pages[page][index % history_page] : nullptr;
}

}  // namespace

void RaceDetector::start_group(std::uint32_t group) {
  group_ = group;
  start_ = ++clock_;
  subgroup_barriers_.resize(group_size_ / subgroup_size_ + 1);
}

void RaceDetector::pass_subgroup_barrier(std::uint32_t invocation) {
  subgroup_barriers_[invocation % group_size_ / subgroup_size_] = ++clock_;
}

void RaceDetector::release(std::uint32_t flags) {
  if ((flags & releases_to_group) != 0) released_ = ++clock_;
  if ((flags & releases_to_all) != 0) released_to_all_[group_] = clock_;
}

inline bool RaceDetector::is_before(const MemoryAccess& earlier, const MemoryAccess& now, bool is_per_group) const {
  const std::uint32_t time = earlier.time;
  if (time == 0 || earlier.invocation == now.invocation) return true;
  if (time < start_) {
    if (is_per_group) return true;
    if (acquired_ < start_) return false;
    const auto release = released_to_all_.find(earlier.invocation / group_size_);
    return release != released_to_all_.end() && time < release->second;
  }
  if (time < barrier_ || time < std::min(released_, acquired_)) return true;
  const int lane_bits = std::countr_zero(subgroup_size_);
  const std::uint32_t first = group_ * group_size_;
  const std::uint32_t subgroup = (now.invocation - first) >> lane_bits;
  return time < subgroup_barriers_[subgroup] && (earlier.invocation - first) >> lane_bits == subgroup;
}

inline MemoryAccess* RaceDetector::entry(AccessHistory::Pages& pages, std::uint32_t index) {
  const std::uint32_t page = index / history_page;
  if (page >= pages.size() || !pages[page]) [[unlikely]] {
    if (page >= pages.size()) pages.resize(page + 1);
    pages[page] = std::make_unique<MemoryAccess[]>(history_page);
    bytes_used_ += history_page * sizeof(MemoryAccess);
  }
  return &pages[page][index % history_page];
}

inline MemoryAccess RaceDetector::enter(AccessHistory& history, std::uint32_t offset, std::uint32_t bytes,
                                        MemoryAccess access) {
  MemoryAccess rival;
  const auto check = [&](const MemoryAccess* earlier) {
    if (earlier && !is_before(*earlier, access, history.is_per_group) && !(earlier->is_atomic && access.is_atomic))
      rival = *earlier;
  };
  // An invocation's atomic must not hide its own plain access, with which the atomics of others race.
  const auto replace = [&](MemoryAccess& old) {
    if (!access.is_atomic || old.is_atomic || old.invocation != access.invocation || old.time < all_met()) old = access;
  };
  for (std::uint32_t place = offset >> shift_; place <= (offset + bytes - 1) >> shift_; ++place) {
    check(entry_if_any(history.writes, place));
    if (access.writes) replace(*entry(history.writes, place));
    const bool is_kept_with_reads = !access.writes || access.is_atomic;
    MemoryAccess* reads = is_kept_with_reads ? entry(history.reads, place * 2) : entry_if_any(history.reads, place * 2);
    if (!reads) continue;
    if (access.writes || reads[0].writes) check(reads);
    if (access.writes || reads[1].writes) check(reads + 1);
    // Of two accesses that nothing orders, a later one is by another invocation than one of them, so two are enough.
    if (is_kept_with_reads) replace(reads[is_before(reads[0], access, history.is_per_group) ? 0 : 1]);
  }
  return rival;
}

void RaceDetector::catch_up(AccessHistory& history) {
  for (const LaneReads& reads : history.put_off) {
    for (const std::uint32_t lane : EachLane{reads.first.time < all_met() ? 0 : reads.lanes}) {
      MemoryAccess access = reads.first;
      access.invocation += lane;
      enter(history, reads.offsets[lane] + reads.added_offset, 4, access);
    }
  }
  history.put_off.clear();
}

void RaceDetector::put_off(AccessHistory& history, const LaneReads& reads) {
  std::vector<LaneReads>& all = history.put_off;
  if (!all.empty() && (all.back().first.time < all_met() || all.size() == most_put_off)) catch_up(history);
  const std::size_t room = all.capacity();
  all.push_back(reads);
  all.back().first.time = clock_;
  bytes_used_ += (all.capacity() - room) * sizeof(LaneReads);
}

MemoryAccess RaceDetector::note(AccessHistory& history, std::uint32_t offset, std::uint32_t bytes,
                                MemoryAccess access) {
  access.time = clock_;
  if (access.writes) history.written_at = clock_;
  if (access.writes && !history.put_off.empty()) catch_up(history);
  return enter(history, offset, bytes, access);
}

MemoryAccess RaceDetector::last_write(const AccessHistory& history, std::uint32_t offset) const {
  const MemoryAccess* write = entry_if_any(history.writes, offset >> shift_);
  return write && (!history.is_per_group || write->time >= start_) ? *write : MemoryAccess();
}

}  // namespace spirv::run
