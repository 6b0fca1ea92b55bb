// The machine's inner loop: the steps that are done for all lanes at once, and those that say where lanes go next.
#include "run/machine.h"

namespace spirv::run {
namespace {

constexpr LaneWords lane_numbers{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
const LaneWords lane_bits = (LaneWords{} + 1) << lane_numbers;

LaneInts& ints_in(Lanes& lanes) { return reinterpret_cast<LaneInts&>(lanes); }
LaneFloats& floats_in(Lanes& lanes) { return reinterpret_cast<LaneFloats&>(lanes); }

/// Says which lanes of a quick step's result are undefined, when some operand is.
[[gnu::noinline]] void spread_undefined(Subgroup& subgroup, const Step& step, Mask active) {
  for (const std::uint32_t lane : EachLane{active}) {
    const Held a = subgroup.get(step.a, lane);
    const Held b = subgroup.get(step.b, lane);
    InstructionIndex origin = a.origin != none ? a.origin : b.origin;
    if (step.code == Code::Select && a.origin == none) origin = a.bits != 0 ? b.origin : subgroup.origin(step.c, lane);
    // One operand can settle the result alone, as in `false && x`.
    const auto settles = [&](const Held& operand) {
      if (operand.origin != none) return false;
      if (step.code == Code::Join) return true;
      return step.code == Code::LogicalOr
                 ? operand.bits != 0
                 : (step.code == Code::And || step.code == Code::Multiply) && operand.bits == 0;
    };
    subgroup.set_origin(step.result, lane, settles(a) || settles(b) ? none : origin);
  }
}

/// Runs steps from `next` for as long as they are operations on 32 bits, and gives the first that is not. `chosen` is
/// all ones in the active lanes, or null if the other lanes do not matter.
const Step* run_quick_steps(Subgroup& subgroup, const Step* next, Mask active, const LaneWords* chosen) {
  Lanes* const slots = subgroup.values.data();
  Mask* const undefined = subgroup.undefined.data();
  for (; next->code < Code::Compute; ++next) {
    const Step step = *next;
    if (((undefined[step.a] | undefined[step.b] | undefined[step.c]) & active) != 0) [[unlikely]] {
      spread_undefined(subgroup, *next, active);
    } else {
      undefined[step.result] &= ~active;
    }
    const LaneWords &a = words_in(slots[step.a]), &b = words_in(slots[step.b]);
    const LaneInts &i = ints_in(slots[step.a]), &j = ints_in(slots[step.b]);
    const LaneFloats &x = floats_in(slots[step.a]), &y = floats_in(slots[step.b]);
    // A cast between vectors keeps the bits, and a comparison gives all ones for true.
    LaneWords value;
    switch (step.code) {
      case Code::Copy: value = a; break;
      case Code::Select: value = a != 0 ? b : words_in(slots[step.c]); break;
      case Code::Add: value = a + b; break;
      case Code::Subtract: value = a - b; break;
      case Code::Multiply: value = a * b; break;
      case Code::And: value = a & b; break;
      case Code::Or:
      case Code::Join:
      case Code::LogicalOr: value = a | b; break;
      case Code::Xor: value = a ^ b; break;
      case Code::ShiftLeft: value = a << slots[step.b][0]; break;
      case Code::ShiftRight: value = a >> slots[step.b][0]; break;
      case Code::ShiftRightSigned: value = LaneWords(i >> static_cast<std::int32_t>(slots[step.b][0])); break;
      case Code::Equal: value = LaneWords(a == b) & 1; break;
      case Code::NotEqual: value = LaneWords(a != b) & 1; break;
      case Code::Less: value = LaneWords(a < b) & 1; break;
      case Code::LessOrEqual: value = LaneWords(a <= b) & 1; break;
      case Code::SignedLess: value = LaneWords(i < j) & 1; break;
      case Code::SignedLessOrEqual: value = LaneWords(i <= j) & 1; break;
      case Code::FloatAdd: value = LaneWords(x + y); break;
      case Code::FloatSubtract: value = LaneWords(x - y); break;
      case Code::FloatMultiply: value = LaneWords(x * y); break;
      case Code::FloatDivide: value = LaneWords(x / y); break;
      case Code::FloatEqual: value = LaneWords(x == y) & 1; break;
      case Code::FloatNotEqual: value = LaneWords(x != y) & 1; break;
      case Code::FloatLess: value = LaneWords(x < y) & 1; break;
      case Code::FloatLessOrEqual: value = LaneWords(x <= y) & 1; break;
      case Code::FloatMin: value = ((y < x) | (x != x)) ? b : a; break;
      case Code::FloatMax: value = ((x < y) | (x != x)) ? b : a; break;
      case Code::Floor: value = LaneWords(__builtin_elementwise_floor(x)); break;
      case Code::SquareRoot: value = LaneWords(__builtin_elementwise_sqrt(x)); break;
      case Code::SignedToFloat: value = LaneWords(__builtin_convertvector(i, LaneFloats)); break;
      case Code::UnsignedToFloat: value = LaneWords(__builtin_convertvector(a, LaneFloats)); break;
      case Code::FloatToSigned:
        value = LaneWords(__builtin_convertvector(__builtin_elementwise_abs(x) < 0x1p31F ? x : LaneFloats{}, LaneInts));
        value |= (LaneWords(x >= 0x1p31F) >> 1) | (LaneWords(x <= -0x1p31F) << 31);
        break;
      case Code::FloatToUnsigned:
        value =
            __builtin_convertvector(((x > 0) & (x < 0x1p32F)) ? x : LaneFloats{}, LaneWords) | LaneWords(x >= 0x1p32F);
        break;
      default: std::unreachable();
    }
    LaneWords& result = words_in(slots[step.result]);
    result = chosen ? (value & *chosen) | (result & ~*chosen) : value;
  }
  return next;
}

void run_index(Machine& machine, const Step& step, const LaneWords& chosen) {
  Subgroup& subgroup = *machine.subgroup;
  const Indexing& indexing = machine.program.indexings[step.c];
  const LaneWords& index = words_in(subgroup.values[step.b]);
  const LaneWords& region = words_in(subgroup.values[indexing.region]);
  LaneWords& offsets = words_in(subgroup.values[step.result]);
  LaneWords& regions = words_in(subgroup.values[step.result + 1]);
  offsets = ((words_in(subgroup.values[step.a]) + index * indexing.stride) & chosen) | (offsets & ~chosen);
  const LaneWords strays = LaneWords(index + indexing.bias >= indexing.count) & LaneWords(LaneInts(region) >= 0);
  regions = (((region & ~strays) | (strays & (strayed_bit | step.c))) & chosen) | (regions & ~chosen);
  const std::vector<Mask>& undefined = subgroup.undefined;
  subgroup.undefined[step.result] &= ~machine.active;
  for (const std::uint32_t lane :
       EachLane{(undefined[step.a] | undefined[step.b] | undefined[indexing.region]) & machine.active})
    subgroup.set_origin(step.result, lane,
                        std::min(subgroup.get(step.a, step.b, lane).origin, subgroup.origin(indexing.region, lane)));
}

void run_forget(Machine& machine, const Step& step, const LaneWords& chosen) {
  Subgroup& subgroup = *machine.subgroup;
  for (Slot slot = step.result; slot < step.result + step.b; ++slot) {
    words_in(subgroup.values[slot]) &= ~chosen;
    LaneWords& origins = words_in(subgroup.origins[slot]);
    origins = (chosen & step.a) | (origins & ~chosen);
    subgroup.undefined[slot] |= machine.active;
  }
  machine.charge(step.b / 2);
}

/// The active lanes in which a slot holds this value.
Mask lanes_holding(const Machine& machine, Slot slot, Word value) {
  return __builtin_reduce_or(LaneWords(words_in(machine.subgroup->values[slot]) == value) & lane_bits) & machine.active;
}

void run_switch(Machine& machine, const Step& step) {
  const Program& program = machine.program;
  const Word* words = &program.words[step.c];
  machine.require_defined(step, step.a, "decides this switch");
  Mask rest = machine.active;
  for (const Word* choice = words + 2; choice < words + 2 + 3 * words[0] && rest != 0; choice += 3) {
    Mask taken = lanes_holding(machine, step.a, choice[0]) & rest;
    if (taken != 0) taken &= lanes_holding(machine, step.b, choice[1]);
    machine.subgroup->make_ready(program.labels[choice[2]], taken);
    rest &= ~taken;
    machine.charge(1);
  }
  machine.subgroup->make_ready(program.labels[words[1]], rest);
}

/// Sends the active lanes on from a step that ends a run.
void run_ending(Machine& machine, const Step& step) {
  Subgroup& subgroup = *machine.subgroup;
  const Program& program = machine.program;
  const Mask active = machine.active;
  switch (step.code) {
    case Code::Jump: return subgroup.make_ready(program.labels[step.a], active);
    case Code::Branch: {
      machine.require_defined(step, step.a, "decides this branch");
      const Mask if_false = lanes_holding(machine, step.a, 0);
      subgroup.make_ready(program.labels[step.c], if_false);
      return subgroup.make_ready(program.labels[step.b], active & ~if_false);
    }
    case Code::Switch: return run_switch(machine, step);
    case Code::Return:
      for (Mask rest = active; rest != 0;) {
        const Label label = subgroup.values[step.a][std::countr_zero(rest)];
        const Mask lanes = lanes_holding(machine, step.a, label);
        subgroup.make_ready(program.labels[label], lanes);
        rest &= ~lanes;
      }
      return;
    case Code::Barrier:
      return subgroup.waiting.push_back({static_cast<StepIndex>(&step - program.steps.data()), active});
    case Code::Unsupported:
      return machine.stop(Fault::Unsupported, machine.occasion(step, std::countr_zero(active)), "{}",
                          {program.reasons[step.c]});
    case Code::Unreachable:
      if ((active & ~subgroup.helpers) != 0)
        machine.findings.add(Fault::Unreachable, machine.occasion(step, std::countr_zero(active & ~subgroup.helpers)),
                             "This was said to be unreachable, and is reached. The invocation ends here.");
      [[fallthrough]];
    default: subgroup.alive &= ~active;
  }
}

}  // namespace

void run_subgroup(Machine& machine) {
  Subgroup& subgroup = *machine.subgroup;
  LaneWords chosen{};
  machine.active = 0;
  while (!subgroup.ready.empty()) {
    const Strand strand = subgroup.ready.back();
    subgroup.ready.pop_back();
    if (std::exchange(machine.active, strand.lanes) != strand.lanes)
      chosen = LaneWords((lane_bits & strand.lanes) != 0);
    const Step* step = &machine.program.steps[strand.step];
    while (step->code < Code::Jump) {
      if (step->code < Code::Compute) {
        step = run_quick_steps(subgroup, step, strand.lanes, strand.lanes == subgroup.alive ? nullptr : &chosen);
        continue;
      }
      switch (step->code) {
        case Code::Index: run_index(machine, *step, chosen); break;
        case Code::Forget: run_forget(machine, *step, chosen); break;
        case Code::Load: run_load(machine, *step, chosen); break;
        case Code::Store: run_store(machine, *step); break;
        default: run_by_lane(machine, *step);
      }
      ++step;
    }
    if (!machine.account_for(*step)) return;
    run_ending(machine, *step);
    if (step->code == Code::Unsupported) return;
  }
}

}  // namespace spirv::run
