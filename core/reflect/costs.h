#pragma once

#include <array>

#include "analysis/facts.h"

// Costs are counted in the text of a module: an instruction counts once, however often it runs and however wide it is.

namespace spirv::reflect {

/// `Memory` leaves out locals, private variables, inputs, outputs and descriptors, which drivers keep in registers.
enum class Work : std::uint8_t { Arithmetic, Texture, Memory, Branch, Call, Barrier, Other };

struct InstructionCost {
  Work work = Work::Other;
  /// How many natural loops of its function hold it.
  std::uint32_t loop_depth = 0;
  /// How many results are still needed just after it. A variable is no value.
  std::uint32_t live_values = 0;
};

struct Costs {
  /// By instruction.
  std::vector<InstructionCost> instructions;
  /// False if it took too long to find the loops and the live values, so that some are too low.
  bool is_complete = true;
};

Costs find_costs(const Facts& facts);

/// The sums and peaks of some instructions.
struct Tally {
  /// By `Work`.
  std::array<std::uint32_t, std::to_underlying(Work::Other) + 1> counts{};
  std::uint32_t loop_depth = 0;
  std::uint32_t live_values = 0;

  void add(const InstructionCost& cost) {
    ++counts[std::to_underlying(cost.work)];
    loop_depth = std::max(loop_depth, cost.loop_depth);
    live_values = std::max(live_values, cost.live_values);
  }
};

}  // namespace spirv::reflect
