#include "reflect/costs.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "reflect/fields.h"
#include "semantics/operation.h"

namespace spirv::reflect {
namespace {

bool is_in_memory(Type pointer) {
  using enum StorageClass;
  const StorageClass storage = pointer.storage_class();
  return pointer.is_pointer() && storage != Function && storage != Private && storage != Input && storage != Output &&
         !pointer.pointee().contains(Trait::Opaque);
}

Work work_of(const Types& types, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::BranchConditional || opcode == Op::Switch) return Work::Branch;
  if (opcode == Op::FunctionCall) return Work::Call;
  const AppliedOperation operation(types.module(), instruction);
  const Topic topic = operation.row().topic;
  for (std::size_t position = 0; position < operation.operands().size(); ++position) {
    const OperandRule* rule = operation.rule(position);
    if (!rule || (rule->use != Use::Read && rule->use != Use::Written && rule->use != Use::ReadAndWritten)) continue;
    if (topic == Topic::Images) return Work::Texture;
    if (is_in_memory(types.of_value(instruction.word(operation.operands()[position])))) return Work::Memory;
  }
  switch (topic) {
    case Topic::Arithmetic:
    case Topic::Bits:
    case Topic::Comparisons:
    case Topic::Conversions:
    case Topic::Derivatives:
    case Topic::Extended: return Work::Arithmetic;
    case Topic::Barriers: return Work::Barrier;
    default: return Work::Other;
  }
}

/// Finds the loop depth and the live values at each instruction of one function. Both walk back over predecessors.
class FlowCosts {
 public:
  FlowCosts(const Module& module, const Function& function, Allowance& steps, std::span<InstructionCost> costs)
      : module_(module),
        graph_(build_flow_graph(module_, function)),
        predecessors_(graph_.successors.reversed()),
        steps_(steps),
        costs_(costs),
        marks_(graph_.blocks.size()) {}

  void count_loops() {
    const Dominators dominators(graph_.successors);
    for (BlockIndex header = 0; header < marks_.size() && !steps_.is_spent(); ++header) {
      begin_walk();
      for (const BlockIndex latch : predecessors_[header]) {
        if (dominators.dominates(header, latch)) visit(latch);
      }
      for (std::size_t turn = 0; turn < visited_.size();) {
        const BlockIndex block = visited_[turn++];
        ++marks_[block].loop_depth;
        if (block == header) continue;
        for (const BlockIndex before : predecessors_[block]) {
          if (dominators.is_reachable(before)) visit(before);
        }
      }
    }
    for (BlockIndex block = 0; block < marks_.size(); ++block) {
      for (const Instruction instruction : module_.instructions(graph_.blocks[block]))
        costs_[instruction.index()].loop_depth = marks_[block].loop_depth;
    }
  }

  void count_live_values() {
    const Function& function = graph_.function;
    changes_.assign(function.end - function.begin + 1, 0);
    const Adjacency uses = find_uses();
    for (const Instruction value : module_.instructions(function)) {
      if (!steps_.is_spent()) add_lifetime(value, uses[value.index() - function.begin]);
    }
    std::uint32_t live = 0;
    for (InstructionIndex index = function.begin; index < function.end; ++index)
      costs_[index].live_values = live += changes_[index - function.begin];
  }

 private:
  struct Mark {
    std::uint32_t walk = 0;
    std::uint32_t loop_depth = 0;
    /// Up to where the value of this walk is needed in the block.
    InstructionIndex needed_until = 0;
  };

  /// For each value, counted from the function's start, where it is needed. A phi needs it as control leaves a block.
  Adjacency find_uses() const {
    const Function& function = graph_.function;
    std::vector<Adjacency::Pair> pairs;
    for (const Instruction user : module_.instructions(function)) {
      const ExtSet set =
          is_extended(user.opcode()) ? module_.extended_set(as<ops::ExtInst>(user).set()) : ExtSet::Unknown;
      if (is_non_semantic(set) || is_debug_info(set)) continue;
      for (const Operand& operand : user.operands()) {
        const Instruction value = operand.is_use() ? module_.definition(user.word(operand)) : Instruction();
        if (value.index() <= function.begin || value.index() >= function.end || value.type() == 0) continue;
        if (is_variable(value.opcode()) || value.opcode() == Op::Undef) continue;
        InstructionIndex at = user.index();
        if (user.opcode() == Op::Phi) {
          const BlockIndex from = block_labelled(module_, function, user.word(operand.offset + 1));
          if (from == none) continue;
          at = graph_.blocks[from].end - 1;
        }
        pairs.push_back({value.index() - function.begin, at});
      }
    }
    return {function.end - function.begin, pairs};
  }

  void add_lifetime(Instruction value, std::span<const InstructionIndex> uses) {
    const Function& function = graph_.function;
    // A parameter is in no block.
    const BlockIndex home = module_.block_in(function, value.index());
    const auto need = [&](BlockIndex block, InstructionIndex until) {
      if (block == none) return;
      visit(block);
      marks_[block].needed_until = std::max(marks_[block].needed_until, until);
    };
    begin_walk();
    for (const InstructionIndex use : uses) need(module_.block_in(function, use), use);
    for (std::size_t turn = 0; turn < visited_.size();) {
      const BlockIndex block = visited_[turn++];
      if (block == home) continue;
      for (const BlockIndex before : predecessors_[block]) need(before, graph_.blocks[before].end);
    }
    for (const BlockIndex block : visited_) {
      const InstructionIndex from = block == home ? value.index() : graph_.blocks[block].begin;
      if (from >= marks_[block].needed_until) continue;
      ++changes_[from - function.begin];
      --changes_[marks_[block].needed_until - function.begin];
    }
  }

  void begin_walk() {
    ++walk_;
    visited_.clear();
  }

  void visit(BlockIndex block) {
    steps_.spend();
    if (std::exchange(marks_[block].walk, walk_) == walk_) return;
    marks_[block].needed_until = 0;
    visited_.push_back(block);
  }

  const Module& module_;
  FlowGraph graph_;
  Adjacency predecessors_;
  Allowance& steps_;
  std::span<InstructionCost> costs_;
  /// By block.
  std::vector<Mark> marks_;
  std::uint32_t walk_ = 0;
  std::vector<BlockIndex> visited_;
  /// By instruction of the function, how many more values are live after it than before, modulo 2^32.
  std::vector<std::uint32_t> changes_;
};

}  // namespace

Costs find_costs(const Facts& facts) {
  const Module& module = facts.module();
  Costs costs{std::vector<InstructionCost>(module.size())};
  // Many values that each live through many blocks would take quadratic time.
  Allowance steps(20'000'000 + 16 * static_cast<std::int64_t>(module.words().size()));
  for (const Function& function : module.functions()) {
    if (function.block_count == 0) continue;
    for (const Instruction instruction : module.instructions(function))
      costs.instructions[instruction.index()].work = work_of(facts.types(), instruction);
    FlowCosts flow(module, function, steps, costs.instructions);
    flow.count_loops();
    flow.count_live_values();
  }
  costs.is_complete = !steps.is_spent();
  return costs;
}

}  // namespace spirv::reflect
