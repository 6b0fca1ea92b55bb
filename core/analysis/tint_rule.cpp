// The placement that Tint's AST-based SPIR-V reader gave, kept for comparison with the minimal rule.
#include "analysis/value_scan.h"
#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"

namespace spirv {
namespace {

struct Usage {
  PositionRange range;
  /// The first use in a construct other than the definition's.
  Position elsewhere = none;
  /// A use by an instruction that Tint writes with the operand repeated.
  Position repeated = none;
};

bool repeats_operand(const Module& module, Instruction user, Id id) {
  if (user.opcode() == Op::VectorShuffle || user.opcode() == Op::OuterProduct) return true;
  if (extended_set_of(module, user) != ExtSet::Glsl) return false;
  const GlslOp number{as<ops::ExtInst>(user).number()};
  return number == GlslOp::Reflect || (number == GlslOp::FaceForward && as<ops::glsl::FaceForward>(user).n() == id);
}

void place(ValueScan& scan, const Types& types, ValueIndex index, Usage usage) {
  Value& value = scan.values[index];
  const Structure& structure = scan.structure;
  const auto decide = [&](Placement placement, Because because, Position use = none) {
    value.placement = placement;
    value.because = because;
    if (use != none) value.deciding_use = structure.order[use];
    if (placement == Placement::Hoisted) value.scope = scan.scope_for(index, usage.range);
  };
  const Instruction instruction = scan.module[value.instruction];
  const Type type = types[instruction.type()];
  if (is_variable(instruction.opcode())) return decide(Placement::Variable, Because::IsVariable);
  if (value.uses == 0) return decide(Placement::Unused, Because::Unused);
  if (type.is_texture_handle()) return decide(Placement::Rebuilt, Because::Opaque);

  usage.range.include(scan.position_of(value));
  if (instruction.opcode() == Op::Phi) return decide(Placement::Hoisted, Because::IsPhi);
  const ConstructIndex home = structure.home(scan.position_of(value));
  for (const Position end : {usage.range.last, usage.range.first}) {
    if (!structure.constructs[home].holds(end)) return decide(Placement::Hoisted, Because::TintLeavesRange, end);
  }
  if (!type.is_pointer() && usage.elsewhere != none) {
    if (scan.scope_for(index, usage.range) == home) {
      return decide(Placement::Let, Because::TintNamesForOtherConstruct, usage.elsewhere);
    }
    return decide(Placement::Hoisted, Because::TintUsedInOtherConstruct, usage.elsewhere);
  }
  if (usage.repeated != none) return decide(Placement::Let, Because::MentionedTwice, usage.repeated);
  decide(Placement::Inline, Because::TintLeavesUnnamed);
}

}  // namespace

std::vector<Value> place_as_tint(ValueScan scan, const Types& types) {
  std::vector<Usage> usages(scan.values.size());
  const std::span<const ConstructIndex> inner = scan.structure.inner;
  scan.for_each_use(PlacementRule::Tint, [&](ValueIndex index, Position at, Instruction user) {
    Value& value = scan.values[index];
    Usage& usage = usages[index];
    ++value.uses;
    usage.range.include(at);
    if (usage.elsewhere == none && inner[at] != inner[scan.position_of(value)]) usage.elsewhere = at;
    if (repeats_operand(scan.module, user, scan.module[value.instruction].result())) usage.repeated = at;
  });
  for (ValueIndex index = 0; index < usages.size(); ++index) place(scan, types, index, usages[index]);
  return std::move(scan).finish();
}

}  // namespace spirv
