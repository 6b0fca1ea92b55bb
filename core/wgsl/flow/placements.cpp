#include "wgsl/flow/placements.h"

#include <algorithm>
#include <ranges>

#include "analysis/effects.h"

namespace spirv::wgsl {
namespace {

std::uint64_t edge_of(const Placements::Copy& copy) { return std::uint64_t{copy.from} << 32 | copy.to; }

/// `v.xyz` is a shuffle of `v` with itself, and `vec3f(x)` names `x` three times.
bool names_only(const spirv::Types& types, Instruction user, Id value, std::uint32_t uses) {
  const bool is_splat = user.opcode() == Op::CompositeConstruct && user.arguments().size() == uses &&
                        types[user.type()].is_vector() && types[user.type()].count() == uses;
  if (!is_splat && (user.opcode() != Op::VectorShuffle || uses != 2)) return false;
  for (std::uint32_t at = 0; at < uses; ++at) {
    if (user.argument(at) != value) return false;
  }
  return true;
}

/// Whether control runs straight from one instruction to the other, soon and without writing.
bool nothing_happens_between(const Module& module, InstructionIndex from, InstructionIndex to) {
  constexpr InstructionIndex farthest = 64;
  if (to <= from || to - from > farthest || module.block_of(from) != module.block_of(to)) return false;
  for (const Instruction instruction : module.instructions(from, to)) {
    if (effect_of(module, instruction) == Effect::Writes) return false;
  }
  return true;
}

}  // namespace

Placements::Placements(const Constants& constants, const Structure& structure)
    : begin_(structure.graph.function.begin), placements_(structure.graph.function.end - begin_, Placement::Unused) {
  const std::vector<Value> values = place_values(constants, structure, PlacementRule::Minimal);
  std::vector<Adjacency::Pair> hoisted;
  for (const Value& value : values) {
    placements_[value.instruction - begin_] = value.placement;
    if (value.placement != Placement::Hoisted) continue;
    hoisted.push_back({structure.order[structure.constructs[value.scope].begin], value.instruction});
  }
  hoisted_ = Adjacency(structure.graph.blocks.size(), hoisted);
  inline_swizzled(constants.types(), values);
  gather_copies(constants.types().module(), structure, values);
}

/// The rule counts operands, so it names a value that WGSL mentions only once. Such a value is inlined after all.
void Placements::inline_swizzled(const spirv::Types& types, std::span<const Value> values) {
  const Module& module = types.module();
  std::vector<InstructionIndex> last_user(placements_.size(), none);
  for (const Instruction instruction : module.instructions(begin_, begin_ + placements_.size())) {
    instruction.for_each_use([&](Id id) {
      const InstructionIndex offset = module.index_of(id) - begin_;
      if (offset < last_user.size()) last_user[offset] = instruction.index();
    });
  }
  // Of an inlined value: the instruction whose statement holds it.
  std::vector<InstructionIndex> runs_at(placements_.size(), none);
  for (const Value& value : values | std::views::reverse) {
    const InstructionIndex offset = value.instruction - begin_;
    const InstructionIndex user = last_user[offset];
    if (user == none || of(user) == Placement::Rebuilt || module.opcode(user) == Op::Phi) continue;
    const InstructionIndex site = of(user) == Placement::Inline ? runs_at[user - begin_] : user;
    const bool may_move = value.because == Because::UsedSeveralTimes && site != none &&
                          names_only(types, module[user], module[value.instruction].result(), value.uses);
    if (may_move && nothing_happens_between(module, value.instruction, site)) placements_[offset] = Placement::Inline;
    if (placements_[offset] == Placement::Inline) runs_at[offset] = site;
  }
}

void Placements::gather_copies(const Module& module, const Structure& structure, std::span<const Value> values) {
  for (const Value& value : values) {
    if (value.because != Because::IsPhi) continue;
    const Instruction phi = module[value.instruction];
    for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
      const BlockIndex from = block_labelled(module, structure.graph.function, phi.argument(at + 1));
      copies_.push_back({from, value.block, value.instruction, phi.argument(at)});
    }
  }
  std::ranges::sort(copies_, {}, [](const Copy& copy) { return std::pair(edge_of(copy), copy.phi); });
}

std::span<const Placements::Copy> Placements::copies(BlockIndex from, BlockIndex to) const {
  return std::ranges::equal_range(copies_, edge_of({from, to}), {}, edge_of);
}

}  // namespace spirv::wgsl
