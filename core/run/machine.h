#pragma once

#include "run/dispatch.h"
#include "run/images.h"
#include "run/races.h"
#include "run/recorder.h"

namespace spirv::run {

/// The contents of a region that invocations share.
struct Memory {
  std::vector<std::uint8_t> bytes;
  /// Of workgroup memory, for each word: what left it undefined, or `none`.
  std::vector<InstructionIndex> origins;
  AccessHistory history;
  ImageSize image;
  Sampler sampler;
};

/// The most bytes for the invocations of a group and their workgroup memory, and as many again for finding races.
inline constexpr std::uint64_t most_working_bytes = 1 << 29;

/// Runs a program, one group after another. Within a group, each subgroup runs until it ends or waits at a barrier.
/// The host fills `memories`, calls `advance` until it gives false, and then reads them and `findings`.
class Machine {
 public:
  Machine(const Facts& facts, const Shapes& shapes, const Program& program, const Request& request);

  const Module& module;
  const Program& program;
  const Dispatch dispatch;
  /// By region; null for a private one. Regions that are only read may share one.
  std::vector<std::shared_ptr<Memory>> memories;
  Findings findings;
  Recorder recorder;
  RaceDetector races;
  /// The number of the recorded invocation, or `none`.
  const std::uint32_t traced;

  /// Runs groups for a fraction of a second, and says whether any are left to run.
  bool advance();
  std::uint32_t groups_done() const { return next_group_; }
  bool is_finished() const { return !is_stopped_ && next_group_ == end_group_; }
  /// The instructions that have run, summed over all invocations.
  std::uint64_t steps_run() const { return steps_; }

  // The rest is for the steps.

  /// What is running, and which of its lanes.
  Subgroup* subgroup = nullptr;
  Mask active = 0;
  /// For each origin of an undefined value, the instruction that last stored one into an output.
  std::unordered_map<InstructionIndex, InstructionIndex> output_stores;
  bool has_met_non_finite = false;

  Occasion occasion(const Step& step, std::uint32_t lane) const { return {step.instruction, subgroup->first + lane}; }
  /// Reports the first active lane in which a slot is undefined, if there is one.
  void require_defined(const Step& step, Slot slot, std::string_view use) {
    const Mask lanes = subgroup->undefined[slot] & active & ~subgroup->helpers;
    if (lanes == 0) return;
    const std::uint32_t lane = std::countr_zero(lanes);
    findings.add_undefined(occasion(step, lane), subgroup->origin(slot, lane), use);
  }
  /// Counts what a step that goes lane by lane costs beyond others.
  void charge(std::uint64_t work) { work_ += work; }
  /// Counts the run of steps that `last` ends, and says whether the machine may go on.
  bool account_for(const Step& last) {
    steps_ += std::uint64_t{last.result} * std::popcount(active);
    work_ += last.result + 1;
    if (steps_ > most_steps_ || work_ > work_limit_) stop_at_limit(last);
    return !is_stopped_;
  }
  /// Ends the run with a finding.
  void stop(Fault fault, Occasion at, std::string_view pattern, std::initializer_list<Part> parts = {});

 private:
  bool prepare();
  void start_subgroup(Subgroup& next, std::uint32_t first_index);
  void reset_workgroup_memory();
  bool release_barrier();
  void run_group();
  void stop_at_limit(const Step& last);

  const Request& request_;
  /// All of a workgroup's if it has barriers, and otherwise one that each uses in turn.
  std::vector<Subgroup> subgroups_;
  std::vector<RegionIndex> workgroup_regions_;
  std::uint32_t next_group_ = 0;
  std::uint32_t end_group_;
  bool is_stopped_ = false;
  std::uint64_t steps_ = 0;
  std::uint64_t most_steps_;
  /// Counted in instructions of a whole subgroup, so that it follows time.
  std::uint64_t work_ = 0;
  std::uint64_t work_limit_ = UINT64_MAX;
};

/// Runs `machine.subgroup` until each of its lanes has ended or waits at a barrier, or the machine stops.
void run_subgroup(Machine& machine);

// Each of these carries out a step in the active lanes, in which `chosen` is all ones.
void run_load(Machine& machine, const Step& step, const LaneWords& chosen);
void run_store(Machine& machine, const Step& step);
void run_atomic(Machine& machine, const Step& step);
void run_image(Machine& machine, const Step& step);
/// Any step that is not done for all lanes at once and does not end a run.
void run_by_lane(Machine& machine, const Step& step);

/// The memory that a region slot names in one lane. Null, with a finding, if it names none.
Memory* memory_named(Machine& machine, const Step& step, RegionIndex region, std::uint32_t lane);

}  // namespace spirv::run
