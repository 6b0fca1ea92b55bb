#include "wgsl/program/layout.h"

namespace spirv::wgsl {
namespace {

using Kind = Layout::Kind;

constexpr std::uint64_t unlimited = INT32_MAX;

bool is_array_or_struct(const Layout& layout) {
  if (layout.kind == Kind::Transposed) return is_array_or_struct(*layout.element);
  return layout.kind != Kind::Plain || layout.type->kind >= Type::Kind::Array;
}

bool is_unsized(const Type& type) {
  if (type.kind == Type::Kind::Struct) return type.count > 0 && is_unsized(type.part(type.count - 1));
  return type.kind == Type::Kind::Array && type.count == 0;
}

}  // namespace

std::uint8_t align_within(std::uint8_t limit, std::uint32_t offset) {
  const std::uint32_t both = offset | limit;
  return both & (~both + 1);
}

void take_in(Layout& whole, const Layout& part) {
  whole.align = std::max(whole.align, part.align);
  whole.holds_atomics |= part.holds_atomics;
  whole.suits_any_uniform &= part.suits_any_uniform;
  if (!whole.problem) whole.problem = part.problem;
}

const Layout& Layouts::of(const Type& type, std::uint8_t access, bool is_buffer) {
  return find(type, {is_buffer, (access & HoldsAtomics) != 0, (access & IsAtomic) != 0});
}

const Layout& Layouts::find(const Type& type, Demand demand) {
  // Matrices are laid out by the member that holds them, so a struct takes nothing of the kind from outside.
  if (type.kind == Type::Kind::Struct)
    demand = {demand.is_buffer, demand.allows_atomics, false, false, demand.most_align};
  const std::uint64_t key = std::uint64_t{demand.matrix_stride} << 32 | demand.most_align << 4 | demand.is_buffer << 3 |
                            demand.allows_atomics << 2 | demand.is_atomic << 1 | static_cast<int>(demand.is_row_major);
  const Layout*& known = known_[{&type, key}];
  if (known) return *known;
  Layout layout{.type = &type};
  if (type.problem && !type.suits_storage) {
    layout.problem = type.problem;
  } else if (type.kind == Type::Kind::Scalar) {
    layout = scalar_layout(type, demand);
  } else if (type.kind == Type::Kind::Vector) {
    layout = vector_layout(type, demand);
  } else if (type.kind == Type::Kind::Matrix) {
    layout = matrix_layout(type, demand);
  } else if (type.kind == Type::Kind::Array) {
    layout =
        elements_layout(type, demand, demand.is_buffer ? facts_.layouts().array_stride(type.source).value_or(0) : 0);
  } else {
    layout = struct_layout(type, demand);
  }
  if (layout.size > unlimited) {
    layout.problem = why::large_layout;
    layout.size = unlimited;
  }
  known = arena_.make(layout);
  return *known;
}

const Layout& Layouts::fit(const Type& type, Demand demand, std::uint64_t room) {
  const Layout& roomy = find(type, demand);
  if (roomy.size <= room && !roomy.problem) return roomy;
  demand.most_align = std::min<std::uint8_t>(demand.most_align, 4);
  const Layout& tight = find(type, demand);
  return !tight.problem ? tight : roomy;
}

Layout Layouts::scalar_layout(const Type& type, Demand demand) const {
  const std::uint32_t size = type.scalar == Scalar::Half ? 2 : 4;
  Layout layout{.type = &type, .size = size, .align = size};
  if (demand.is_atomic && type.is_integer()) {
    layout.kind = Kind::Atomic;
    layout.holds_atomics = true;
  }
  if (!demand.is_buffer) return layout;
  if (size > demand.most_align) layout.problem = why::overlap;
  if (type.scalar == Scalar::Bool) layout.problem = why::boolean_in_buffer;
  if (type.scalar == Scalar::Half && !options_.has_f16()) {
    layout.problem = why::half_in_buffer;
  }
  return layout;
}

Layout Layouts::vector_layout(const Type& type, Demand demand) {
  const std::uint32_t step = find(*type.element, demand).size;
  Layout layout = elements_layout(type, demand, step);
  const std::uint32_t align = step * (type.count == 2 ? 2 : 4);
  if (layout.holds_atomics || align > demand.most_align) return layout;
  return {.type = &type, .size = layout.size, .align = align, .problem = layout.problem};
}

Layout Layouts::matrix_layout(const Type& type, Demand demand) {
  if (std::exchange(demand.is_row_major, false)) {
    const Layout& rows = find(types_.numeric(type.scalar, type.count, type.element->count), demand);
    Layout layout{.kind = Kind::Transposed, .type = &type, .size = rows.size, .element = &rows};
    take_in(layout, rows);
    return layout;
  }
  Layout layout = elements_layout(type, demand, demand.matrix_stride);
  // Unlike an array, a matrix may have columns 8 bytes apart in any uniform buffer.
  layout.suits_any_uniform |= layout.kind == Kind::Plain;
  return layout;
}

Layout Layouts::elements_layout(const Type& type, Demand demand, std::uint32_t stride) {
  if (!demand.is_buffer) stride = 0;
  demand.most_align = align_within(demand.most_align, stride);
  const Layout& element = fit(*type.element, demand, stride == 0 ? unlimited : stride);
  Layout layout{.kind = Kind::Elements, .type = &type, .element = &element};
  take_in(layout, element);
  const std::uint64_t natural_stride = round_up(element.size, element.align);
  if (demand.is_buffer && !layout.problem) {
    if (stride < natural_stride) layout.problem = stride == 0 ? why::no_stride : why::overlap;
    if (stride > unlimited || is_unsized(*type.element)) layout.problem = why::unfit_elements;
    if (stride > natural_stride) layout.padded_stride = stride;
  }
  layout.size = std::uint64_t{stride} * type.count;
  layout.suits_any_uniform &= stride % 16 == 0;
  if (element.kind == Kind::Plain && layout.padded_stride == 0 && type.kind != Type::Kind::Vector)
    layout.kind = Kind::Plain;
  return layout;
}

Layouts::Demand Layouts::demand_of_member(const Type& type, const Field& field, Demand outer) const {
  outer.is_atomic = outer.allows_atomics && usage_.is_atomic_member(type.source.id(), field.member);
  if (!outer.is_buffer) return outer;
  const MatrixLayout matrix = facts_.layouts().members(type.source)[field.member].matrix;
  outer.is_row_major = matrix.is_row_major;
  outer.matrix_stride = matrix.stride.value_or(0);
  outer.most_align = align_within(outer.most_align, field.offset);
  return outer;
}

void Layouts::place_fields(Layout& layout, std::span<Field> fields, Demand demand) {
  const Type& type = *layout.type;
  const std::span<const MemberLayout> decorated = facts_.layouts().members(type.source);
  if (std::ranges::any_of(decorated, [](const MemberLayout& member) { return !member.offset; })) {
    layout.problem = why::no_offset;
    return;
  }
  for (Field& field : fields) field.offset = decorated[field.member].offset.value_or(0);
  const std::span<const std::uint32_t> order = layout.order = facts_.layouts().by_offset(type.source);
  Field* previous = nullptr;
  for (std::size_t at = 0, next = 0; at < order.size(); at = next) {
    Field& field = fields[order[at]];
    const auto room_before = [&](std::size_t later) {
      return later == order.size() ? unlimited : fields[order[later]].offset - field.offset;
    };
    const Type& member = type.part(field.member);
    next = at + 1;
    field.layout = &fit(member, demand_of_member(type, field, demand), room_before(next));
    if (field.layout->size > room_before(next)) next += lodge_guests(type, fields, order.subspan(at), demand);
    const bool is_last = next == order.size();
    const std::uint64_t room = room_before(next);
    take_in(layout, *field.layout);
    if (!layout.problem && field.layout->size > room) layout.problem = why::overlap;
    if (is_unsized(member) && (!is_last || member.kind == Type::Kind::Struct)) layout.problem = member.problem;
    if (field.member != at) layout.kind = Kind::Struct;
    if (is_array_or_struct(*field.layout)) {
      layout.suits_any_uniform &= field.offset % 16 == 0 && room >= round_up(field.layout->size, 16);
    }
    if (previous) {
      const bool has_gap = round_up(layout.size, field.layout->align) != field.offset;
      previous->size = has_gap ? field.offset - previous->offset : 0;
    }
    previous = &field;
    layout.size = field.offset + field.layout->size;
  }
  layout.size = round_up(layout.size, layout.align);
  if (fields[order[0]].offset == 0) return;
  // A member of one word fills the space before the first.
  layout.kind = Kind::Struct;
  if (fields[order[0]].offset < 4 || layout.align < 4) layout.problem = why::overlap;
}

Layout Layouts::struct_layout(const Type& type, Demand demand) {
  if (type.count == 0)
    return {.type = &type, .size = 4, .align = 4, .problem = demand.most_align < 4 ? why::overlap : Reason()};
  Layout layout{.type = &type};
  const std::span<Field> fields = arena_.make_several<Field>(type.count);
  for (std::uint32_t member = 0; member < type.count; ++member) fields[member].member = member;
  if (demand.is_buffer) place_fields(layout, fields, demand);
  for (Field& field : fields) {
    if (!field.layout) field.layout = &find(type.part(field.member), demand_of_member(type, field, demand));
    take_in(layout, *field.layout);
    if (field.layout->kind != Kind::Plain) layout.kind = Kind::Struct;
  }
  layout.fields = fields;
  if (layout.kind == Kind::Plain && demand.is_buffer && !layout.problem) {
    for (const Field& field : fields) type.members[field.member].size = field.size;
  }
  return layout;
}

}  // namespace spirv::wgsl
