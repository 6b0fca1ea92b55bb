#pragma once

#include "module/sentence.h"
#include "run/program.h"

namespace spirv::run {

enum class Fault : std::uint8_t {
  OutOfBounds,
  UndefinedValue,
  DivisionByZero,
  DivisionOverflow,
  OverWideShift,
  DataRace,
  DivergentBarrier,
  Unreachable,
  NonFinite,
  StepLimit,
  MemoryLimit,
  Unsupported,
};

/// Stable. docs/running.md lists them.
std::string_view fault_code(Fault fault);

/// An instruction as one invocation ran it. Either may be `none`.
struct Occasion {
  InstructionIndex instruction = none;
  std::uint32_t invocation = none;
};

/// Something that went wrong in a run, on the first occasion that it did.
struct Finding {
  Fault fault;
  std::string message;
  Occasion at;
  /// The other access of a race, where an undefined value came from or went, or the index that left its array.
  Occasion related;
  /// How many steps of the traced invocation had been recorded by then.
  std::uint32_t recorded;
};

/// Keeps one finding for each fault of each instruction, so their number follows the module and not the run.
class Findings {
 public:
  explicit Findings(const Module& module) : module_(module), seen_(module.size()) {}

  bool has(Fault fault, InstructionIndex instruction) const {
    return (seen_[instruction] >> std::to_underlying(fault) & 1) != 0;
  }
  void add(Fault fault, Occasion at, std::string_view pattern, std::initializer_list<Part> parts = {},
           Occasion related = {});
  /// Reports that a value which `origin` left undefined came to matter. `use` completes "An undefined value ...".
  void add_undefined(Occasion at, InstructionIndex origin, std::string_view use);
  std::span<const Finding> all() const { return all_; }

  /// The machine keeps this up to date for `Finding::recorded`.
  std::uint32_t recorded = 0;

 private:
  const Module& module_;
  /// By instruction, a bit for each fault.
  std::vector<std::uint16_t> seen_;
  std::vector<Finding> all_;
};

}  // namespace spirv::run
