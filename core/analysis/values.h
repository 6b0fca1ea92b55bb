#pragma once

#include <string>

#include "analysis/structure.h"
#include "analysis/trace.h"

namespace spirv {

class Constants;

enum class PlacementRule : std::uint8_t { Minimal, Tint };
enum class Placement : std::uint8_t { Variable, Unused, Rebuilt, Hoisted, Inline, Let };

/// Why a value has its placement. Each belongs to one placement.
enum class Because : std::uint8_t {
  IsVariable,
  Unused,
  UnusedWithEffects,
  Opaque,
  PointerLeavesScope,
  PointerToComponent,
  IsPhi,
  LeavesScope,
  LeavesScopeInRebuiltValue,
  TintLeavesRange,
  TintUsedInOtherConstruct,
  UsedOnce,
  TintLeavesUnnamed,
  UsedSeveralTimes,
  HasEffects,
  MentionedTwice,
  WouldSink,
  WouldCrossWrite,
  WouldDiverge,
  ReadsPhiBeingAssigned,
  NestsTooDeep,
  TintNamesForOtherConstruct,
};

/// An inlined expression nests at most this deep, which keeps it within what WGSL compilers and readers can take.
inline constexpr std::uint32_t inline_depth_limit = 32;

struct Value {
  InstructionIndex instruction;
  BlockIndex block;
  /// How many operands of instructions in listed blocks name it.
  std::uint32_t uses;
  Placement placement;
  Because because;
  /// The block of the use that decided the placement, or `none`.
  BlockIndex deciding_use = none;
  /// For a hoisted value, the smallest construct whose reach holds it all. Its variable is declared at the start of
  /// that construct's first block: before a selection opens, and inside a loop or continue construct.
  ConstructIndex scope = none;
};

/// A trace of how one value is placed.
struct PlacementTrace {
  Id value;
  Trace* steps;
};

/// Decides for every value of the function's listed blocks, in block order, where a structured language would have to
/// declare it. `constants` are those of the function's module.
std::vector<Value> place_values(const Constants& constants, const Structure& structure, PlacementRule rule,
                                PlacementTrace trace = {});

/// For each of those values, the positions at which the rule counts it as used, with repeats.
Adjacency use_positions(const Module& module, const Structure& structure, PlacementRule rule);

/// The reason, for a student: "defined inside the loop at %20, used after it in %99".
std::string explain(const Module& module, const Structure& structure, const Value& value);

std::string_view placement_name(Placement placement);

}  // namespace spirv
