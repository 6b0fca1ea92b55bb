#include "transform/optimize/single_return.h"

#include "grammar/opcodes.h"
#include "transform/debug_info.h"
#include "transform/optimize/flow.h"
#include "transform/optimize/spills.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode returns_handle{"it returns a handle or a pointer from inside a construct"};
constexpr ReasonCode handle_outlives{
    "it returns from inside a loop or a switch, and {} would have to be carried past that"};
constexpr ReasonCode breaks_out{"became a branch towards the function's one return"};
}  // namespace why

bool is_return(Op opcode) { return opcode == Op::Return || opcode == Op::ReturnValue; }

bool fits_in_variable(Type type) { return !type.contains(Trait::Opaque) && !type.contains(Trait::LogicalPointer); }

/// The construct that a return breaks out of first, or `none`. It can leave switches on the way out of a loop.
ConstructIndex first_to_leave(const Construct& inner) {
  return inner.nearest_loop_or_continue != none ? inner.nearest_loop_or_continue : inner.nearest_breakable;
}

class ReturnMerger {
 public:
  ReturnMerger(Draft& draft, NodeIndex function, bool is_structured)
      : draft_(draft),
        function_(function),
        flow_(draft, function),
        end_(flow_.blocks.back().end),
        is_structured_(is_structured),
        guards_(flow_.structure.constructs.size()) {}

  void run() {
    const bool is_plain = returns_plainly(flow_.structure);
    const BlockIndex last = flow_.size() - 1;
    if (is_plain && flow_.construct_of(last) != none && is_return(flow_.graph().endings[last].terminator)) {
      for (BlockIndex block = 0; block < last; ++block) redirect(block, true);
      return;
    }
    exit_ = draft_.add(end_, Op::Label);
    entry_ = flow_.blocks[0].begin;
    if (!is_plain && is_structured_) wrap_body();
    for (BlockIndex block = 0; block < flow_.size(); ++block) redirect(block, is_plain);
    // A guard adds an edge to the guard around it, whose construct comes earlier.
    for (ConstructIndex construct = guards_.size(); construct-- > 0;) {
      if (guards_[construct].label != none) build_guard(construct);
    }
    const Id type = draft_[function_].type();
    if (result_ != 0) value_ = draft_.add(end_, Op::Load, type, {result_});
    if (draft_.types()[type].is_void()) {
      draft_.add(end_, Op::Return);
    } else {
      draft_.add(end_, Op::ReturnValue, 0, {value_ == 0 ? draft_.undefined(type) : value_});
    }
    if (flag_ != 0) spill_undominated_values(draft_, function_);
  }

 private:
  /// The new merge block of a construct that a return leaves, and the blocks that have gained a branch to it.
  struct Guard {
    NodeIndex label = none;
    std::vector<Id> new_parents;
  };

  /// The old first block keeps its label, which phis may name, so the new one takes what has to be in the first.
  void wrap_body() {
    const Block& body = flow_.blocks[0];
    entry_ = draft_.node_of(draft_.add(body.begin, Op::Label));
    for (const NodeIndex index : draft_.from(draft_.next(body.begin), body.terminator)) {
      const bool defines = is_debug_instruction(draft_.module(), draft_[index], ShaderDebugOp::DebugFunctionDefinition);
      if (defines || is_variable(draft_.opcode(index))) draft_.move(index, index, body.begin);
    }
    const Id zero = draft_.global(Op::Constant, draft_.global(Op::TypeInt, 0, {32, 0}), {0});
    draft_.add(body.begin, Op::SelectionMerge, 0, {exit_, 0});
    opening_ = draft_.node(body.begin).previous;
    draft_.add(body.begin, Op::Switch, 0, {zero, body.label});
  }

  Id boolean() { return draft_.global(Op::TypeBool); }

  /// Where a block goes to get out of a construct and all those around it.
  Id way_out(ConstructIndex inner, Id from) {
    const ConstructIndex left = is_structured_ ? first_to_leave(flow_.structure.constructs[inner]) : none;
    if (left == none) return exit_;
    Guard& guard = guards_[left];
    if (guard.label == none) guard.label = draft_.make(Op::Label);
    guard.new_parents.push_back(from);
    return draft_[guard.label].result();
  }

  void redirect(BlockIndex block, bool is_plain) {
    const NodeIndex index = flow_.blocks[block].terminator;
    const Instruction old = draft_[index];
    if (!is_return(old.opcode())) return;
    draft_.decide(index, true, why::breaks_out);
    if (flow_.construct_of(block) == none) {
      draft_.rewrite(index, Op::Unreachable);
      return;
    }
    if (is_plain) {
      value_ = old.argument(0);
    } else if (old.opcode() == Op::ReturnValue) {
      if (result_ == 0) result_ = draft_.add_variable(draft_.next(entry_), draft_[function_].type());
      draft_.add(index, Op::Store, 0, {result_, old.argument(0)});
    }
    const Id target = way_out(flow_.construct_of(block), flow_.blocks[block].label);
    if (target != exit_) {
      if (flag_ == 0) {
        flag_ = draft_.add_variable(draft_.next(entry_), boolean());
        draft_.add(opening_, Op::Store, 0, {flag_, draft_.global(Op::ConstantFalse, boolean())});
      }
      draft_.add(index, Op::Store, 0, {flag_, draft_.global(Op::ConstantTrue, boolean())});
    }
    draft_.rewrite(index, Op::Branch, 0, {target});
  }

  void build_guard(ConstructIndex index) {
    const Construct& construct = flow_.structure.constructs[index];
    const BlockIndex merge = flow_.graph().headers[construct.header].merge;
    const Block& old = flow_.blocks[merge];
    const Id label = draft_[guards_[index].label].result();
    const auto to_guard = [&](Id id, std::size_t) { return id == old.label ? label : id; };
    draft_.map_uses(flow_.blocks[construct.header].merge, to_guard);
    for (const BlockIndex source : flow_.predecessors[merge]) {
      if (!flow_.goes_back(source, merge)) draft_.map_uses(flow_.blocks[source].terminator, to_guard);
    }
    draft_.link(guards_[index].label, old.begin);
    for (const NodeIndex phi : phis_of(draft_, old.begin)) split_phi(draft_[phi], merge, guards_[index]);
    const Id has_returned = draft_.add(old.begin, Op::Load, boolean(), {flag_});
    draft_.add(old.begin, Op::BranchConditional, 0, {has_returned, way_out(construct.parent, label), old.label});
  }

  /// The old merge block may head a loop, and then keeps what comes by the back edge.
  void split_phi(Instruction phi, BlockIndex block, const Guard& guard) {
    std::vector<Word> forward;
    std::vector<Word> rest{0, draft_[guard.label].result()};
    for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
      const BlockIndex parent = draft_.defining(phi.argument(at + 1)).block;
      (parent != none && flow_.goes_back(parent, block) ? rest : forward).append_range(phi.arguments().subspan(at, 2));
    }
    for (const Id parent : guard.new_parents) forward.append_range(std::array{draft_.undefined(phi.type()), parent});
    rest[0] = draft_.add(flow_.blocks[block].begin, Op::Phi, phi.type(), forward);
    draft_.rewrite(phi.index(), Op::Phi, phi.type(), rest);
  }

  Draft& draft_;
  NodeIndex function_;
  Flow flow_;
  NodeIndex end_;
  bool is_structured_;
  /// By construct.
  std::vector<Guard> guards_;
  NodeIndex entry_ = none;
  /// The merge instruction of the switch around the body.
  NodeIndex opening_ = none;
  Id exit_ = 0;
  /// The variables for the result and for "has returned", and the value that is returned; each 0 until it is needed.
  Id result_ = 0;
  Id flag_ = 0;
  Id value_ = 0;
};

/// A value that no variable can hold, and that is used after the loop or switch that defines it; or 0.
Id handle_that_outlives(const Facts& facts, const Structure& structure) {
  const Module& module = facts.module();
  for (Position at = 0; at < structure.order.size(); ++at) {
    const ConstructIndex around = structure.constructs[structure.home(at)].nearest_breakable;
    if (around == none) continue;
    for (const Instruction value : module.instructions(structure.graph.blocks[structure.order[at]])) {
      if (fits_in_variable(facts.types()[value.type()])) continue;
      for (const InstructionIndex user : facts.users(value.result())) {
        const BlockIndex block = module.block_in(structure.graph.function, user);
        if (block != none && structure.position[block] >= structure.constructs[around].reach_end) return value.result();
      }
    }
  }
  return 0;
}

}  // namespace

bool returns_plainly(const Structure& structure) {
  std::size_t count = 0;
  for (Position at = 0; at < structure.order.size(); ++at) {
    if (is_return(structure.graph.endings[structure.order[at]].terminator)) count += structure.inner[at] == 0 ? 1 : 2;
  }
  return count == 1;
}

Reason obstacle_to_single_return(const Facts& facts, const Structure& structure) {
  if (returns_plainly(structure)) return {};
  if (!fits_in_variable(facts.types()[facts.module()[structure.graph.function.begin].type()]))
    return why::returns_handle;
  for (Position at = 0; at < structure.order.size(); ++at) {
    if (!is_return(structure.graph.endings[structure.order[at]].terminator)) continue;
    if (structure.constructs[structure.inner[at]].nearest_breakable == none) continue;
    const Id handle = handle_that_outlives(facts, structure);
    return handle == 0 ? Reason() : Reason(why::handle_outlives, {Ref{handle}});
  }
  return {};
}

void make_single_return(Draft& draft, NodeIndex function, bool is_structured) {
  ReturnMerger(draft, function, is_structured).run();
}

}  // namespace spirv::optimize
