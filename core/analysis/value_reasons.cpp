#include "analysis/values.h"

namespace spirv {
namespace {

/// "defined inside the loop at %20, used after it in %99".
std::string leaves_home(const Structure& structure, const Value& value) {
  const ConstructIndex home = structure.home(structure.position[value.block]);
  const Construct& construct = structure.constructs[home];
  const Position use = structure.position[value.deciding_use];
  const char* where = use < construct.begin    ? "before it"
                      : construct.reaches(use) ? "in its continue construct"
                                               : "after it";
  return sentence("defined inside {}, used {} in {}",
                  {describe_construct(structure, home), where, Ref{structure.label(value.deciding_use)}});
}

std::string used_in_other_construct(const Structure& structure, const Value& value) {
  const auto construct_at = [&](BlockIndex block) {
    return describe_construct(structure, structure.inner[structure.position[block]]);
  };
  return sentence("its block {} belongs to {}, and it is used in {}, which belongs to {}",
                  {Ref{structure.label(value.block)}, construct_at(value.block),
                   Ref{structure.label(value.deciding_use)}, construct_at(value.deciding_use)});
}

}  // namespace

std::string explain(const Module& module, const Structure& structure, const Value& value) {
  const Ref use{value.deciding_use == none ? 0 : structure.label(value.deciding_use)};
  switch (value.because) {
    case Because::IsVariable: return "it is a variable already";
    case Because::Unused: return "nothing uses it";
    case Because::UnusedWithEffects: return "nothing uses its result, but it still runs for its effects";
    case Because::Opaque: return "no variable can hold an image or a sampler, so it is written again at each use";
    case Because::PointerLeavesScope:
      return sentence("a pointer {}; no variable can hold one, so it is written again at each use",
                      {leaves_home(structure, value)});
    case Because::PointerToComponent:
      return "WGSL cannot name a pointer to a vector's component, so it is written again at each use";
    case Because::IsPhi:
      return sentence("a phi is a variable, assigned on each edge into {}", {Ref{structure.label(value.block)}});
    case Because::LeavesScope:
    case Because::TintLeavesRange: return leaves_home(structure, value);
    case Because::LeavesScopeInRebuiltValue:
      return sentence("{}, where a pointer or image made from it is written again", {leaves_home(structure, value)});
    case Because::TintUsedInOtherConstruct:
      return sentence("{}; Tint hoists it, although a name would reach", {used_in_other_construct(structure, value)});
    case Because::TintNamesForOtherConstruct:
      return sentence("{}, so Tint names it", {used_in_other_construct(structure, value)});
    case Because::TintLeavesUnnamed:
      if (value.uses == 1) return "Tint's rule neither hoists nor names it";
      return sentence("Tint's rule neither hoists nor names it, and leaves its {} uses to the printer", {value.uses});
    case Because::UsedOnce: return sentence("used once, in {}, and nothing that it reads changes on the way", {use});
    case Because::UsedSeveralTimes:
      if (value.uses == 1) return "its one use is written again in several places, all within reach of its name";
      return sentence("used {} times, all within reach of its name", {value.uses});
    case Because::HasEffects:
      return sentence("{} may have effects, so it runs where it stands", {module.opcode(value.instruction)});
    case Because::MentionedTwice: return sentence("its use in {} would have to spell it out more than once", {use});
    case Because::WouldSink: return sentence("used once, but in {}, which does not run exactly when it does", {use});
    case Because::WouldCrossWrite:
      return sentence("it reads memory, and a write, call or barrier comes before its use in {}", {use});
    case Because::WouldDiverge:
      return sentence("it depends on neighbouring invocations, which may not all reach its use in {}", {use});
    case Because::ReadsPhiBeingAssigned:
      return sentence("it reads a phi, so it is computed before the phis are assigned at the end of {}", {use});
    case Because::NestsTooDeep:
      return sentence("inlining it would nest an expression more than {} deep", {inline_depth_limit});
  }
  return {};
}

}  // namespace spirv
