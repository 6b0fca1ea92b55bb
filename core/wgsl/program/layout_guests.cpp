// HLSL packs a member into the padding after the last element of an array or a matrix, which in WGSL is part of the
// array. Such a member becomes a guest: one more member of the struct that pads each element.

#include "wgsl/program/layout.h"

namespace spirv::wgsl {
namespace {

using Kind = Layout::Kind;

/// Counts the guests' offsets from `start`. False if one lies before it.
bool rebase(std::span<Guest> guests, std::uint64_t start) {
  if (guests[0].offset < start) return false;
  for (Guest& guest : guests) guest.offset -= start;
  return true;
}

}  // namespace

std::size_t Layouts::lodge_guests(const Type& type, std::span<Field> fields, std::span<const std::uint32_t> order,
                                  Demand demand) {
  Field& host = fields[order[0]];
  const std::uint64_t end = host.offset + host.layout->size;
  if (host.layout->problem) return 0;
  std::vector<Guest> guests;
  for (std::size_t at = 1; at < order.size() && fields[order[at]].offset < end; ++at) {
    Field& field = fields[order[at]];
    const std::uint64_t next = at + 1 < order.size() ? std::min<std::uint64_t>(fields[order[at + 1]].offset, end) : end;
    Demand own = demand_of_member(type, field, demand);
    own.most_align = align_within(own.most_align, host.offset);
    field.layout = &fit(type.part(field.member), own, next - field.offset);
    // What is not a number starts a register of its own.
    if (!field.layout->type->is_numeric() || field.layout->size > next - field.offset) return 0;
    guests.push_back({field.layout, arena_.text(guest_pattern, {types_.member_name(type, field.member)}),
                      field.offset - host.offset});
  }
  if (guests.empty()) return 0;
  // It was tried with the least alignment when it did not fit, which is of no use now.
  const Demand of_host = demand_of_member(type, host, demand);
  const Layout& aligned = find(type.part(host.member), of_host);
  const bool can_align = aligned.size == host.layout->size && !aligned.problem;
  const Layout* lodging = with_guests(can_align ? aligned : *host.layout, of_host, guests);
  if (!lodging) return 0;
  host.layout = lodging;
  for (const std::uint32_t member : order.subspan(1, guests.size())) fields[member].host = host.member;
  return guests.size();
}

const Layout* Layouts::with_guests(const Layout& host, Demand demand, std::vector<Guest> guests) {
  const Type& type = *host.type;
  const bool lies_inside = guests.back().offset + guests.back().layout->size <= host.size;
  if (type.is_numeric() || type.count == 0 || !lies_inside || !host.guests.empty()) return nullptr;
  Layout layout = host;
  layout.name = layout.loader = {};
  const Layout* inner = nullptr;
  if (host.kind == Kind::Transposed) {
    demand.is_row_major = false;
    inner = layout.element = with_guests(*host.element, demand, guests);
  } else if (type.kind == Type::Kind::Struct) {
    const std::span<Field> fields = arena_.copy(host.fields);
    Field& last = fields[host.order.back()];
    if (last.host != none || !rebase(guests, last.offset)) return nullptr;
    inner = last.layout = with_guests(*last.layout, demand_of_member(type, last, demand), guests);
    layout.kind = Kind::Struct;
    layout.fields = fields;
  } else {
    const std::uint32_t stride = host.size / type.count;
    if (!rebase(guests, host.size - stride)) return nullptr;
    demand.most_align = align_within(demand.most_align, stride);
    layout.kind = Kind::Elements;
    inner = layout.element = &fit(*type.element, demand, guests[0].offset);
    if (inner->size > guests[0].offset) {
      inner = layout.element = with_guests(*host.element, demand, guests);
    } else {
      layout.padded_stride = stride;
      layout.guests = arena_.copy<Guest>(guests);
      layout.suits_any_uniform &= stride % 16 == 0 && type.element->is_numeric();
      for (const Guest& guest : guests) take_in(layout, *guest.layout);
    }
  }
  if (!inner) return nullptr;
  take_in(layout, *inner);
  return layout.align <= demand.most_align && layout.size % layout.align == 0 ? arena_.make(layout) : nullptr;
}

}  // namespace spirv::wgsl
