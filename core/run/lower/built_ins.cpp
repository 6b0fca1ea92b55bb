// Computes each built-in input from the few slots that the machine fills.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

std::optional<Numbers> of_fragment(Lowering& lowering, BuiltIn which) {
  const Number half = lowering.real(0.5, single_format);
  const auto centre = [&](Slot slot) {
    return lowering.apply(Op::FAdd, lowering.convert(Op::ConvertUToF, {slot}, single_format), half);
  };
  switch (which) {
    case BuiltIn::FragCoord:
      return Numbers{centre(place_slot), centre(place_slot + 1), half, lowering.real(1, single_format)};
    case BuiltIn::SamplePosition: return Numbers{half, half};
    case BuiltIn::SampleMask: return Numbers{lowering.integer(1)};
    case BuiltIn::SampleId: return Numbers{Number()};
    case BuiltIn::HelperInvocation: return Numbers{Number{helper_slot}};
    default: return std::nullopt;
  }
}

std::optional<Numbers> subgroup_mask(Lowering& lowering, BuiltIn which) {
  if (which < BuiltIn::SubgroupEqMask || which > BuiltIn::SubgroupLtMask) return std::nullopt;
  const Number own = lowering.apply(Op::ShiftLeftLogical, lowering.integer(1), {lane_slot});
  Number bits = lowering.apply(Op::ISub, own, lowering.integer(1));
  if (which == BuiltIn::SubgroupLeMask || which == BuiltIn::SubgroupGtMask)
    bits = lowering.apply(Op::BitwiseOr, bits, own);
  if (which == BuiltIn::SubgroupGeMask || which == BuiltIn::SubgroupGtMask)
    bits = lowering.apply(Op::BitwiseXor, bits, lowering.integer(lanes_below(lowering.request.subgroup_size)));
  return Numbers{which == BuiltIn::SubgroupEqMask ? own : bits, Number(), Number(), Number()};
}

std::optional<Numbers> whole_numbers(Lowering& lowering, BuiltIn which) {
  const std::array<std::uint32_t, 3>& size = lowering.program.workgroup_size;
  const std::array<std::uint32_t, 3>& groups = lowering.request.extent;
  const std::uint32_t lanes = lowering.request.subgroup_size;
  const auto one = [&](std::uint64_t value) { return Numbers{lowering.integer(value)}; };
  const auto three = [&](std::uint64_t x, std::uint64_t y, std::uint64_t z) {
    return Numbers{lowering.integer(x), lowering.integer(y), lowering.integer(z)};
  };
  const auto scaled_sum = [&](const Number& high, std::uint64_t scale, const Number& low) {
    return lowering.apply(Op::IAdd, lowering.apply(Op::IMul, high, lowering.integer(scale)), low);
  };
  const auto global = [&](std::uint32_t axis) {
    return scaled_sum({group_slot + axis}, size[axis], {place_slot + axis});
  };
  const auto total = [&](std::uint32_t axis) { return std::uint64_t{size[axis]} * groups[axis]; };
  switch (which) {
    case BuiltIn::LocalInvocationId: return Numbers{{place_slot}, {place_slot + 1}, {place_slot + 2}};
    case BuiltIn::WorkgroupId: return Numbers{{group_slot}, {group_slot + 1}, {group_slot + 2}};
    case BuiltIn::GlobalInvocationId: return Numbers{global(0), global(1), global(2)};
    case BuiltIn::LocalInvocationIndex: return Numbers{Number{number_slot}};
    case BuiltIn::GlobalLinearId:
      return Numbers{scaled_sum(scaled_sum(global(2), total(1), global(1)), total(0), global(0))};
    case BuiltIn::NumWorkgroups: return three(groups[0], groups[1], groups[2]);
    case BuiltIn::WorkgroupSize:
    case BuiltIn::EnqueuedWorkgroupSize: return three(size[0], size[1], size[2]);
    case BuiltIn::GlobalSize: return three(total(0), total(1), total(2));
    case BuiltIn::GlobalOffset: return three(0, 0, 0);
    case BuiltIn::WorkDim: return one(total(2) > 1 ? 3 : total(1) > 1 ? 2 : 1);
    case BuiltIn::SubgroupSize:
    case BuiltIn::SubgroupMaxSize: return one(lanes);
    case BuiltIn::NumSubgroups:
    case BuiltIn::NumEnqueuedSubgroups: return one((std::uint64_t{size[0]} * size[1] * size[2] + lanes - 1) / lanes);
    case BuiltIn::SubgroupId: return Numbers{lowering.apply(Op::UDiv, {number_slot}, lowering.integer(lanes))};
    case BuiltIn::SubgroupLocalInvocationId: return Numbers{Number{lane_slot}};
    case BuiltIn::VertexIndex:
    case BuiltIn::VertexId: return Numbers{Number{place_slot}};
    case BuiltIn::InstanceIndex:
    case BuiltIn::InstanceId: return Numbers{Number{place_slot + 1}};
    case BuiltIn::BaseVertex:
    case BuiltIn::BaseInstance: return one(0);
    default: return subgroup_mask(lowering, which);
  }
}

}  // namespace

std::optional<Numbers> built_in(Lowering& lowering, BuiltIn which, ScalarFormat format) {
  std::optional<Numbers> numbers = whole_numbers(lowering, which);
  if (!numbers) return of_fragment(lowering, which);
  for (Number& number : *numbers) number = lowering.convert(Op::UConvert, number, format);
  return numbers;
}

}  // namespace spirv::run
