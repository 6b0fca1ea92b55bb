// The steps that go one lane at a time, apart from those on memory and images.
#include "run/machine.h"

namespace spirv::run {
namespace {

bool is_integer_division(Operator what) {
  return what == Op::UDiv || what == Op::SDiv || what == Op::UMod || what == Op::SRem || what == Op::SMod;
}

/// What stands for a result that SPIR-V does not define. A bad integer division is a fault even if nothing uses it.
Held undefined_result(Machine& machine, const Step& step, const ScalarComputation& computation, std::uint32_t lane) {
  if (!is_integer_division(computation.what)) return {0, step.instruction};
  if (has_lane(machine.subgroup->helpers, lane)) return {};
  const bool is_by_zero = computation.operands[1].bits == 0;
  machine.findings.add(is_by_zero ? Fault::DivisionByZero : Fault::DivisionOverflow, machine.occasion(step, lane),
                       is_by_zero ? "The divisor is 0." : "The lowest integer is divided by -1, which overflows.");
  return {};
}

void run_compute(Machine& machine, const Step& step) {
  Subgroup& subgroup = *machine.subgroup;
  ScalarComputation computation = machine.program.computations[step.a];
  const Word* slots = &machine.program.words[step.c];
  ScalarBits bits;
  for (const std::uint32_t lane : EachLane{machine.active}) {
    // Neighbours often have the same operands.
    bool is_as_before = bits.has_value();
    InstructionIndex origin = none;
    for (std::uint32_t position = 0; position < step.b; ++position) {
      const Held operand = subgroup.get(slots[position * 2], slots[position * 2 + 1], lane);
      is_as_before &= std::exchange(computation.operands[position].bits, operand.bits) == operand.bits;
      // A word may be built up field by field, and like any word it counts as defined once a part of it is.
      if (position != 0 || computation.what != Op::BitFieldInsert) origin = std::min(origin, operand.origin);
    }
    if (!is_as_before) bits = compute(computation);
    const Held result =
        bits || origin != none ? Held{bits.value_or(0), origin} : undefined_result(machine, step, computation, lane);
    if (computation.result.width == 64) {
      subgroup.set_pair(step.result, lane, result);
    } else {
      subgroup.set(step.result, lane, result);
    }
  }
  machine.charge(3 * std::popcount(machine.active));
}

Held combined(ScalarComputation& computation, const Held& left, const Held& right) {
  computation.operands[0].bits = left.bits;
  computation.operands[1].bits = right.bits;
  return {compute(computation).value_or(0), std::min(left.origin, right.origin)};
}

void run_scan(Machine& machine, const Step& step, const Exchange& exchange) {
  Subgroup& subgroup = *machine.subgroup;
  ScalarComputation computation = machine.program.computations[exchange.computation];
  for (std::uint32_t first = 0; first < most_lanes; first += exchange.cluster) {
    const Mask cluster = lanes_below(exchange.cluster) << first & machine.active;
    Held sum{exchange.identity};
    for (const std::uint32_t lane : EachLane{cluster}) {
      const Held before = sum;
      sum = combined(computation, sum, subgroup.get(exchange.value[0], exchange.value[1], lane));
      subgroup.set_pair(step.result, lane, exchange.operation == GroupOperation::ExclusiveScan ? before : sum);
    }
    if (exchange.operation == GroupOperation::InclusiveScan || exchange.operation == GroupOperation::ExclusiveScan)
      continue;
    for (const std::uint32_t lane : EachLane{cluster}) subgroup.set_pair(step.result, lane, sum);
  }
}

/// Where the quad's own row or column has an idle lane, the other one serves, and failing that it is undefined.
void run_derivative(Machine& machine, const Step& step, const Exchange& exchange) {
  Subgroup& subgroup = *machine.subgroup;
  ScalarComputation computation = machine.program.computations[exchange.computation];
  const auto has_pair = [&](std::uint32_t low) {
    return has_lane(machine.active, low) && has_lane(machine.active, low + exchange.axis);
  };
  const auto value_in = [&](std::uint32_t lane) { return subgroup.get(exchange.value[0], exchange.value[1], lane); };
  std::uint32_t last = none;
  Held difference;
  for (const std::uint32_t lane : EachLane{machine.active}) {
    std::uint32_t low = lane & ~(exchange.is_coarse ? 3 : exchange.axis);
    if (!has_pair(low)) low ^= 3 - exchange.axis;
    if (std::exchange(last, low) != low)
      difference = has_pair(low) ? combined(computation, value_in(low + exchange.axis), value_in(low))
                                 : Held{0, step.instruction};
    subgroup.set_pair(step.result, lane, difference);
  }
}

void run_exchange(Machine& machine, const Step& step) {
  Subgroup& subgroup = *machine.subgroup;
  const Exchange& exchange = machine.program.exchanges[step.c];
  machine.charge(2 * std::popcount(machine.active));
  if (exchange.kind == Exchange::Kind::Scan) return run_scan(machine, step, exchange);
  if (exchange.kind == Exchange::Kind::Derivative) return run_derivative(machine, step, exchange);
  Held ballot;
  for (const std::uint32_t lane : EachLane{exchange.kind == Exchange::Kind::Ballot ? machine.active : 0}) {
    const Held vote = subgroup.get(exchange.value[0], lane);
    ballot = {ballot.bits | std::uint64_t{vote.bits != 0} << lane, std::min(ballot.origin, vote.origin)};
  }
  for (const std::uint32_t lane : EachLane{machine.active}) {
    Held result = ballot;
    if (exchange.kind == Exchange::Kind::Read) {
      const Held source = subgroup.get(exchange.operand, lane);
      result = has_lane(machine.active, source.bits) ? subgroup.get(exchange.value[0], exchange.value[1], source.bits)
                                                     : Held{0, step.instruction};
      result.origin = std::min(result.origin, source.origin);
    }
    subgroup.set_pair(step.result, lane, result);
  }
}

void check_finite(Machine& machine, const Step& step) {
  ScalarComputation test = machine.program.computations[step.c];
  for (const std::uint32_t lane :
       EachLane{machine.has_met_non_finite ? 0 : machine.active & ~machine.subgroup->helpers}) {
    const Held held = machine.subgroup->get(step.a, step.b, lane);
    machine.charge(1);
    if (held.origin != none || combined(test, held, {}).bits != 0) continue;
    test.what = Op::IsNan;
    machine.findings.add(Fault::NonFinite, machine.occasion(step, lane),
                         "{} is {}: the first value of the run that is not finite.",
                         {Ref{machine.module[step.instruction].result()}, compute(test) == 1U ? "NaN" : "infinite"});
    machine.has_met_non_finite = true;
    return;
  }
}

void record_step(Machine& machine, const Step& step) {
  const Subgroup& subgroup = *machine.subgroup;
  const std::uint32_t lane = machine.traced - subgroup.first;
  if (!has_lane(machine.active, lane)) return;
  const RegionIndex region = subgroup.values[step.b][lane];
  const Memory* memory = region < machine.memories.size() ? machine.memories[region].get() : nullptr;
  const MemoryAccess write =
      memory ? machine.races.last_write(memory->history, subgroup.values[step.a][lane]) : MemoryAccess();
  const bool is_foreign = write.time != 0 && write.invocation != machine.traced;
  machine.recorder.record(step, subgroup, machine.active, lane,
                          is_foreign ? Occasion{write.instruction, write.invocation} : Occasion());
  machine.findings.recorded = machine.recorder.steps().size();
}

}  // namespace

void run_by_lane(Machine& machine, const Step& step) {
  Subgroup& subgroup = *machine.subgroup;
  const EachLane lanes{machine.active};
  switch (step.code) {
    case Code::Compute: return run_compute(machine, step);
    case Code::Atomic: return run_atomic(machine, step);
    case Code::Image: return run_image(machine, step);
    case Code::Exchange: return run_exchange(machine, step);
    case Code::Fence: return machine.races.release(step.c);
    case Code::SubgroupBarrier: return machine.races.pass_subgroup_barrier(subgroup.first);
    case Code::CheckFinite: return check_finite(machine, step);
    case Code::Record: return record_step(machine, step);
    case Code::CopyMany:
      for (std::uint32_t part = 0; part < step.b; ++part) {
        for (const std::uint32_t lane : lanes)
          subgroup.set(step.result + part, lane, subgroup.get(step.a + part, lane));
      }
      return machine.charge(std::uint64_t{step.b} * 4);
    case Code::RegionSize:
      for (const std::uint32_t lane : lanes) {
        const Memory* memory = memory_named(machine, step, subgroup.values[step.a][lane], lane);
        subgroup.set(step.result, lane, {memory ? memory->bytes.size() : 0});
      }
      return machine.charge(8);
    case Code::Demote:
      subgroup.helpers |= machine.active;
      for (const std::uint32_t lane : lanes) subgroup.values[helper_slot][lane] = 1;
      return;
    case Code::NoteOutput:
      for (const std::uint32_t lane : EachLane{machine.active & subgroup.undefined[step.a]})
        machine.output_stores[subgroup.origin(step.a, lane)] = step.instruction;
      return;
    default: return;
  }
}

}  // namespace spirv::run
