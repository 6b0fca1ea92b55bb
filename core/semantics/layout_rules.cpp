#include "semantics/layout_rules.h"

#include <algorithm>

namespace spirv {
namespace {

ByteCount rounded_up(ByteCount size, Word alignment) {
  return size ? ByteCount(round_up(*size, alignment)) : std::nullopt;
}

ByteCount component_size(Type type) { return type.is_bool() ? 4 : scalar_size(type); }

}  // namespace

std::string_view rule_name(LayoutRule rule) {
  return rule == LayoutRule::Std140 ? "std140" : rule == LayoutRule::Std430 ? "std430" : "scalar";
}

RuleLayouts::RuleLayouts(const Constants& constants, const Layouts& decorated, LayoutRule rule)
    : constants_(constants), rule_(rule) {
  for (const Type type : constants.types().all()) {
    first_members_.push_back(offsets_.size());
    const Measured column_major = type.is_struct() ? measure_struct(type, decorated) : measure(type, false);
    const Measured row_major = type.is_struct() ? column_major : measure(type, true);
    measured_.insert(measured_.end(), {column_major, row_major});
  }
}

const RuleLayouts::Measured& RuleLayouts::measured(Type type, bool is_row_major) const {
  static constexpr Measured unknown{1, {}, {}};
  return type ? measured_[2 * type.index() + is_row_major] : unknown;
}

RuleLayouts::Measured RuleLayouts::measure_vector(Type component, ByteCount count) const {
  const ByteCount size = component_size(component);
  const Word factor = rule_ == LayoutRule::Scalar || count <= 1U ? 1 : count == 2U ? 2 : 4;
  return {static_cast<Word>(size.value_or(1)) * factor, times(size, count), {}};
}

RuleLayouts::Measured RuleLayouts::measure_sequence(const Measured& element, ByteCount count) const {
  const Word alignment = rule_ == LayoutRule::Std140 ? round_up(element.alignment, 16) : element.alignment;
  const ByteCount stride = rounded_up(element.size, alignment);
  return {alignment, times(stride, count), stride};
}

RuleLayouts::Measured RuleLayouts::measure(Type type, bool is_row_major) const {
  if (type.is_array())
    return measure_sequence(measured(type.element(), is_row_major),
                            type.is(TypeKind::Array) ? constants_.count(type) : 0);
  if (type.is_matrix()) {
    return measure_sequence(measure_vector(type.scalar(), is_row_major ? type.columns() : type.rows()),
                            is_row_major ? type.rows() : type.columns());
  }
  return measure_vector(type.component(), type.is_vector() ? constants_.count(type) : 1);
}

RuleLayouts::Measured RuleLayouts::measure_struct(Type type, const Layouts& decorated) {
  Measured whole{1, 0, {}};
  for (const MemberLayout& member : decorated.members(type)) {
    const Measured& part = measured(member.type, member.matrix.is_row_major);
    offsets_.push_back(rounded_up(whole.size, part.alignment));
    whole.size = plus(offsets_.back(), part.size);
    whole.alignment = std::max(whole.alignment, part.alignment);
  }
  if (rule_ == LayoutRule::Std140) whole.alignment = round_up(whole.alignment, 16);
  if (rule_ != LayoutRule::Scalar) whole.size = rounded_up(whole.size, whole.alignment);
  return whole;
}

Word RuleLayouts::alignment(Type type, bool is_row_major) const { return measured(type, is_row_major).alignment; }
ByteCount RuleLayouts::size(Type type, bool is_row_major) const { return measured(type, is_row_major).size; }
ByteCount RuleLayouts::stride(Type type, bool is_row_major) const { return measured(type, is_row_major).stride; }

ByteCount RuleLayouts::offset(Type type, std::uint32_t member) const {
  return member < type.members().size() ? offsets_[first_members_[type.index()] + member] : std::nullopt;
}

}  // namespace spirv
