// Carries out an `ImageAccess` in each lane.
#include <cstring>

#include "run/machine.h"

namespace spirv::run {
namespace {

/// One lane's operands.
class ImageOperandReader {
 public:
  ImageOperandReader(const Subgroup& subgroup, const ImageAccess& access, std::uint32_t lane)
      : subgroup_(subgroup), access_(access), lane_(lane) {}

  Word word(Slot slot) const { return subgroup_.values[slot][lane_]; }
  float real(Slot slot) const { return slot == none ? 0 : std::bit_cast<float>(word(slot)); }

  Lookup lookup() const {
    Lookup lookup{.layer = real(access_.coordinates[3]),
                  .level = real(access_.level),
                  .least_level = real(access_.least_level),
                  .reference = real(access_.reference),
                  .component = word(access_.part)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      lookup.place[axis] = real(access_.coordinates[axis]);
      lookup.offset[axis] = word(access_.offset[axis]);
      lookup.x_gradient[axis] = real(access_.x_gradient[axis]);
      lookup.y_gradient[axis] = real(access_.y_gradient[axis]);
    }
    return lookup;
  }

  /// Where the texel that whole coordinates name is, or `none`.
  std::uint32_t texel_offset(const Memory& image) const {
    TexelPlace place;
    for (std::size_t axis = 0; axis < 3; ++axis)
      place[axis] = word(access_.coordinates[axis]) + word(access_.offset[axis]);
    const std::uint64_t offset = image.image.offset_of(place, word(access_.coordinates[3]), word(access_.level));
    return offset + sizeof(Texel) <= image.bytes.size() && word(access_.part) < image.image.samples ? offset : none;
  }

 private:
  const Subgroup& subgroup_;
  const ImageAccess& access_;
  std::uint32_t lane_;
};

void measure_image(Subgroup& subgroup, const Step& step, const ImageAccess& access, const ImageSize& size,
                   std::uint32_t lane) {
  const Word level = std::min(subgroup.values[access.level][lane], 31U);
  const Word measures[] = {size.along(0, level), size.along(1, level),
                           size.along(2, level), size.layers / (access.type.dim == Dim::Cube ? 6 : 1),
                           size.levels,          size.samples};
  for (std::uint32_t part = 0; part < std::size(measures); ++part)
    subgroup.set(step.result + part, lane, {measures[part]});
}

}  // namespace

void run_image(Machine& machine, const Step& step) {
  using Kind = ImageAccess::Kind;
  Subgroup& subgroup = *machine.subgroup;
  const ImageAccess& access = machine.program.image_accesses[step.c];
  const TexelFormat format(access.kind == Kind::Write ? access.type.format : ImageFormat::Unknown);
  for (const Slot slot : access.coordinates) machine.require_defined(step, slot, "is in these coordinates");
  for (std::size_t part = 0; part < 4; ++part) {
    if (format.bits[part] != 0) machine.require_defined(step, access.texel[part], "is stored in an image");
  }
  Memory missing;
  for (const std::uint32_t lane : EachLane{machine.active}) {
    const ImageOperandReader operands(subgroup, access, lane);
    const auto named_by = [&](Slot slot) -> Memory& {
      Memory* memory = memory_named(machine, step, operands.word(slot), lane);
      return memory ? *memory : missing;
    };
    Memory& image = named_by(access.image);
    if (access.kind == Kind::Measure) {
      measure_image(subgroup, step, access, image.image, lane);
      continue;
    }
    Texel texel{};
    InstructionIndex origin = none;
    if (access.kind == Kind::Sample || access.kind == Kind::Gather || access.kind == Kind::Lod) {
      texel = sample(access, image.bytes, image.image, named_by(access.sampler).sampler, operands.lookup());
    } else if (const std::uint32_t offset = operands.texel_offset(image); access.kind == Kind::Pointer) {
      texel = Texel{offset == none ? static_cast<Word>(image.bytes.size()) : offset, operands.word(access.image), 0, 0};
    } else if (offset == none) {
      // Vulkan drops a write outside an image, and leaves only what a read gives undefined.
      if (&image != &missing) origin = step.instruction;
    } else if (access.kind == Kind::Read) {
      std::memcpy(&texel, &image.bytes[offset], sizeof texel);
    } else if (!has_lane(subgroup.helpers, lane)) {
      for (std::size_t part = 0; part < 4; ++part) texel[part] = operands.word(access.texel[part]);
      texel = format.keep(texel);
      std::memcpy(&image.bytes[offset], &texel, sizeof texel);
    }
    for (std::uint32_t part = 0; part < 4; ++part) subgroup.set(step.result + part, lane, {texel[part], origin});
  }
  machine.charge(16 * std::popcount(machine.active));
}

}  // namespace spirv::run
