#include "run/shapes.h"

#include <algorithm>

namespace spirv::run {
namespace {

/// Sizes stop growing here, well past any memory, so that their products cannot wrap.
constexpr std::uint64_t vast = UINT32_MAX;

std::uint32_t within_limit(std::uint64_t slots) { return slots <= most_slots ? slots : none; }

}  // namespace

Shapes::Shapes(const Constants& constants, const Annotations& annotations)
    : constants_(constants), layouts_(constants, annotations) {
  for (const Type type : constants.types().all()) {
    shapes_.push_back(measure(type, annotations));
    if (type.depth() > deepest_type) shapes_.back().slots = none;
  }
}

Shapes::Shape Shapes::measure(Type type, const Annotations& annotations) {
  switch (type.kind()) {
    case TypeKind::Void: return {0};
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Float: {
      const std::uint32_t width = type.is_bool() ? 8 : type.width();
      if (!scalar_format(type) || width < 8 || !std::has_single_bit(width)) return {};
      return {width == 64 ? 2U : 1U, width / 8, width / 8};
    }
    case TypeKind::Pointer:
    case TypeKind::SampledImage: return {2, 8, 8};
    case TypeKind::Image:
    case TypeKind::Sampler: return {1, 4, 4};
    case TypeKind::Vector:
    case TypeKind::Matrix:
    case TypeKind::Array:
    case TypeKind::RuntimeArray: {
      const Shape element = shape(type.element());
      const std::uint64_t length = count(type);
      const std::uint64_t size = std::min(vast, element.size * (type.is_vector() && length == 3 ? 4 : length));
      return {length == 0 || element.slots == 0 ? none : within_limit(element.slots * length), size,
              type.is_vector() ? std::max<std::uint32_t>(size, 1) : element.alignment};
    }
    case TypeKind::Struct: return measure_struct(type, annotations.has(type.id(), Decoration::CPacked));
    default: return {};
  }
}

Shapes::Shape Shapes::measure_struct(Type type, bool is_packed) {
  Shape whole{.first_member = static_cast<std::uint32_t>(members_.size())};
  std::uint64_t slots = 0;
  for (const Type member : type.members()) {
    const Shape part = shape(member);
    const std::uint32_t alignment = is_packed ? 1 : part.alignment;
    members_.push_back({static_cast<std::uint32_t>(slots), round_up(whole.size, alignment)});
    slots += part.slots;
    whole.size = std::min(vast, members_.back().natural_offset + part.size);
    whole.alignment = std::max(whole.alignment, alignment);
  }
  whole.slots = within_limit(slots);
  whole.size = std::min(vast, round_up(whole.size, whole.alignment));
  return whole;
}

std::uint32_t Shapes::count(Type type) const { return std::min(vast, constants_.count(type).value_or(0)); }

std::uint32_t Shapes::slot_of(Type type, std::uint32_t index) const {
  if (!type.is_struct()) return slots(type.element()) * index;
  return index < type.count() ? members_[shape(type).first_member + index].slot : none;
}

std::uint64_t Shapes::size(const Placed& placed) const {
  switch (placed.packing) {
    case Packing::Decorated: return std::min(vast, layouts_.extent(placed.type, placed.matrix).value_or(0));
    case Packing::Slots: return std::min(vast, std::uint64_t{slots(placed.type)} * 4);
    default: return shape(placed.type).size;
  }
}

std::uint64_t Shapes::stride(const Placed& placed) const {
  const Type type = placed.type;
  if (placed.packing == Packing::Decorated) {
    if (type.is_array()) return layouts_.array_stride(type).value_or(0);
    // In a row-major matrix, the columns are side by side and the components of one column are a stride apart.
    if (placed.matrix.stride && type.is_matrix() != placed.matrix.is_row_major) return *placed.matrix.stride;
    return shape(type.scalar()).size;
  }
  return size({type.element(), placed.packing});
}

std::uint64_t Shapes::offset(const Placed& placed, std::uint32_t index) const {
  const Type type = placed.type;
  if (!type.is_struct()) return std::min(vast, stride(placed) * index);
  if (index >= type.count()) return 0;
  if (placed.packing == Packing::Decorated) return layouts_.members(type)[index].offset.value_or(0);
  const Member& member = members_[shape(type).first_member + index];
  return placed.packing == Packing::Slots ? std::uint64_t{member.slot} * 4 : member.natural_offset;
}

Placed Shapes::part(const Placed& placed, std::uint32_t index) const {
  const Type type = placed.type;
  if (!type.is_struct()) return {type.part(index), placed.packing, placed.matrix};
  const bool has_matrices = index < type.count() && type.part(index).without_arrays().is_matrix();
  return {type.part(index), placed.packing, has_matrices ? layouts_.members(type)[index].matrix : MatrixLayout()};
}

void Shapes::add_pieces(const Placed& placed, std::uint64_t offset, std::vector<Piece>& pieces) const {
  const Shape own = shape(placed.type);
  if (own.slots == 0) return;
  if (placed.type.is_composite()) {
    for (std::uint32_t index = 0, end = count(placed.type); index < end; ++index)
      add_pieces(part(placed, index), offset + this->offset(placed, index), pieces);
    return;
  }
  const std::uint32_t bytes = placed.packing == Packing::Slots ? 4 : std::min<std::uint32_t>(own.size, 4);
  // No region reaches the greatest offset, so a piece that is further off is still out of bounds.
  for (std::uint32_t slot = 0; slot < own.slots; ++slot)
    pieces.push_back({static_cast<std::uint32_t>(std::min<std::uint64_t>(offset + slot * 4, (1 << 29) - 1)), bytes});
}

}  // namespace spirv::run
