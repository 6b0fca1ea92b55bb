// Loads, stores and atomics, with their checks for bounds, undefined values and races.
#include <cstring>

#include "run/machine.h"

namespace spirv::run {
namespace {

/// What a sentence calls a region.
Part region_name(const Region& region) {
  return region.variable != 0 ? Part(Ref{region.variable}) : Part("the addressed buffer");
}

[[gnu::cold]] void report_nowhere(Machine& machine, const Step& step, RegionIndex region, std::uint32_t lane) {
  if (has_lane(machine.subgroup->helpers, lane) || machine.findings.has(Fault::OutOfBounds, step.instruction)) return;
  const Occasion at = machine.occasion(step, lane);
  const std::uint32_t number = region & ~strayed_bit;
  if (number == region || number >= machine.program.indexings.size())
    return machine.findings.add(Fault::OutOfBounds, at,
                                region == 0 ? "The pointer is null." : "The pointer is into no buffer or variable.");
  const Indexing& indexing = machine.program.indexings[number];
  const auto index = static_cast<std::int32_t>(machine.subgroup->values[indexing.index][lane]);
  machine.findings.add(Fault::OutOfBounds, at,
                       indexing.is_sized ? "The index {}{} in {} is out of bounds: the length is {}."
                                         : "The index {}{} in {} is out of bounds.",
                       {index < 0 ? "-" : "", static_cast<std::uint64_t>(std::abs(std::int64_t{index})),
                        Ref{machine.module[indexing.instruction].result()}, indexing.count},
                       {indexing.instruction});
}

/// One lane's way through a pointer.
class Accessor {
 public:
  Accessor(Machine& machine, const Step& step) : machine_(machine), subgroup_(*machine.subgroup), step_(step) {
    machine.require_defined(step, step.a, "is in this address");
    machine.require_defined(step, step.b, "is in this address");
  }

  /// Takes a lane's pointer, and says whether it is into some region.
  bool aim(std::uint32_t lane) {
    lane_ = lane;
    offset_ = subgroup_.values[step_.a][lane];
    const RegionIndex index = subgroup_.values[step_.b][lane];
    if (index == index_ && region_) return true;
    index_ = index;
    const bool exists = index != 0 && index < machine_.program.regions.size();
    region_ = exists ? &machine_.program.regions[index] : nullptr;
    if (!exists) {
      report_nowhere(machine_, step_, index, lane);
      return false;
    }
    memory_ = machine_.memories[index].get();
    size_ = memory_ ? memory_->bytes.size() : region_->size;
    return true;
  }
  /// What is out of bounds reads as 0, and is not written.
  Held read(Piece piece, bool is_atomic = false);
  void write(Piece piece, Held held, bool is_atomic = false);

 private:
  bool is_helper() const { return (subgroup_.helpers >> lane_ & 1) != 0; }
  bool is_inside(Piece piece) {
    if (std::uint64_t{offset_} + piece.offset + piece.bytes <= size_) return true;
    if (!is_helper()) report_outside(piece);
    return false;
  }
  void note(Piece piece, bool is_atomic, bool writes) {
    if (!region_->may_race || is_helper()) return;
    const MemoryAccess access{0, subgroup_.first + lane_, step_.instruction, is_atomic, writes};
    const MemoryAccess rival = machine_.races.note(memory_->history, offset_ + piece.offset, piece.bytes, access);
    if (rival.time != 0 || machine_.races.bytes_used() > most_working_bytes) report_race(piece, access, rival);
  }
  void report_outside(Piece piece);
  void report_race(Piece piece, const MemoryAccess& access, const MemoryAccess& rival);
  void report_undefined(InstructionIndex origin);
  Held read_private(std::uint32_t place, std::uint32_t bytes) const;
  void write_private(std::uint32_t place, std::uint32_t bytes, const Held& held);

  Machine& machine_;
  Subgroup& subgroup_;
  const Step& step_;
  std::uint32_t lane_ = 0;
  std::uint32_t offset_ = 0;
  RegionIndex index_ = 0;
  const Region* region_ = nullptr;
  Memory* memory_ = nullptr;
  std::uint32_t size_ = 0;
};

[[gnu::cold]] void Accessor::report_outside(Piece piece) {
  const auto start = std::int64_t{static_cast<std::int32_t>(offset_)} + piece.offset;
  machine_.findings.add(
      Fault::OutOfBounds, machine_.occasion(step_, lane_), "This is at byte {}{} of {}, which has {} bytes.",
      {start < 0 ? "-" : "", static_cast<std::uint64_t>(std::abs(start)), region_name(*region_), size_});
}

[[gnu::cold]] void Accessor::report_race(Piece piece, const MemoryAccess& access, const MemoryAccess& rival) {
  const Occasion at = machine_.occasion(step_, lane_);
  if (machine_.races.bytes_used() > most_working_bytes)
    machine_.stop(Fault::MemoryLimit, at, "Looking for races in so much memory would take more than {} MiB.",
                  {most_working_bytes >> 20});
  if (rival.time == 0) return;
  const std::uint32_t size = machine_.dispatch.group_size();
  const bool is_near = machine_.dispatch.has_workgroups() && access.invocation / size == rival.invocation / size;
  machine_.findings.add(
      Fault::DataRace, at, "This {} byte {} of {}, which another invocation {}, {}.",
      {access.writes ? "writes" : "reads", offset_ + piece.offset, region_name(*region_),
       rival.writes ? "writes" : "reads", is_near ? "with no barrier between them" : "and nothing orders the two"},
      {rival.instruction, rival.invocation});
}

[[gnu::cold]] void Accessor::report_undefined(InstructionIndex origin) {
  Occasion at = machine_.occasion(step_, lane_);
  if (!region_->is_output) return machine_.findings.add_undefined(at, origin, "is stored in a buffer");
  // What was never written is no fault: a shader need not fill every output.
  const auto store = machine_.output_stores.find(origin);
  if (store == machine_.output_stores.end()) return;
  at.instruction = store->second;
  machine_.findings.add_undefined(at, origin, "is left in an output");
}

// A kernel may use its own memory byte by byte. A word then counts as defined once any of it is.
Held Accessor::read_private(std::uint32_t place, std::uint32_t bytes) const {
  const Slot slot = region_->first_slot + place / 4;
  Held held = subgroup_.get(slot, place % 4 + bytes > 4 ? slot + 1 : zero_slot, lane_);
  held.bits = held.bits >> place % 4 * 8 & UINT32_MAX >> (32 - bytes * 8);
  return held;
}

void Accessor::write_private(std::uint32_t place, std::uint32_t bytes, const Held& held) {
  if (bytes == 4 && place % 4 == 0) return subgroup_.set(region_->first_slot + place / 4, lane_, held);
  for (std::uint32_t byte = 0; byte < bytes; ++byte) {
    const Slot slot = region_->first_slot + (place + byte) / 4;
    const std::uint32_t shift = (place + byte) % 4 * 8;
    Word& word = subgroup_.values[slot][lane_];
    word = (word & ~(0xffU << shift)) | (held.bits >> byte * 8 & 0xff) << shift;
    if (held.origin == none) subgroup_.set_origin(slot, lane_, none);
  }
}

inline Held Accessor::read(Piece piece, bool is_atomic) {
  if (!is_inside(piece)) return {};
  const std::uint32_t place = offset_ + piece.offset;
  if (!memory_) return read_private(place, piece.bytes);
  note(piece, is_atomic, false);
  const std::uint8_t* bytes = &memory_->bytes[place];
  Word word = bytes[0];
  if (piece.bytes == 4) std::memcpy(&word, bytes, 4);
  if (piece.bytes == 2) word |= bytes[1] << 8;
  return {word, memory_->origins.empty() ? none : memory_->origins[place / 4]};
}

inline void Accessor::write(Piece piece, Held held, bool is_atomic) {
  if ((memory_ && is_helper()) || !is_inside(piece)) return;
  const std::uint32_t place = offset_ + piece.offset;
  if (!memory_) return write_private(place, piece.bytes, held);
  note(piece, is_atomic, true);
  const auto word = static_cast<Word>(held.bits);
  std::uint8_t* bytes = &memory_->bytes[place];
  bytes[0] = word;
  if (piece.bytes == 4) std::memcpy(bytes, &word, 4);
  if (piece.bytes == 2) bytes[1] = word >> 8;
  if (memory_->origins.empty()) {
    if (held.origin != none) report_undefined(held.origin);
  } else if (piece.bytes == 4 || held.origin == none) {
    memory_->origins[place / 4] = held.origin;
  }
}

/// The commonest load is of whole, defined words within one region that nothing is writing, and is done for all lanes
/// at once. Says whether this was one.
bool load_together(Machine& machine, const Step& step, std::span<const Word> pieces, const LaneWords& chosen) {
  Subgroup& subgroup = *machine.subgroup;
  const Mask active = machine.active;
  const std::uint32_t first = std::countr_zero(active);
  const RegionIndex index = subgroup.values[step.b][first];
  if (std::popcount(active) < 4 || index >= machine.memories.size() || !machine.memories[index] ||
      ((subgroup.undefined[step.a] | subgroup.undefined[step.b]) & active) != 0)
    return false;
  Memory& memory = *machine.memories[index];
  const bool may_race = machine.program.regions[index].may_race;
  if (may_race && !machine.races.is_settled(memory.history)) return false;
  if (__builtin_reduce_or((words_in(subgroup.values[step.b]) ^ index) & chosen) != 0) return false;
  // Idle lanes read what the first does.
  Lanes offsets;
  words_in(offsets) = (words_in(subgroup.values[step.a]) & chosen) | (subgroup.values[step.a][first] & ~chosen);
  const std::uint64_t last = __builtin_reduce_max(words_in(offsets));
  const std::uint32_t distinct = __builtin_reduce_or(words_in(offsets) ^ offsets[0]) == 0 ? 1 : most_lanes;
  for (const Word word : pieces) {
    const auto piece = std::bit_cast<Piece>(word);
    if (piece.bytes != 4 || last + piece.offset + 4 > memory.bytes.size()) return false;
    if (memory.origins.empty()) continue;
    InstructionIndex origins = none;
    for (std::uint32_t lane = 0; lane < distinct; ++lane) origins &= memory.origins[(offsets[lane] + piece.offset) / 4];
    if (origins != none) return false;
  }
  for (std::size_t part = 0; part < pieces.size(); ++part) {
    const std::uint32_t offset = std::bit_cast<Piece>(pieces[part]).offset;
    const std::uint8_t* start = memory.bytes.data() + offset;
    Lanes loaded;
    for (std::uint32_t lane = 0; lane < distinct; ++lane) std::memcpy(&loaded[lane], start + offsets[lane], 4);
    if (distinct == 1) words_in(loaded) = LaneWords{} + loaded[0];
    LaneWords& result = words_in(subgroup.values[step.result + part]);
    result = (words_in(loaded) & chosen) | (result & ~chosen);
    subgroup.undefined[step.result + part] &= ~active;
    if (may_race)
      machine.races.put_off(memory.history, {offsets, offset, active, {0, subgroup.first, step.instruction}});
  }
  machine.charge(pieces.size() * 4);
  return true;
}

}  // namespace

Memory* memory_named(Machine& machine, const Step& step, RegionIndex region, std::uint32_t lane) {
  Memory* memory = region < machine.memories.size() ? machine.memories[region].get() : nullptr;
  if (!memory) report_nowhere(machine, step, region, lane);
  return memory;
}

void run_load(Machine& machine, const Step& step, const LaneWords& chosen) {
  const std::span<const Word> pieces(&machine.program.words[step.c] + 1, machine.program.words[step.c]);
  if (load_together(machine, step, pieces, chosen)) return;
  Accessor accessor(machine, step);
  for (const std::uint32_t lane : EachLane{machine.active}) {
    const bool is_aimed = accessor.aim(lane);
    for (std::size_t part = 0; part < pieces.size(); ++part)
      machine.subgroup->set(step.result + part, lane,
                            is_aimed ? accessor.read(std::bit_cast<Piece>(pieces[part])) : Held());
  }
  machine.charge(2 * pieces.size() * std::popcount(machine.active));
}

void run_store(Machine& machine, const Step& step) {
  const std::span<const Word> parts(&machine.program.words[step.c] + 1, machine.program.words[step.c] * 2);
  Accessor accessor(machine, step);
  for (const std::uint32_t lane : EachLane{machine.active}) {
    if (!accessor.aim(lane)) continue;
    for (std::size_t part = 0; part < parts.size(); part += 2)
      accessor.write(std::bit_cast<Piece>(parts[part]), machine.subgroup->get(parts[part + 1], lane));
  }
  machine.charge(parts.size() * std::popcount(machine.active));
}

void run_atomic(Machine& machine, const Step& step) {
  Subgroup& subgroup = *machine.subgroup;
  const Word* words = &machine.program.words[step.c];
  const Word flags = words[2];
  const bool is_wide = words[1] == 8;
  const Piece low{0, std::min(words[1], 4U)};
  const Piece high{4, 4};
  machine.races.release(flags);
  Accessor accessor(machine, step);
  for (const std::uint32_t lane : EachLane{machine.active}) {
    const bool is_aimed = accessor.aim(lane);
    Held old;
    if (is_aimed && (flags & atomic_reads) != 0) {
      old = accessor.read(low, true);
      if (is_wide) old.bits |= accessor.read(high, true).bits << 32;
    }
    subgroup.set_pair(step.result, lane, old);
    const bool differs = (flags & atomic_compares) != 0 && old.bits != subgroup.get(words[5], words[6], lane).bits;
    if (!is_aimed || (flags & atomic_writes) == 0 || differs) continue;
    Held next = subgroup.get(words[3], words[4], lane);
    if (words[0] != none) {
      ScalarComputation computation = machine.program.computations[words[0]];
      computation.operands[0].bits = old.bits;
      computation.operands[1].bits = next.bits;
      next = {compute(computation).value_or(0), std::min(old.origin, next.origin)};
    }
    accessor.write(low, next, true);
    if (is_wide) accessor.write(high, {next.bits >> 32, next.origin}, true);
  }
  if ((flags & atomic_reads) != 0) machine.races.acquire();
  machine.charge(4 * std::popcount(machine.active));
}

}  // namespace spirv::run
