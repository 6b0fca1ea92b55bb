#include "analysis/handle_steps.h"

#include <ranges>

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv {
namespace {

/// The indexes of an access chain, unless it first steps to a neighbour of what its base points to.
std::optional<std::span<const Id>> indexes_of_chain(const Constants& constants, Instruction chain) {
  if (chain.opcode() == Op::AccessChain || chain.opcode() == Op::InBoundsAccessChain) {
    return as<ops::AccessChain>(chain).indexes();
  }
  const auto offset = as<ops::PtrAccessChain>(chain);
  if (is_typed_access_chain(chain.opcode()) && constants.fixed_integer(offset.element()) == 0U) return offset.indexes();
  return std::nullopt;
}

std::uint64_t index_in(const Constants& constants, Id index) {
  return constants.fixed_integer(index).value_or(HandlePlace::any_index);
}

/// Whether an instruction gives its operand back with the parts where they were.
bool keeps_shape(const Types& types, Instruction user, Id operand) {
  const Type from = types.of_value(operand);
  const Type to = types[user.type()];
  return from == to || user.opcode() == Op::CopyLogical || (to.pointee() && from.pointee() == to.pointee());
}

std::optional<HandlePlace> place_after_chain(const Constants& constants, Instruction chain, HandlePlace place) {
  const auto indexes = indexes_of_chain(constants, chain);
  if (!indexes) return HandlePlace::lost_place();
  std::optional<HandlePlace> inner = place.in_pointee();
  for (const Id index : *indexes) {
    if (inner) inner = inner->in_part(index_in(constants, index));
  }
  return inner ? std::optional(inner->behind_pointer()) : std::nullopt;
}

}  // namespace

std::optional<HandlePlace> place_in_result(const Constants& constants, Instruction user, std::size_t position,
                                           HandlePlace place) {
  switch (user.opcode()) {
    case Op::CompositeConstruct:
    case Op::ConstantComposite:
    case Op::SpecConstantComposite:
      return constants.types()[user.type()].is_aggregate() ? place.in_composite(position) : place;
    case Op::CompositeInsert:
      if (position != 0 || constants.types()[user.type()].is_vector()) return place;
      for (const Word index : as<ops::CompositeInsert>(user).indexes() | std::views::reverse) {
        place = place.in_composite(index);
      }
      return place;
    case Op::CompositeExtract: {
      std::optional<HandlePlace> inner = place;
      for (const Word index : as<ops::CompositeExtract>(user).indexes()) {
        if (inner) inner = inner->in_part(index);
      }
      return inner;
    }
    case Op::ImageTexelPointer:
    case Op::UntypedImageTexelPointerEXT: return HandlePlace();
    default: break;
  }
  if (place.is_whole()) return place;
  if (is_typed_access_chain(user.opcode())) return place_after_chain(constants, user, place);
  return keeps_shape(constants.types(), user, user.argument(position)) ? place : HandlePlace::lost_place();
}

HandlePlace place_in_base(const Constants& constants, Instruction derived, Id base, HandlePlace place) {
  if (!is_typed_access_chain(derived.opcode())) {
    return keeps_shape(constants.types(), derived, base) ? place : HandlePlace::lost_place();
  }
  const auto indexes = indexes_of_chain(constants, derived);
  if (!indexes) return HandlePlace::lost_place();
  place = place.in_pointee();
  for (const Id index : *indexes | std::views::reverse) place = place.in_composite(index_in(constants, index));
  return place.behind_pointer();
}

}  // namespace spirv
