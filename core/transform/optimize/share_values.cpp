// Walks down the dominator tree with a table of what has been computed, and drops each instruction that is in it.
#include <algorithm>

#include "analysis/effects.h"
#include "grammar/opcodes.h"
#include "transform/optimize/flow.h"
#include "transform/optimize/memory.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode computed_before{"replaced by {}, which computes the same on every path to here"};
constexpr ReasonCode loaded_before{"replaced by {}, which loads the same from memory that cannot have changed"};
constexpr ReasonCode other_decorations{"kept: {} computes the same, but with other decorations"};
constexpr ReasonCode volatile_load{"kept: the memory is volatile or coherent, so every load counts"};
}  // namespace why

bool commutes(Op opcode) {
  switch (opcode) {
    case Op::IAdd:
    case Op::IMul:
    case Op::FAdd:
    case Op::FMul:
    case Op::BitwiseAnd:
    case Op::BitwiseOr:
    case Op::BitwiseXor:
    case Op::LogicalAnd:
    case Op::LogicalOr:
    case Op::IEqual:
    case Op::INotEqual: return true;
    default: return false;
  }
}

bool computes_the_same(Instruction a, Instruction b) {
  if (a.opcode() != b.opcode() || a.type() != b.type()) return false;
  const bool is_swapped = commutes(a.opcode()) && a.argument(0) == b.argument(1) && a.argument(1) == b.argument(0);
  return is_swapped || std::ranges::equal(a.arguments(), b.arguments());
}

class Sharer {
 public:
  Sharer(Draft& draft, Memory& memory, NodeIndex function)
      : draft_(draft), memory_(memory), flow_(draft, function), dominators_(flow_.graph().successors) {}

  void run() {
    for (const BlockIndex block : dominance_order(flow_, dominators_)) {
      block_start_ = ++moment_;
      const auto goes_back = [&](BlockIndex source) { return flow_.goes_back(source, block); };
      is_loop_header_ = std::ranges::any_of(flow_.predecessors[block], goes_back);
      for (const NodeIndex index : draft_.from(flow_.blocks[block].begin, flow_.blocks[block].end)) {
        const Instruction instruction = draft_.refresh(index);
        const std::uint32_t scope = scope_of(instruction);
        if (scope != none) share(instruction, scope);
      }
    }
  }

 private:
  /// Only instructions of one scope can be the same. 0 is the whole function, and `none` is for what is never shared.
  std::uint32_t scope_of(Instruction instruction) {
    const Op opcode = instruction.opcode();
    const Effect effect = effect_of(draft_.module(), instruction);
    if (effect == Effect::Writes) ++moment_;
    if (effect == Effect::Writes || effect == Effect::Structural || instruction.type() == 0) return none;
    if (opcode == Op::Load) {
      const Stability stability = memory_.stability_of(instruction);
      if (stability != Stability::Volatile) return stability == Stability::Constant ? 0 : moment_;
      draft_.decide(instruction.index(), false, why::volatile_load);
      return none;
    }
    // What a loop brings back to its phis is not known yet, and a sampled image has to stay in its users' block.
    if (opcode == Op::Phi && is_loop_header_) return none;
    if (opcode == Op::Phi || opcode == Op::SampledImage) return block_start_;
    const bool makes_memory =
        is_variable(opcode) || opcode == Op::VariableLengthArrayINTEL || opcode == Op::UntypedVariableLengthArrayINTEL;
    if (makes_memory || effect == Effect::Reads) return none;
    return effect == Effect::Pure ? 0 : moment_;
  }

  bool is_decorated_alike(const Node& a, const Node& b) const {
    if (a.decorated_as == 0 || b.decorated_as == 0) return a.decorated_as == b.decorated_as;
    const Annotations& annotations = draft_.facts().annotations();
    return std::ranges::equal(annotations.decorations(a.decorated_as), annotations.decorations(b.decorated_as),
                              [](const auto& x, const auto& y) { return x.kind == y.kind && x.value == y.value; });
  }

  void share(Instruction instruction, std::uint32_t scope) {
    const NodeIndex index = instruction.index();
    Node& node = draft_.node(index);
    node.mark = scope;
    std::uint32_t hash = mixed(mixed(std::to_underlying(instruction.opcode()) << 20, instruction.type()), scope);
    if (commutes(instruction.opcode())) {
      hash = mixed(hash, mixed(0, instruction.argument(0)) + mixed(0, instruction.argument(1)));
    } else {
      for (const Word word : instruction.arguments()) hash = mixed(hash, word);
    }
    NodeIndex& known = table_.entry(hash, [&](NodeIndex other) {
      const Node& twin = draft_.node(other);
      if (twin.mark != scope || !computes_the_same(twin.instruction, instruction)) return false;
      if (is_decorated_alike(twin, node)) return true;
      if (dominators_.dominates(twin.block, node.block)) {
        draft_.decide(index, false, Reason(why::other_decorations, {Ref{twin.instruction.result()}}));
      }
      return false;
    });
    // The walk never comes back under a block that it has left, so the newer of the two is the one to remember.
    if (known == none || !dominators_.dominates(draft_.node(known).block, node.block)) {
      known = index;
      return;
    }
    const Id value = draft_[known].result();
    draft_.inherit_name(known, index);
    draft_.replace(index, value);
    draft_.decide(index, true,
                  Reason(instruction.opcode() == Op::Load ? why::loaded_before : why::computed_before, {Ref{value}}));
  }

  Draft& draft_;
  Memory& memory_;
  Flow flow_;
  Dominators dominators_;
  InstructionTable table_;
  /// It moves on with each block, and with each instruction that may write.
  std::uint32_t moment_ = 0;
  std::uint32_t block_start_ = 0;
  bool is_loop_header_ = false;
};

void share_in_every_function(Draft& draft) {
  Memory memory(draft);
  for_each_function(draft, [&](NodeIndex function) { Sharer(draft, memory, function).run(); });
}

}  // namespace
}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::share_values(const Facts& facts) {
  return optimize::with_draft(facts, optimize::share_in_every_function);
}
