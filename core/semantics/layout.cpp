#include "semantics/layout.h"

#include <algorithm>

namespace spirv {

ByteCount scalar_size(Type type) {
  if (type.storage_class() == StorageClass::PhysicalStorageBuffer) return 8;
  return type.is_number() && type.width() != 0 ? ByteCount((std::uint64_t{type.width()} + 7) / 8) : std::nullopt;
}

Layouts::Layouts(const Constants& constants, const Annotations& annotations) : constants_(constants) {
  measured_.reserve(constants.types().all().size());
  for (const Type type : constants.types().all()) {
    const bool has_stride = type.is_array() || type.is_pointer();
    const std::optional<Word> stride = has_stride ? annotations.find(type.id(), Decoration::ArrayStride) : std::nullopt;
    measured_.push_back(type.is_struct()  ? measure_struct(type, annotations)
                        : type.is_array() ? measure_array(type, stride)
                                          : Measured{stride});
  }
}

Layouts::Measured Layouts::measure_array(Type type, std::optional<Word> stride) const {
  const Measured inner = type.element().is_array() ? measured_[type.element().index()] : Measured{.extent = 0};
  const ByteCount count = constants_.count(type);
  return {.stride = stride,
          .size = times(stride, count),
          .extent = count > 0U ? plus(times(stride, *count - 1), inner.extent) : std::nullopt,
          .is_empty = type.is(TypeKind::RuntimeArray) || count == 0U || inner.is_empty};
}

Layouts::Measured Layouts::measure_struct(Type type, const Annotations& annotations) {
  Measured whole{.size = 0, .extent = 0, .first_member = static_cast<std::uint32_t>(members_.size())};
  std::vector<std::uint64_t> keys;
  keys.reserve(type.count());
  for (std::uint32_t index = 0; index < type.count(); ++index) {
    MemberLayout member{.type = type.part(index)};
    for (const AppliedDecoration& decoration : annotations.decorations(type.id(), index)) {
      if (decoration.kind == Decoration::Offset && !member.offset) member.offset = decoration.value;
      if (decoration.kind == Decoration::MatrixStride && !member.matrix.stride) member.matrix.stride = decoration.value;
      if (decoration.kind == Decoration::RowMajor) member.matrix.is_row_major = true;
    }
    member.size = size(member.type, member.matrix);
    member.extent = extent(member.type, member.matrix);
    whole.size = greater_of(whole.size, plus(member.offset, member.size));
    whole.extent = greater_of(whole.extent, plus(member.offset, member.extent));
    keys.push_back(std::uint64_t{member.offset.value_or(UINT32_MAX)} << 32 | index);
    members_.push_back(member);
  }
  std::ranges::sort(keys);
  order_.insert(order_.end(), keys.begin(), keys.end());
  find_padding(whole.first_member);
  return whole;
}

void Layouts::find_padding(std::uint32_t first_member) {
  const std::span<MemberLayout> members = std::span(members_).subspan(first_member);
  // A member with no offset could be in any gap.
  if (std::ranges::any_of(members, [](const MemberLayout& member) { return !member.offset; })) return;
  std::uint64_t covered = 0;
  for (std::size_t at = first_member; at + 1 < order_.size(); ++at) {
    MemberLayout& member = members[order_[at]];
    const std::uint64_t next = *members[order_[at + 1]].offset;
    covered = std::max(covered, plus(member.offset, member.size).value_or(next));
    member.padding = next - std::min(next, covered);
  }
}

std::span<const MemberLayout> Layouts::members(Type type) const {
  if (!type.is_struct()) return {};
  return std::span(members_).subspan(measured_[type.index()].first_member, type.count());
}

std::span<const std::uint32_t> Layouts::by_offset(Type type) const {
  if (!type.is_struct()) return {};
  return std::span(order_).subspan(measured_[type.index()].first_member, type.count());
}

std::optional<Word> Layouts::array_stride(Type type) const {
  return type ? measured_[type.index()].stride : std::nullopt;
}

ByteCount Layouts::size(Type type, MatrixLayout matrix) const {
  if (type.is_aggregate()) return measured_[type.index()].size;
  if (type.is_matrix()) return times(matrix.stride, matrix.is_row_major ? type.rows() : type.columns());
  return type.is_vector() ? times(scalar_size(type.element()), constants_.count(type)) : scalar_size(type);
}

ByteCount Layouts::extent(Type type, MatrixLayout matrix) const {
  if (type.is_struct()) return measured_[type.index()].extent;
  if (type.is_array()) {
    const Measured& array = measured_[type.index()];
    return array.is_empty ? 0 : plus(array.extent, extent(type.without_arrays(), matrix));
  }
  if (!type.is_matrix()) return size(type);
  const std::uint32_t vectors = matrix.is_row_major ? type.rows() : type.columns();
  const std::uint32_t components = matrix.is_row_major ? type.columns() : type.rows();
  if (vectors == 0) return std::nullopt;
  return plus(times(matrix.stride, vectors - 1), times(scalar_size(type.scalar()), components));
}

}  // namespace spirv
