#include "transform/optimize/renaming.h"

#include "module/named_operands.h"
#include "module/sections.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode stored_value{"replaced by {}, the value that was last stored"};
constexpr ReasonCode new_value{"replaced by the value that was last stored"};
constexpr ReasonCode phi_value{"replaced by the phi of {}, where the stores that reach it meet"};
constexpr ReasonCode no_value{"replaced by an undefined value: no store reaches it"};
constexpr ReasonCode takes_part{"takes its part from the variable's latest value"};
constexpr ReasonCode passes_value{"removed: the loads that it reached now use its value"};
constexpr ReasonCode inserts_part{"makes the variable's next value, with one part replaced"};
constexpr ReasonCode needless_pointer{"removed: what it points to is now a value"};
constexpr ReasonCode needless_debug{"removed: it describes a variable that is now a value"};
}  // namespace why

/// An id, or with this bit the number of a phi that may not have been made yet. 0 is undefined.
using Latest = std::uint32_t;
constexpr Latest phi_bit = 1U << 31;

class Renamer {
 public:
  Renamer(Draft& draft, const Flow& flow, const Locals& locals, const Adjacency& places, Watch watch)
      : draft_(draft), flow_(flow), locals_(locals), watch_(watch), latest_(locals.all.size()), arrivals_(flow.size()) {
    for (BlockIndex block = 0; block < flow.size(); ++block) {
      first_phi_.push_back(phis_.size());
      for (const std::uint32_t local : places[block]) {
        phis_.emplace_back(local, block, incoming_.size());
        incoming_.resize(incoming_.size() + flow.predecessors[block].size());
      }
    }
    first_phi_.push_back(phis_.size());
  }

  std::vector<std::uint32_t> run(const Dominators& dominators) {
    if (watch_.story) watch_.story->begins_renaming(label(0));
    // The blocks from the entry down to the present one, each with the length that the log had before it.
    std::vector<Adjacency::Pair> path;
    for (const BlockIndex block : dominance_order(flow_, dominators)) {
      for (; !path.empty() && path.back().node != dominators.immediate(block); path.pop_back()) undo(path.back().item);
      path.emplace_back(block, log_.size());
      visit(block, dominators.immediate(block));
    }
    const Watch watch = std::exchange(watch_, {});
    for (BlockIndex block = 0; block < flow_.size(); ++block) {
      if (flow_.is_reachable[block]) continue;
      undo(0);
      visit(block, none);
    }
    return finish_phis(watch);
  }

 private:
  struct Phi {
    std::uint32_t local;
    BlockIndex block;
    /// Where its values start in `incoming_`: one for each predecessor.
    std::uint32_t first_incoming;
    /// 0 until something reads it.
    Id id = 0;
  };
  struct Incoming {
    Latest value;
    BlockIndex parent;
  };

  Id label(BlockIndex block) const { return block == none ? 0 : flow_.blocks[block].label; }

  PhiStory::Value told(std::uint32_t local) const {
    const Latest value = latest_[local];
    return value & phi_bit ? PhiStory::Value{0, label(phis_[value ^ phi_bit].block)} : PhiStory::Value{value};
  }

  void set(std::uint32_t local, Latest value) { log_.push_back({local, std::exchange(latest_[local], value)}); }

  void undo(std::size_t length) {
    for (; log_.size() > length; log_.pop_back()) latest_[log_.back().node] = log_.back().item;
  }

  void inherit(NodeIndex index, std::uint32_t local) {
    draft_.inherit_name(index, locals_.all[local].node);
    draft_.node(index).is_relaxed = draft_.node(locals_.all[local].node).is_relaxed;
  }

  Id id_of(Latest value, std::uint32_t local) {
    const Id type = locals_.all[local].type.id();
    if (value == 0) return draft_.undefined(type);
    if (!(value & phi_bit)) return value;
    Phi& phi = phis_[value ^ phi_bit];
    if (phi.id == 0) {
      phi.id = draft_[draft_.make(Op::Phi, type)].result();
      inherit(draft_.node_of(phi.id), local);
      unfinished_.push_back(value ^ phi_bit);
    }
    return phi.id;
  }

  void visit(BlockIndex block, BlockIndex dominator) {
    for (std::uint32_t at = first_phi_[block]; at < first_phi_[block + 1]; ++at) set(phis_[at].local, at | phi_bit);
    if (watch_.story) watch_.story->enters(label(block), label(dominator), told(watch_.local));
    for (const NodeIndex index : draft_.from(flow_.blocks[block].begin, flow_.blocks[block].end)) rename(index, block);
    for (const BlockIndex target : flow_.successors(block)) {
      const std::uint32_t arrival = arrivals_[target]++;
      for (std::uint32_t at = first_phi_[target]; at < first_phi_[target + 1]; ++at) {
        const Phi& phi = phis_[at];
        incoming_[phi.first_incoming + arrival] = {latest_[phi.local], block};
        if (watch_.of(phi.local)) watch_.story->hands_on(label(block), label(target), told(phi.local));
      }
    }
  }

  const LocalPointer* promoted(Id id) const {
    const LocalPointer* pointer = locals_.pointer(id);
    return pointer && !locals_.all[pointer->local].obstacle ? pointer : nullptr;
  }

  void rename(NodeIndex index, BlockIndex block) {
    const Instruction instruction = draft_[index];
    const Op opcode = instruction.opcode();
    if (opcode == Op::Load || opcode == Op::Store) {
      const LocalPointer* pointer = promoted(instruction.argument(0));
      if (!pointer) return;
      if (opcode == Op::Load) return rename_load(instruction, *pointer, block);
      return rename_store(instruction, *pointer, block);
    }
    if (opcode == Op::ExtInst) {
      bool is_stale = false;
      instruction.for_each_use([&](Id id) { is_stale |= promoted(id) != nullptr; });
      if (!is_stale) return;
      draft_.remove(index);
      return draft_.decide(index, true, why::needless_debug);
    }
    const LocalPointer* pointer = draft_.node(index).mark == 0 ? nullptr : promoted(instruction.result());
    if (!pointer) return;
    draft_.remove(index);
    if (opcode == Op::Variable) return set(pointer->local, as<ops::Variable>(instruction).initializer());
    draft_.decide(index, true, why::needless_pointer);
  }

  Reason reason_for(std::uint32_t local) const {
    const auto [id, phi_block] = told(local);
    if (phi_block != 0) return {why::phi_value, {Ref{phi_block}}};
    if (id == 0) return why::no_value;
    return draft_.is_new(id) ? Reason(why::new_value) : Reason(why::stored_value, {Ref{id}});
  }

  void rename_load(Instruction load, const LocalPointer& pointer, BlockIndex block) {
    if (watch_.of(pointer.local)) watch_.story->loads(label(block), load.result(), told(pointer.local));
    const Id value = id_of(latest_[pointer.local], pointer.local);
    if (pointer.index_count == 0) {
      draft_.substitute(load.index(), value);
      return draft_.decide(load.index(), true, reason_for(pointer.local));
    }
    arguments_ = {value};
    arguments_.append_range(locals_.path_of(pointer));
    draft_.rewrite(load.index(), Op::CompositeExtract, load.type(), arguments_);
    draft_.decide(load.index(), true, why::takes_part);
  }

  void rename_store(Instruction store, const LocalPointer& pointer, BlockIndex block) {
    const Local& local = locals_.all[pointer.local];
    const NodeIndex index = store.index();
    const NodeIndex following = draft_.next(index);
    Id value = draft_.resolve(as<ops::Store>(store).object());
    if (pointer.index_count == 0) {
      if (!draft_.is_global(value)) draft_.inherit_name(draft_.node_of(value), local.node);
      draft_.remove(index);
    } else {
      arguments_ = {value, id_of(latest_[pointer.local], pointer.local)};
      arguments_.append_range(locals_.path_of(pointer));
      draft_.rewrite(index, Op::CompositeInsert, local.type.id(), arguments_);
      inherit(index, pointer.local);
      value = draft_[index].result();
    }
    draft_.decide(index, true, pointer.index_count == 0 ? why::passes_value : why::inserts_part);
    set(pointer.local, value);
    if (local.declaration != none) tell_debugger(draft_[local.declaration], value, following);
    if (watch_.of(pointer.local)) watch_.story->stores(label(block), told(pointer.local));
  }

  /// A `DebugValue` has the operands of a `DebugDeclare`, with a value for the variable. The oldest set differs.
  void tell_debugger(Instruction declaration, Id value, NodeIndex before) {
    if (extended_set_of(draft_.module(), declaration) == ExtSet::Debug || declaration.arguments().size() < 5) return;
    arguments_.assign_range(declaration.arguments());
    arguments_[1] = std::to_underlying(ShaderDebugOp::DebugValue);
    arguments_[3] = value;
    draft_.add(before, Op::ExtInst, declaration.type(), arguments_);
  }

  std::vector<std::uint32_t> finish_phis(Watch watch) {
    while (!unfinished_.empty()) {
      const Phi phi = phis_[unfinished_.back()];
      unfinished_.pop_back();
      arguments_.clear();
      for (const Incoming& incoming : std::span(incoming_).subspan(phi.first_incoming, arrivals_[phi.block])) {
        arguments_.append_range(std::array{id_of(incoming.value, phi.local), label(incoming.parent)});
      }
      draft_.rewrite(draft_.node_of(phi.id), Op::Phi, locals_.all[phi.local].type.id(), arguments_);
    }
    std::vector<std::uint32_t> counts(locals_.all.size());
    for (const Phi& phi : phis_) {
      if (watch.of(phi.local)) watch.story->ends_phi(label(phi.block), phi.id != 0);
      counts[phi.local] += phi.id == 0 ? 0 : 1;
    }
    for (std::size_t at = phis_.size(); at-- > 0;) {
      if (phis_[at].id != 0)
        draft_.link(draft_.node_of(phis_[at].id), draft_.next(flow_.blocks[phis_[at].block].begin));
    }
    return counts;
  }

  Draft& draft_;
  const Flow& flow_;
  const Locals& locals_;
  Watch watch_;
  /// By local.
  std::vector<Latest> latest_;
  /// Each local that was set on the way down the dominator tree, with the value that it had before.
  std::vector<Adjacency::Pair> log_;
  std::vector<Phi> phis_;
  std::vector<Incoming> incoming_;
  /// By block: where its phis start, and how many of its predecessors have been visited.
  std::vector<std::uint32_t> first_phi_;
  std::vector<std::uint32_t> arrivals_;
  /// The phis that are read and have no operands yet.
  std::vector<std::uint32_t> unfinished_;
  std::vector<Word> arguments_;
};

}  // namespace

std::vector<std::uint32_t> rename_locals(Draft& draft, const Flow& flow, const Dominators& dominators,
                                         const Locals& locals, const Adjacency& phis, Watch watch) {
  return Renamer(draft, flow, locals, phis, watch).run(dominators);
}

}  // namespace spirv::optimize
