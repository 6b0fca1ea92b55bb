#pragma once

#include <bit>
#include <memory>

#include "run/program.h"

namespace spirv::run {

/// What one slot holds in every lane.
struct alignas(16) Lanes : std::array<Word, most_lanes> {};

// The same as vectors, which the compiler turns into SIMD instructions.
using LaneWords [[gnu::aligned(16), gnu::may_alias]] = Word __attribute__((vector_size(sizeof(Lanes))));
using LaneInts [[gnu::aligned(16), gnu::may_alias]] = std::int32_t __attribute__((vector_size(sizeof(Lanes))));
using LaneFloats [[gnu::aligned(16), gnu::may_alias]] = float __attribute__((vector_size(sizeof(Lanes))));

inline LaneWords& words_in(Lanes& lanes) { return reinterpret_cast<LaneWords&>(lanes); }

/// Up to 64 bits of one lane. An undefined value still has bits, as it would on a GPU, and names what made it
/// undefined.
struct Held {
  std::uint64_t bits = 0;
  InstructionIndex origin = none;
};

/// The lanes of a mask, lowest first, for a range-based loop.
struct EachLane {
  Mask rest;

  EachLane begin() const { return *this; }
  EachLane end() const { return {0}; }
  bool operator==(const EachLane&) const = default;
  std::uint32_t operator*() const { return std::countr_zero(rest); }
  void operator++() { rest &= rest - 1; }
};

inline bool has_lane(Mask lanes, std::uint32_t lane) { return lane < most_lanes && (lanes >> lane & 1) != 0; }

/// Lanes that are at the same step.
struct Strand {
  StepIndex step;
  Mask lanes;
};

/// The state of invocations that run side by side.
struct Subgroup {
  explicit Subgroup(std::uint32_t slot_count)
      : values(slot_count), undefined(slot_count), origins(std::make_unique_for_overwrite<Lanes[]>(slot_count)) {}

  /// These three are by slot. An origin means something only in a lane that is undefined.
  std::vector<Lanes> values;
  std::vector<Mask> undefined;
  std::unique_ptr<Lanes[]> origins;
  /// Those that can go on, the earliest last.
  std::vector<Strand> ready;
  /// Those that are at a barrier.
  std::vector<Strand> waiting;
  Mask started = 0;
  Mask alive = 0;
  /// Lanes that run only for the sake of derivatives, and so write nothing and are never at fault.
  Mask helpers = 0;
  /// The number of the invocation in lane 0, as `Dispatch` counts them.
  std::uint32_t first = 0;

  InstructionIndex origin(Slot slot, std::uint32_t lane) const {
    return (undefined[slot] >> lane & 1) != 0 ? origins[slot][lane] : none;
  }
  Held get(Slot slot, std::uint32_t lane) const { return {values[slot][lane], origin(slot, lane)}; }
  Held get(Slot low, Slot high, std::uint32_t lane) const {
    return {std::uint64_t{values[high][lane]} << 32 | values[low][lane],
            std::min(origin(low, lane), origin(high, lane))};
  }
  void set_origin(Slot slot, std::uint32_t lane, InstructionIndex origin) {
    undefined[slot] = (undefined[slot] & ~(Mask{1} << lane)) | Mask{origin != none} << lane;
    if (origin != none) origins[slot][lane] = origin;
  }
  void set(Slot slot, std::uint32_t lane, const Held& held) {
    values[slot][lane] = static_cast<Word>(held.bits);
    set_origin(slot, lane, held.origin);
  }
  /// Into a slot and the next.
  void set_pair(Slot slot, std::uint32_t lane, const Held& held) {
    set(slot, lane, held);
    set(slot + 1, lane, {held.bits >> 32, held.origin});
  }

  /// Lanes that come to a step where others are ready join them.
  void make_ready(StepIndex step, Mask lanes) {
    if (lanes == 0) return;
    auto place = ready.end();
    while (place != ready.begin() && place[-1].step < step) --place;
    if (place != ready.begin() && place[-1].step == step) {
      place[-1].lanes |= lanes;
    } else {
      ready.insert(place, {step, lanes});
    }
  }
};

}  // namespace spirv::run
