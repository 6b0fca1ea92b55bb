#include "analysis/changes.h"

#include <algorithm>

namespace spirv {

void append_change(std::vector<Change>& changes, ChangeKind kind, InstructionIndex before, InstructionIndex after) {
  if (!changes.empty()) {
    Change& last = changes.back();
    const auto follows = [&](InstructionIndex at, InstructionIndex first) {
      return at == none || at == first + last.count;
    };
    if (last.kind == kind && follows(before, last.before) && follows(after, last.after)) {
      ++last.count;
      return;
    }
  }
  changes.push_back({kind, before, after, 1});
}

std::vector<bool> longest_increasing(std::span<const std::uint32_t> values) {
  // For each length, where the subsequence of that length with the least last value ends.
  std::vector<std::uint32_t> ends;
  std::vector<std::uint32_t> previous(values.size(), none);
  const auto value_at = [&](std::uint32_t at) { return values[at]; };
  for (std::uint32_t at = 0; at < values.size(); ++at) {
    if (values[at] == none) continue;
    const bool is_longest = ends.empty() || values[ends.back()] < values[at];
    if (is_longest) ends.push_back(at);
    const auto end = is_longest ? ends.end() - 1 : std::ranges::lower_bound(ends, values[at], {}, value_at);
    *end = at;
    if (end != ends.begin()) previous[at] = end[-1];
  }
  std::vector<bool> is_member(values.size());
  for (std::uint32_t at = ends.empty() ? none : ends.back(); at != none; at = previous[at]) is_member[at] = true;
  return is_member;
}

std::vector<Change> find_changes(const Module& before, const Module& after, std::span<const InstructionIndex> origins) {
  using enum ChangeKind;
  const std::vector<bool> stays = longest_increasing(origins);
  std::vector<bool> survives(before.size());
  for (const InstructionIndex origin : origins) {
    if (origin != none) survives[origin] = true;
  }

  std::vector<Change> changes;
  InstructionIndex passed = 0;
  const auto pass_removals_before = [&](InstructionIndex end) {
    for (; passed < end; ++passed) {
      if (!survives[passed]) append_change(changes, Removed, passed, none);
    }
  };
  for (InstructionIndex index = 0; index < origins.size(); ++index) {
    const InstructionIndex origin = origins[index];
    if (!stays[index]) {
      append_change(changes, origin == none ? Added : Moved, origin, index);
      continue;
    }
    pass_removals_before(origin);
    append_change(changes, std::ranges::equal(before[origin].words(), after[index].words()) ? Same : Changed, origin,
                  index);
  }
  pass_removals_before(before.size());
  return changes;
}

std::string_view change_kind_name(ChangeKind kind) {
  static constexpr std::string_view names[] = {"same", "changed", "moved", "added", "removed"};
  return names[std::to_underlying(kind)];
}

}  // namespace spirv
