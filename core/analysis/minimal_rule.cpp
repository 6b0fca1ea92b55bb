// The default placement: hoist only what scoping forces, and inline whatever can move without changing meaning.
#include "analysis/effects.h"
#include "analysis/sequences.h"
#include "analysis/value_scan.h"
#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv {
namespace {

/// Where a value is written out. The operands of a rebuilt value are written wherever that value is.
struct Usage {
  PositionRange range;
  /// Counts no further than 2.
  std::uint8_t count = 0;
  bool leaves_scope_directly = false;
  bool is_mentioned_twice = false;
  /// The last use seen, which is the only one when `count` is 1.
  Position site_position = none;
  InstructionIndex site = none;

  void add(std::uint8_t more, Position at, InstructionIndex user) {
    count = std::min(count + more, 2);
    site_position = at;
    site = user;
  }
};

/// What an expression takes with it when it moves, its inlined operands included.
struct Expression {
  Effect effect = Effect::Pure;
  bool reads_several_phis = false;
  std::uint16_t depth = 0;
  InstructionIndex phi = none;

  void read_phi(InstructionIndex other) {
    if (other == none) return;
    reads_several_phis |= phi != none && phi != other;
    phi = other;
  }
};

/// Whether WGSL has to write an operand more than once to state this instruction.
bool mentions_twice(const Types& types, Instruction user, Id operand) {
  if (user.opcode() == Op::OuterProduct) return true;
  if (user.opcode() != Op::VectorShuffle) return false;
  const auto shuffle = as<ops::VectorShuffle>(user);
  // Each run of components from one vector is one swizzle.
  const Word first_size = types.of_value(shuffle.vector_1()).count();
  int runs = 0;
  bool is_in_run = false;
  for (const Word component : shuffle.components()) {
    const bool is_from_operand = (component < first_size ? shuffle.vector_1() : shuffle.vector_2()) == operand;
    runs += is_from_operand && !is_in_run ? 1 : 0;
    is_in_run = is_from_operand;
  }
  return runs > 1;
}

class MinimalRule {
 public:
  MinimalRule(ValueScan& scan, const Constants& constants)
      : scan_(scan),
        module_(scan.module),
        types_(constants.types()),
        constants_(constants),
        structure_(scan.structure),
        usages_(scan.values.size()) {}

  void place() {
    count_uses();
    const std::vector<bool> is_component = find_component_pointers();
    // Backwards, so that a rebuilt value has passed its uses on to its operands before their turn.
    for (ValueIndex index = scan_.values.size(); index-- > 0;) place_by_scope(index, is_component[index]);
    sequences_ = statement_sequences(structure_);
    count_writes();
    expressions_.resize(scan_.values.size());
    for (ValueIndex index = 0; index < scan_.values.size(); ++index) inline_if_possible(index);
  }

 private:
  const Construct& home_of(const Value& value) const {
    return structure_.constructs[structure_.home(scan_.position_of(value))];
  }

  void count_uses() {
    scan_.for_each_use(PlacementRule::Minimal, [&](ValueIndex index, Position at, Instruction user) {
      Value& value = scan_.values[index];
      Usage& usage = usages_[index];
      ++value.uses;
      usage.range.include(at);
      usage.leaves_scope_directly |= !home_of(value).reaches(at);
      usage.is_mentioned_twice |= mentions_twice(types_, user, module_[value.instruction].result());
      usage.add(1, at, user.index());
    });
  }

  /// WGSL cannot take the address of a vector's component.
  std::vector<bool> find_component_pointers() const {
    std::vector<bool> is_component(scan_.values.size());
    for (ValueIndex index = 0; index < scan_.values.size(); ++index) {
      const Instruction instruction = module_[scan_.values[index].instruction];
      const Op opcode = instruction.opcode();
      if (opcode != Op::AccessChain && opcode != Op::InBoundsAccessChain && opcode != Op::CopyObject) continue;
      // A copy reads as a chain with no indexes.
      const auto chain = as<ops::AccessChain>(instruction);
      const ValueIndex base = scan_.find(chain.base());
      is_component[index] = base != none && is_component[base];
      Type type = types_.of_value(chain.base()).pointee();
      for (const Id step : chain.indexes()) {
        is_component[index] = type.is_vector();
        type = constants_.part_picked(type, step);
      }
    }
    return is_component;
  }

  void place_by_scope(ValueIndex index, bool is_component) {
    Value& value = scan_.values[index];
    const Instruction instruction = module_[value.instruction];
    const auto decide = [&](Placement placement, Because because) {
      value.placement = placement;
      value.because = because;
      if (placement == Placement::Rebuilt) pass_uses_to_operands(instruction, usages_[index]);
      if (placement == Placement::Hoisted) value.scope = scan_.scope_for(index, usages_[index].range);
    };
    if (is_variable(instruction.opcode())) return decide(Placement::Variable, Because::IsVariable);
    if (value.uses == 0) {
      const bool has_effects = effect_of(module_, instruction) == Effect::Writes;
      return decide(Placement::Unused, has_effects ? Because::UnusedWithEffects : Because::Unused);
    }
    Usage& usage = usages_[index];
    usage.range.include(scan_.position_of(value));
    const Type type = types_[instruction.type()];
    if (type.is_texture_handle()) return decide(Placement::Rebuilt, Because::Opaque);
    if (instruction.opcode() == Op::Phi) return decide(Placement::Hoisted, Because::IsPhi);

    const Construct& home = home_of(value);
    const Position farthest = home.reaches(usage.range.last) ? usage.range.first : usage.range.last;
    if (!home.reaches(farthest)) {
      value.deciding_use = structure_.order[farthest];
      if (type.is_pointer()) return decide(Placement::Rebuilt, Because::PointerLeavesScope);
      return decide(Placement::Hoisted,
                    usage.leaves_scope_directly ? Because::LeavesScope : Because::LeavesScopeInRebuiltValue);
    }
    if (is_component) return decide(Placement::Rebuilt, Because::PointerToComponent);
    decide(Placement::Let, Because::UsedSeveralTimes);
  }

  void pass_uses_to_operands(Instruction rebuilt, const Usage& usage) {
    rebuilt.for_each_use([&](Id id) {
      const ValueIndex operand = scan_.find(id);
      if (operand == none) return;
      usages_[operand].range.include(usage.range);
      // The use by the rebuilt instruction is already counted, and stands for the first of these.
      usages_[operand].add(usage.count - 1, usage.site_position, usage.site);
    });
  }

  /// How many writes come before each instruction in block order.
  void count_writes() {
    writes_before_.resize(structure_.graph.function.end - structure_.graph.function.begin);
    std::uint32_t writes = 0;
    for (const BlockIndex block : structure_.order) {
      for (const Instruction instruction : module_.instructions(structure_.graph.blocks[block])) {
        writes_before(instruction.index()) = writes;
        writes += effect_of(module_, instruction) == Effect::Writes ? 1 : 0;
      }
    }
  }

  std::uint32_t& writes_before(InstructionIndex index) {
    return writes_before_[index - structure_.graph.function.begin];
  }

  Expression expression_of(Instruction instruction) const {
    Expression expression;
    instruction.for_each_use([&](Id id) {
      const ValueIndex index = scan_.find(id);
      if (index == none) return;
      if (scan_.values[index].because == Because::IsPhi) expression.read_phi(scan_.values[index].instruction);
      const Expression& operand = expressions_[index];
      expression.effect = std::max(expression.effect, operand.effect);
      expression.depth = std::max(expression.depth, operand.depth);
      expression.reads_several_phis |= operand.reads_several_phis;
      expression.read_phi(operand.phi);
    });
    expression.depth = std::min<std::uint32_t>(expression.depth, inline_depth_limit) + 1;
    return expression;
  }

  /// `UsedOnce` if nothing keeps the expression from moving to its use.
  Because obstacle_to_inlining(const Value& value, const Usage& usage, const Expression& expression) {
    if (expression.effect == Effect::Writes) return Because::HasEffects;
    if (usage.is_mentioned_twice) return Because::MentionedTwice;
    const Position from = scan_.position_of(value);
    const Position to = usage.site_position;
    if (to < from || sequences_[from] != sequences_[to] || structure_.home(from) != structure_.home(to)) {
      return Because::WouldSink;
    }
    const bool feeds_phi = module_.opcode(usage.site) == Op::Phi;
    const InstructionIndex runs_at = feeds_phi ? structure_.graph.blocks[structure_.order[to]].end - 1 : usage.site;
    // Only a broken module uses a value before it is defined. Inlining there could make an endless expression.
    if (to == from && runs_at <= value.instruction) return Because::WouldSink;
    if (expression.effect != Effect::Pure && writes_before(runs_at) != writes_before(value.instruction)) {
      return Because::WouldCrossWrite;
    }
    const bool is_on_one_edge = feeds_phi && structure_.graph.successors[structure_.order[to]].size() > 1;
    if (expression.effect == Effect::Convergent && (from != to || is_on_one_edge)) return Because::WouldDiverge;
    if (feeds_phi && expression.phi != none) {
      const bool reads_neighbour =
          expression.phi != usage.site && module_.block_of(expression.phi) == module_.block_of(usage.site);
      if (expression.reads_several_phis || reads_neighbour) return Because::ReadsPhiBeingAssigned;
    }
    return expression.depth > inline_depth_limit ? Because::NestsTooDeep : Because::UsedOnce;
  }

  void inline_if_possible(ValueIndex index) {
    Value& value = scan_.values[index];
    const Usage& usage = usages_[index];
    const Instruction instruction = module_[value.instruction];
    if (value.placement == Placement::Rebuilt) expressions_[index] = expression_of(instruction);
    if (value.placement != Placement::Let || usage.count != 1) return;
    Expression expression = expression_of(instruction);
    expression.effect = std::max(expression.effect, effect_of(module_, instruction));
    value.deciding_use = structure_.order[usage.site_position];
    value.because = obstacle_to_inlining(value, usage, expression);
    if (value.because != Because::UsedOnce) return;
    value.placement = Placement::Inline;
    expressions_[index] = expression;
  }

  ValueScan& scan_;
  const Module& module_;
  const Types& types_;
  const Constants& constants_;
  const Structure& structure_;
  std::vector<Usage> usages_;
  /// Empty for a value that has a name, since mentioning it moves nothing.
  std::vector<Expression> expressions_;
  std::vector<std::uint32_t> sequences_;
  std::vector<std::uint32_t> writes_before_;
};

}  // namespace

std::vector<Value> place_minimally(ValueScan scan, const Constants& constants) {
  MinimalRule(scan, constants).place();
  return std::move(scan).finish();
}

}  // namespace spirv
