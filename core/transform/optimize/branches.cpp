#include "transform/optimize/branches.h"

#include <algorithm>

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode always{"always goes to {}"};
constexpr ReasonCode one_case{"always goes to {}, and stays a switch for the breaks inside it"};
constexpr ReasonCode runs_once{"removed: the loop never repeats"};
constexpr ReasonCode has_exits{"kept: it always goes to {}, but a branch inside needs the construct to leave by"};
constexpr ReasonCode closes_loop{"kept: it never goes back, but a branch inside needs the loop to leave by"};
}  // namespace why

}  // namespace

Branches::Branches(Draft& draft, const Flow& flow, const Arithmetic& arithmetic)
    : draft_(draft), flow_(flow), arithmetic_(arithmetic), ways_(flow.size()) {
  for (BlockIndex block = 0; block < flow.size(); ++block) ways_[block] = flow.is_reachable[block] ? any_way : no_way;
}

bool Branches::enter(BlockIndex block) {
  const bool heads_loop = flow_.graph().endings[block].merge == Op::LoopMerge;
  const auto leads_here = [&](BlockIndex source) {
    return can_take(source, block) && !(heads_loop && flow_.goes_back(source, block));
  };
  if (block != 0 && std::ranges::none_of(flow_.predecessors[block], leads_here)) ways_[block] = no_way;
  return ways_[block] != no_way;
}

BlockIndex Branches::known_target(Instruction terminator) const {
  const auto block_at = [&](std::size_t argument) { return draft_.defining(terminator.argument(argument)).block; };
  if (terminator.opcode() != Op::BranchConditional && terminator.opcode() != Op::Switch) return none;
  const std::span<const BlockIndex> targets = flow_.successors(draft_.node(terminator.index()).block);
  if (targets.size() == 1) return targets[0];
  const Constant selector = arithmetic_.component(terminator.argument(0), 0);
  if (!selector.is_scalar()) return none;
  if (terminator.opcode() == Op::BranchConditional) return block_at(selector.is_true() ? 1 : 2);
  const std::span<const Operand> operands = terminator.operands();
  for (std::size_t at = 2; at + 1 < operands.size(); at += 2) {
    const Words literal = terminator.words(operands[at]);
    const std::uint64_t bits = literal.size() > 1 ? std::uint64_t{literal[1]} << 32 | literal[0] : literal[0];
    if (Constant::scalar(selector.type(), bits).bits() == selector.bits()) return block_at(operands[at + 1].offset - 1);
  }
  return block_at(1);
}

/// Whether the forward branches to a block would be legal without the construct that they are in.
bool Branches::is_entered_plainly(BlockIndex target, ConstructIndex construct, BlockIndex except) const {
  return std::ranges::all_of(flow_.predecessors[target], [&](BlockIndex source) {
    if (source == except || !can_take(source, target) || flow_.goes_back(source, target)) return true;
    return draft_.opcode(flow_.blocks[source].terminator) == Op::Branch && flow_.construct_of(source) == construct;
  });
}

void Branches::branch(BlockIndex block, BlockIndex target) {
  const Id label = flow_.blocks[target].label;
  draft_.rewrite(flow_.blocks[block].terminator, Op::Branch, 0, {label});
  draft_.decide(flow_.blocks[block].terminator, true, Reason(why::always, {Ref{label}}));
  ways_[block] = target;
  has_changed_ = true;
}

void Branches::fold_selection(BlockIndex header, BlockIndex target) {
  const Block& block = flow_.blocks[header];
  const BlockIndex merge = flow_.graph().headers[header].merge;
  const ConstructIndex construct = flow_.construct_of(header);
  const bool is_switch = draft_.opcode(block.terminator) == Op::Switch;
  const Ref label{flow_.blocks[target].label};
  const bool falls_plainly = !is_switch || std::ranges::all_of(flow_.successors(header), [&](BlockIndex other) {
    return other == merge || is_entered_plainly(other, construct, header);
  });
  if (target == merge || (falls_plainly && is_entered_plainly(merge, construct, header))) {
    draft_.remove(block.merge);
    branch(header, target);
  } else if (is_switch && falls_plainly &&
             draft_.rewrite(block.terminator, Op::Switch, 0, {draft_[block.terminator].argument(0), label.id})) {
    draft_.decide(block.terminator, true, Reason(why::one_case, {label}));
    ways_[header] = target;
    has_changed_ = true;
  } else {
    draft_.decide(block.terminator, false, Reason(why::has_exits, {label}));
  }
}

/// A loop must have its back edge, so that can only go with the loop.
void Branches::fold_back_edge(BlockIndex block, BlockIndex header, BlockIndex target) {
  if (target == header) return branch(block, header);
  const auto [merge, continue_target] = flow_.graph().headers[header];
  const bool is_cut_off = ways_[continue_target] == no_way;
  if (ways_[header] == no_way || draft_.node(flow_.blocks[header].merge).is_removed) return;
  if (target == none && !is_cut_off) return;
  const ConstructIndex loop = flow_.construct_of(header);
  const bool opens_plainly = header == block || draft_.opcode(flow_.blocks[header].terminator) == Op::Branch;
  if (!opens_plainly || !is_entered_plainly(merge, loop, block) ||
      (continue_target != header && !is_entered_plainly(continue_target, loop, none))) {
    if (target != none) draft_.decide(flow_.blocks[block].terminator, false, why::closes_loop);
    return;
  }
  draft_.remove(flow_.blocks[header].merge);
  draft_.decide(flow_.blocks[header].merge, true, why::runs_once);
  has_changed_ = true;
  if (target != none) branch(block, target);
}

void Branches::leave(BlockIndex block) {
  const BlockIndex target =
      ways_[block] == no_way ? none : known_target(draft_.refresh(flow_.blocks[block].terminator));
  for (const BlockIndex header : flow_.successors(block)) {
    const bool heads_loop = flow_.graph().endings[header].merge == Op::LoopMerge;
    if (heads_loop && flow_.goes_back(block, header)) return fold_back_edge(block, header, target);
  }
  if (target == none) return;
  if (flow_.graph().endings[block].merge == Op::SelectionMerge) return fold_selection(block, target);
  branch(block, target);
}

}  // namespace spirv::optimize
