#include "validate/layout/placement.h"

#include <algorithm>
#include <ranges>

namespace spirv::validate {
namespace {

Spacing spacing_of(const Context& context, Target target, Decoration literal, Decoration by_id) {
  for (const AppliedDecoration& applied : context.annotations().decorations(target.id, target.member)) {
    const Instruction at = context.module()[applied.instruction];
    if (applied.kind == literal) return {at, applied.value};
    if (applied.kind == by_id) return {at, context.constants().fixed_integer(applied.value)};
  }
  return {};
}

}  // namespace

Spacing offset_of(const Context& context, Target member) {
  return spacing_of(context, member, Decoration::Offset, Decoration::OffsetIdEXT);
}

Spacing stride_of(const Context& context, Type array) {
  return spacing_of(context, {array.id()}, Decoration::ArrayStride, Decoration::ArrayStrideIdEXT);
}

DescriptorLayout descriptor_layout(const Context& context, Type type) {
  const ValidationOptions& options = context.options();
  if (type.is_image_or_sampler() && context.handle_size() != 0) return {context.handle_size(), context.handle_size()};
  switch (type.kind()) {
    case TypeKind::Image:
    case TypeKind::SampledImage: return options.image_descriptor_layout;
    case TypeKind::Sampler: return options.sampler_descriptor_layout;
    case TypeKind::Tensor: return options.tensor_descriptor_layout;
    case TypeKind::AccelerationStructure: return options.buffer_descriptor_layout;
    default: return type.opcode() == Op::TypeBufferEXT ? options.buffer_descriptor_layout : DescriptorLayout();
  }
}

Placement::Placement(const Context& context, LayoutRule rule, std::span<const LaidOut> roots)
    : context_(context),
      standard_(context.facts().layouts(rule)),
      rule_(rule),
      is_relaxed_(rule != LayoutRule::Scalar && context.has_relaxed_layout()),
      placed_(context.types().all().size()) {
  for (const Type type : context.types().all()) {
    Placed& placed = placed_[type.index()];
    for (const MemberLayout& member : context.facts().layouts().members(type)) {
      placed.alignment = std::max(placed.alignment, alignment(member.type, member.matrix));
      placed.room = std::max(placed.room, plus(member.offset, room(member.type, member.matrix)).value_or(0));
    }
  }
  for (const LaidOut& root : roots) {
    if (root.rule == rule) reach(root.type, {.root = &root, .starts = 1}, 0);
  }
  // Each type comes after its parts, so going backwards settles a type before its parts are reached from it.
  for (const Type type : context.types().all() | std::views::reverse) {
    if (root(type)) reach_parts(type);
  }
}

Word Placement::alignment(Type type, MatrixLayout matrix) const {
  const Type inner = type.without_arrays();
  if (const Word given = descriptor_layout(context_, inner).alignment) return given;
  if (is_relaxed_ && type.is_vector()) return standard_.alignment(type.element());
  const Word own =
      inner.is_struct() ? placed_[inner.index()].alignment : standard_.alignment(inner, matrix.is_row_major);
  return rule_ == LayoutRule::Std140 && type.is_aggregate() && (type.is_array() || type.count() != 0)
             ? round_up(own, 16)
             : own;
}

std::uint64_t Placement::room(Type type, MatrixLayout matrix) const {
  const Layouts& layouts = context_.facts().layouts();
  if (type.is_struct()) return placed_[type.index()].room;
  if (type.contains(Trait::SpecializedLength)) return 0;
  if (type.is_matrix() && !matrix.is_row_major) return layouts.size(type, matrix).value_or(0);
  const std::uint64_t extent = layouts.extent(type, matrix).value_or(0);
  if (!type.is_array() || extent == 0) return extent;
  const Type last = type.without_arrays();
  return extent - layouts.extent(last, matrix).value_or(0) + room(last, matrix);
}

void Placement::reach(Type part, const Placed& whole, std::uint64_t offset) {
  if (!part.is_aggregate()) return;
  Placed& placed = placed_[part.index()];
  if (!placed.root) placed.root = whole.root;
  placed.starts |= std::rotl(whole.starts, static_cast<int>(offset % 16));
}

void Placement::reach_parts(Type type) {
  const Placed whole = placed_[type.index()];
  // What is misaligned is reported itself, and its parts are judged as if it were in a right place.
  const auto if_aligned = [&](const Spacing& spacing, Type part, MatrixLayout matrix) {
    const std::uint64_t bytes = spacing.bytes.value_or(0);
    return bytes % alignment(part, matrix) == 0 ? bytes : 0;
  };
  if (type.is_array()) {
    const std::uint64_t stride = if_aligned(stride_of(context_, type), type, {});
    for (std::uint32_t element = 0; element < std::clamp(type.count(), 1U, 16U); ++element) {
      reach(type.element(), whole, element * stride);
    }
  }
  std::uint32_t index = 0;
  for (const MemberLayout& member : context_.facts().layouts().members(type)) {
    reach(member.type, whole, if_aligned(offset_of(context_, {type.id(), index++}), member.type, member.matrix));
  }
}

}  // namespace spirv::validate
