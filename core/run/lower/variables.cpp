// Gives each global variable its memory when the code first names it, and a port if the host has a hand in it.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

Pointer bind(Lowering& lowering, Instruction variable, Port::Kind kind, const Placed& placed) {
  const std::uint64_t descriptors = descriptors_in(lowering, placed.type);
  const Type type = descriptors == 0 ? placed.type : placed.type.without_arrays();
  if (placed.packing == Packing::Decorated && !lowering.shapes.layouts().extent(type, {}))
    lowering.refuse("{} lacks an offset or a stride, so it has no layout to follow.", {Ref{variable.result()}});
  const Port port{kind,
                  variable.result(),
                  type,
                  placed.packing,
                  0,
                  static_cast<std::uint32_t>(std::max<std::uint64_t>(descriptors, 1)),
                  descriptors != 0};
  // Buffers with one binding are views of one memory, and so are images of one type.
  const auto place_of = [&](Id id) {
    return std::pair(lowering.annotations.find(id, Decoration::DescriptorSet),
                     lowering.annotations.find(id, Decoration::Binding));
  };
  const auto is_buffer = [](Port::Kind of) { return of == Port::Kind::Uniform || of == Port::Kind::Storage; };
  const auto place = place_of(port.variable);
  for (Port& other : lowering.program.ports) {
    const bool is_alike = is_buffer(kind) ? is_buffer(other.kind) : kind == other.kind && type == other.type;
    if (!is_alike || !place.second || place != place_of(other.variable)) continue;
    if (other.count < port.count) lowering.refuse("Arrays of descriptors that share a binding must have one length.");
    if (kind == Port::Kind::Storage) other.kind = kind;
    return {zero_slot, lowering.constant(other.first_region), placed, other.first_region};
  }
  return lowering.add_port(port);
}

Pointer share_in_workgroup(Lowering& lowering, Instruction variable, const Placed& placed) {
  const std::uint64_t size = round_up(lowering.shapes.size(placed), 4);
  if (size > largest_region) lowering.refuse("{} is too large.", {Ref{variable.result()}});
  const Op initializer = lowering.module.definition(variable.argument(1)).opcode();
  if (initializer != Op::Nop && initializer != Op::ConstantNull && initializer != Op::Undef)
    lowering.refuse("Workgroup memory can start only as zeros.");
  if (lowering.is_refused()) return {};
  std::vector<Region>& regions = lowering.program.regions;
  // Blocks in workgroup memory all start at the same byte.
  RegionIndex index = std::ranges::find(regions, Region::Kind::Workgroup, &Region::kind) - regions.begin();
  if (!lowering.has_workgroup_blocks || index == regions.size())
    index = lowering.add_regions({.kind = Region::Kind::Workgroup,
                                  .variable = variable.result(),
                                  .may_race = true,
                                  .type = placed.type,
                                  .packing = placed.packing});
  if (index == 0) return {};
  regions[index].size = std::max<std::uint32_t>(regions[index].size, size);
  regions[index].starts_zeroed |= initializer == Op::ConstantNull;
  return {zero_slot, lowering.constant(index), placed, index};
}

Pointer place_global(Lowering& lowering, Instruction variable, const Placed& placed) {
  const StorageClass storage = storage_class(variable);
  const Type element = placed.type.without_arrays();
  const bool has_initializer = variable.argument(1) != 0;
  switch (storage) {
    case StorageClass::UniformConstant:
      if (element.is(TypeKind::Image)) return bind(lowering, variable, Port::Kind::Image, placed);
      if (element.is(TypeKind::Sampler)) return bind(lowering, variable, Port::Kind::Sampler, placed);
      if (element.is(TypeKind::SampledImage)) return bind(lowering, variable, Port::Kind::SampledImage, placed);
      if (lowering.slots_of(placed.type) == 0) return {};
      if (!has_initializer) return bind(lowering, variable, Port::Kind::Uniform, placed);
      [[fallthrough]];
    case StorageClass::Input:
    case StorageClass::Output:
    case StorageClass::Private: {
      const Pointer pointer = lowering.add_private(variable.result(), placed);
      if (!lowering.is_refused()) lowering.globals.push_back({variable, pointer});
      return pointer;
    }
    case StorageClass::Uniform: {
      const bool is_storage = lowering.annotations.has(element.id(), Decoration::BufferBlock);
      return bind(lowering, variable, is_storage ? Port::Kind::Storage : Port::Kind::Uniform, placed);
    }
    case StorageClass::CrossWorkgroup:
      if (has_initializer && lowering.module.definition(variable.argument(1)).opcode() != Op::ConstantNull) break;
      [[fallthrough]];
    case StorageClass::StorageBuffer: return bind(lowering, variable, Port::Kind::Storage, placed);
    case StorageClass::PushConstant: return bind(lowering, variable, Port::Kind::PushConstants, placed);
    case StorageClass::Workgroup: return share_in_workgroup(lowering, variable, placed);
    default: break;
  }
  lowering.refuse("Such a variable in the storage class {} is not supported.",
                  {enumerant_name(OperandKind::StorageClass, std::to_underlying(storage))});
  return {};
}

}  // namespace

std::uint64_t descriptors_in(const Lowering& lowering, Type type) {
  const Type element = type.without_arrays();
  if (!type.is_array() || type.depth() > deepest_type) return 0;
  if (!element.is_image_or_sampler() &&
      (!lowering.annotations.is_block(element.id()) || lowering.shapes.layouts().array_stride(type)))
    return 0;
  std::uint64_t count = 1;
  for (; type.is_array(); type = type.element()) {
    const std::uint64_t length =
        type.is(TypeKind::RuntimeArray) ? lowering.request.descriptor_count : lowering.shapes.count(type);
    count = std::min<std::uint64_t>(count * length, UINT32_MAX);
  }
  return count;
}

void declare_global(Lowering& lowering, Instruction variable) {
  const Placed placed{lowering.types[variable.type()].pointee(), lowering.packing_of(storage_class(variable))};
  if (!placed.type || placed.type.depth() > deepest_type)
    return lowering.refuse("The type of {} is not supported.", {Ref{variable.result()}});
  if (!lowering.is_refused()) lowering.define(variable, place_global(lowering, variable, placed));
}

}  // namespace spirv::run
