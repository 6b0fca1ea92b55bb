#include "run/machine.h"

namespace spirv::run {
namespace {

// A unit of work takes some tens of nanoseconds.
constexpr std::uint64_t most_work_in_group = 100'000'000;
constexpr std::uint64_t most_work = 2'000'000'000;
constexpr std::uint64_t work_in_slice = 5'000'000;

/// Whether what one group does can change what a later one sees.
bool groups_can_interact(const Program& program) {
  return std::ranges::any_of(program.ports, [&](const Port& port) {
    return port.kind != Port::Kind::Output && program.regions[port.first_region].is_written;
  });
}

}  // namespace

Machine::Machine(const Facts& facts, const Shapes& shapes, const Program& program, const Request& request)
    : module(facts.module()),
      program(program),
      dispatch(program, request),
      memories(program.regions.size()),
      findings(module),
      recorder(facts, shapes, program),
      races(dispatch.group_size(), request.subgroup_size, program.has_narrow_accesses),
      traced(request.traced ? dispatch.number_of(*request.traced) : none),
      request_(request),
      end_group_(dispatch.group_count()),
      most_steps_(request.most_steps != 0 ? request.most_steps : UINT64_MAX) {
  for (RegionIndex index = 0; index < memories.size(); ++index) {
    const Region::Kind kind = program.regions[index].kind;
    if (kind == Region::Kind::Host || kind == Region::Kind::Workgroup) memories[index] = std::make_shared<Memory>();
    if (kind == Region::Kind::Workgroup) workgroup_regions_.push_back(index);
  }
  if (traced == none) return;
  end_group_ = traced / dispatch.group_size() + 1;
  if (!groups_can_interact(program)) next_group_ = end_group_ - 1;
}

void Machine::stop(Fault fault, Occasion at, std::string_view pattern, std::initializer_list<Part> parts) {
  if (!std::exchange(is_stopped_, true)) findings.add(fault, at, pattern, parts);
}

void Machine::stop_at_limit(const Step& last) {
  const Occasion at = occasion(last, std::countr_zero(active));
  if (steps_ > most_steps_)
    return stop(Fault::StepLimit, at, "The run was stopped here, at its limit of {} steps.", {most_steps_});
  stop(Fault::StepLimit, at, "The run was stopped here after {} steps, since {}. Set maxSteps to go further.",
       {steps_, work_ > most_work ? "it is too long" : "this invocation may never end"});
}

bool Machine::prepare() {
  const Occasion start{program.entry_instruction};
  if (dispatch.is_too_large())
    stop(Fault::StepLimit, start, "A run may have {} invocations at most.", {Dispatch::most_invocations});
  const bool waits = std::ranges::contains(program.steps, Code::Barrier, &Step::code);
  const std::uint32_t count = waits ? (dispatch.group_size() - 1) / request_.subgroup_size + 1 : 1;
  std::uint64_t bytes = std::uint64_t{count} * program.slot_count * 2 * sizeof(Lanes);
  for (const RegionIndex index : workgroup_regions_)
    bytes += 2 * (std::uint64_t{program.regions[index].size} + memories[index]->bytes.size());
  if (bytes > most_working_bytes)
    stop(Fault::MemoryLimit, start, "One workgroup would take {} MiB to run, and the limit is {}.",
         {bytes >> 20, most_working_bytes >> 20});
  if (is_stopped_) return false;
  for (const RegionIndex index : workgroup_regions_) {
    Memory& memory = *memories[index];
    if (memory.bytes.empty()) memory.bytes.resize(program.regions[index].size);
    memory.history.is_per_group = true;
  }
  while (subgroups_.size() < count) {
    Subgroup& added = subgroups_.emplace_back(program.slot_count);
    for (const auto& [slot, bits] : program.constants) added.values[slot].fill(bits);
    for (const auto& [slot, origin] : program.undefined) {
      added.undefined[slot] = ~Mask{0};
      added.origins[slot].fill(origin);
    }
  }
  return true;
}

void Machine::start_subgroup(Subgroup& next, std::uint32_t first_index) {
  const Invocation group = dispatch.group_id(next_group_);
  next.first = next_group_ * dispatch.group_size() + first_index;
  next.started = next.helpers = 0;
  for (std::uint32_t lane = 0; lane < std::min(request_.subgroup_size, dispatch.group_size() - first_index); ++lane) {
    const std::uint32_t index = first_index + lane;
    const Invocation place = dispatch.has_workgroups() ? dispatch.local_id(index) : dispatch.id_of(next.first + lane);
    const bool is_inside = dispatch.has_workgroups() || dispatch.contains(place);
    const bool helps = !is_inside && program.model == ExecutionModel::Fragment && has_lane(next.started, lane & ~3U);
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      next.values[place_slot + axis][lane] = place[axis];
      next.values[group_slot + axis][lane] = group[axis];
    }
    next.values[number_slot][lane] = dispatch.has_workgroups() ? index : place[1] * request_.extent[0] + place[0];
    next.values[lane_slot][lane] = lane;
    next.values[helper_slot][lane] = helps;
    next.started |= Mask{is_inside || helps} << lane;
    next.helpers |= Mask{helps} << lane;
  }
  next.alive = next.started;
  next.make_ready(program.labels[program.start], next.alive);
  charge(8 + std::popcount(next.alive));
}

void Machine::reset_workgroup_memory() {
  for (const RegionIndex index : workgroup_regions_) {
    const Region& region = program.regions[index];
    Memory& memory = *memories[index];
    std::ranges::fill(memory.bytes, 0);
    memory.origins.assign((memory.bytes.size() + 3) / 4,
                          region.starts_zeroed ? none : module.index_of(region.variable));
    charge(1 + memory.bytes.size() / 64);
  }
}

/// Lets all that wait go on, whether or not they should, and says whether there were any.
bool Machine::release_barrier() {
  const auto waiter = std::ranges::find_if(subgroups_, [](const Subgroup& each) { return !each.waiting.empty(); });
  if (waiter == subgroups_.end()) return false;
  const Strand first = waiter->waiting.front();
  const Step& barrier = program.steps[first.step];
  const Word calls = waiter->values[barrier.a][std::countr_zero(first.lanes)];
  const Occasion at{barrier.instruction, waiter->first + std::countr_zero(first.lanes)};
  std::uint32_t arrived = 0;
  Occasion absent;
  for (Subgroup& each : subgroups_) {
    Mask here = 0;
    for (const Strand& strand : each.waiting) {
      // Structured control flow brings lanes together, so those that come apart are in different turns of a loop.
      const bool is_same_turn = here == 0 || program.model == ExecutionModel::Kernel;
      const std::uint32_t lane = std::countr_zero(strand.lanes);
      if (strand.step == first.step && is_same_turn && each.values[barrier.a][lane] == calls) {
        here |= strand.lanes;
      } else if (absent.invocation == none) {
        absent = {program.steps[strand.step].instruction, each.first + lane};
      }
      each.make_ready(strand.step + 1, strand.lanes);
    }
    each.waiting.clear();
    arrived += std::popcount(here);
    const Mask ended = each.started & ~each.alive;
    if (ended != 0 && absent.invocation == none) absent = {none, each.first + std::countr_zero(ended)};
  }
  if (absent.invocation != none) {
    findings.add(Fault::DivergentBarrier, at,
                 "Only {} of the workgroup's {} invocations reach this barrier together. Another {}.",
                 {arrived, dispatch.group_size(),
                  absent.instruction == none ? "has already ended"
                                             : "waits at a different one, or in a different call or turn of a loop"},
                 absent);
  }
  races.pass_barrier();
  charge(subgroups_.size() * 4);
  return true;
}

void Machine::run_group() {
  if (request_.most_steps == 0) work_limit_ = std::min(work_ + most_work_in_group, most_work);
  races.start_group(next_group_);
  reset_workgroup_memory();
  for (std::uint32_t first = 0; first < dispatch.group_size() && !is_stopped_; first += request_.subgroup_size) {
    subgroup = &subgroups_[first / request_.subgroup_size % subgroups_.size()];
    start_subgroup(*subgroup, first);
    run_subgroup(*this);
  }
  while (!is_stopped_ && release_barrier()) {
    for (Subgroup& each : subgroups_) {
      subgroup = &each;
      if (!is_stopped_) run_subgroup(*this);
    }
  }
}

bool Machine::advance() {
  if (subgroups_.empty() && !prepare()) return false;
  for (const std::uint64_t pause = work_ + work_in_slice; !is_stopped_ && next_group_ < end_group_; ++next_group_) {
    if (work_ > pause) return true;
    run_group();
  }
  return false;
}

}  // namespace spirv::run
