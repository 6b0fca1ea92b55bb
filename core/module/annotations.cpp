#include "module/annotations.h"

#include <algorithm>

namespace spirv {
namespace {

/// A group is copied to each of its targets, and this keeps the copies linear in the module's size.
constexpr std::size_t most_decorations_from_a_group = 16;

std::uint64_t key_of(Id target, std::uint32_t member) { return std::uint64_t{target} << 32 | member; }

/// A key, and the instruction that says something about it.
using Entry = std::pair<std::uint64_t, InstructionIndex>;

bool decorates_member(Op opcode) {
  return opcode == Op::MemberDecorate || opcode == Op::MemberDecorateString || opcode == Op::MemberDecorateIdEXT;
}

/// `entries` is sorted, and stays so.
void apply_groups(const Module& module, std::span<const InstructionIndex> applications, std::vector<Entry>& entries) {
  std::vector<Entry> copies;
  for (const InstructionIndex index : applications) {
    const Instruction application = module[index];
    const bool to_members = application.opcode() == Op::GroupMemberDecorate;
    const auto range = std::ranges::equal_range(entries, key_of(application.argument(0), none), {}, &Entry::first);
    const std::span group(range.begin(), std::min(range.size(), most_decorations_from_a_group));
    for (std::size_t at = 1; at < application.arguments().size(); at += to_members ? 2 : 1) {
      const std::uint64_t key = key_of(application.argument(at), to_members ? application.argument(at + 1) : none);
      for (const Entry& entry : group) copies.emplace_back(key, entry.second);
    }
  }
  if (copies.empty()) return;
  entries.insert(entries.end(), copies.begin(), copies.end());
  std::ranges::sort(entries);
}

}  // namespace

Annotations::Annotations(const Module& module) {
  std::vector<Entry> names;
  std::vector<Entry> decorations;
  std::vector<InstructionIndex> group_applications;
  names.reserve(64);
  decorations.reserve(64);
  for (const InstructionIndex index : module.globals()) {
    const Instruction instruction = module[index];
    const Op opcode = instruction.opcode();
    const Id target = instruction.argument(0);
    if (opcode == Op::Name || opcode == Op::MemberName) {
      names.emplace_back(key_of(target, opcode == Op::Name ? none : instruction.argument(1)), index);
    } else if (opcode == Op::Decorate || opcode == Op::DecorateId || opcode == Op::DecorateString) {
      decorations.emplace_back(key_of(target, none), index);
    } else if (decorates_member(opcode)) {
      decorations.emplace_back(key_of(target, instruction.argument(1)), index);
    } else if (opcode == Op::GroupDecorate || opcode == Op::GroupMemberDecorate) {
      group_applications.push_back(index);
    }
  }
  std::ranges::sort(names);
  std::ranges::sort(decorations);
  apply_groups(module, group_applications, decorations);

  name_keys_.reserve(names.size());
  names_.reserve(names.size());
  decoration_keys_.reserve(decorations.size());
  decorations_.reserve(decorations.size());
  for (const auto& [key, index] : names) {
    name_keys_.push_back(key);
    names_.push_back(module[index].string_at(module.opcode(index) == Op::Name ? 2 : 3));
  }
  for (const auto& [key, index] : decorations) {
    const Instruction instruction = module[index];
    const std::size_t kind_at = decorates_member(instruction.opcode()) ? 2 : 1;
    decoration_keys_.push_back(key);
    decorations_.push_back({Decoration{instruction.argument(kind_at)}, instruction.argument(kind_at + 1), index});
  }
}

std::optional<std::string_view> Annotations::name(Id target, std::uint32_t member) const {
  const auto found = std::ranges::lower_bound(name_keys_, key_of(target, member));
  if (found == name_keys_.end() || *found != key_of(target, member)) return std::nullopt;
  return names_[found - name_keys_.begin()];
}

std::span<const AppliedDecoration> Annotations::decorations(Id target, std::uint32_t member) const {
  const auto range = std::ranges::equal_range(decoration_keys_, key_of(target, member));
  return std::span(decorations_).subspan(range.begin() - decoration_keys_.begin(), range.size());
}

std::optional<Word> Annotations::find(Id target, Decoration kind, std::uint32_t member) const {
  for (const AppliedDecoration& decoration : decorations(target, member)) {
    if (decoration.kind == kind) return decoration.value;
  }
  return std::nullopt;
}

}  // namespace spirv
