#include "reflect/fields.h"

namespace spirv::reflect {
namespace {

/// Each copy of a member is shown with its names and its levels of array.
std::size_t room_for_member(const Annotations& annotations, Type whole, std::uint32_t member) {
  const Type inner = whole.part(member).without_arrays();
  const std::size_t letters = annotations.name(whole.id(), member).value_or("").size() +
                              annotations.name((inner.is_pointer() ? inner.pointee() : inner).id()).value_or("").size();
  return 1 + letters / 128 + (whole.part(member).depth() - inner.depth()) / 4;
}

}  // namespace

bool add_members(const Facts& facts, std::vector<Field>& fields, Allowance& room) {
  bool has_all = true;
  for (FieldIndex index = 0; index < fields.size(); ++index) {
    const Type whole = fields[index].type.without_arrays();
    has_all &= fields[index].type.depth() - whole.depth() <= deepest_nesting;
    if (whole.members().empty()) continue;
    for (std::uint32_t member = 0; member < whole.count() && !room.is_spent(); ++member)
      room.spend(room_for_member(facts.annotations(), whole, member));
    if (room.is_spent() || fields[index].depth == deepest_nesting) {
      has_all = false;
      continue;
    }
    fields[index].first_member = fields.size();
    fields[index].member_count = whole.count();
    for (std::uint32_t member = 0; member < whole.count(); ++member)
      fields.push_back({whole.part(member), whole.id(), member, index, fields[index].root, fields[index].depth + 1});
  }
  return has_all;
}

std::uint64_t element_count(const Constants& constants, Type type) {
  ByteCount count = 1;
  for (std::uint32_t level = 0; type.is_array(); type = type.element(), ++level) {
    if (level == deepest_nesting) return 0;
    count = times(count, constants.count(type));
  }
  return count.value_or(0);
}

const MemberLayout* layout_of(const Facts& facts, std::span<const Field> fields, const Field& field) {
  if (field.parent == none) return nullptr;
  return &facts.layouts().members(fields[field.parent].type.without_arrays())[field.member];
}

InstructionIndex decorated_by(const Annotations& annotations, const Field& field, Decoration kind) {
  for (const AppliedDecoration& decoration : annotations.decorations(field.owner, field.member)) {
    if (decoration.kind == kind) return decoration.instruction;
  }
  return none;
}

}  // namespace spirv::reflect
