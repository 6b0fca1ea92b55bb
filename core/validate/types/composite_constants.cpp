#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

bool check_is_constant(Context& context, Instruction at, Id part) {
  const Op opcode = context.definition(part).opcode();
  if (opcode == Op::Undef || opcode == Op::PoisonKHR) return true;
  if (!context.expect_constant(at, part, "constituent")) return false;
  const bool is_plain = at.opcode() == Op::ConstantComposite || at.opcode() == Op::ConstantCompositeReplicateEXT;
  if (!is_plain || !context.constants().is_specializable(part)) return true;
  context.error(code::invalid_constant, at,
                "The constituent {} can be specialized, so {} has to be a specialization constant too.",
                {Ref{part}, at});
  return false;
}

/// Whether `part` is the tensor that is left when the outermost dimension of `whole` is taken away.
bool is_slice(const Context& context, Type part, Type whole, std::uint64_t rank) {
  const Constants& constants = context.constants();
  if (!part.is(TypeKind::Tensor) || part.element() != whole.element() || part.tensor().shape == 0 ||
      constants.fixed_integer(part.tensor().rank).value_or(rank - 1) != rank - 1) {
    return false;
  }
  const Constant inner = constants.fixed(part.tensor().shape);
  const Constant outer = constants.fixed(whole.tensor().shape);
  for (std::uint64_t axis = 0; axis < context.definition(part.tensor().shape).arguments().size(); ++axis) {
    if (inner.part(axis) && outer.part(axis + 1) && inner.part(axis).bits() != outer.part(axis + 1).bits())
      return false;
  }
  return true;
}

void check_part_type(Context& context, Instruction at, Type whole, std::size_t position, Id part) {
  if (!whole.is(TypeKind::Tensor)) {
    const Type wanted = whole.part(position);
    if (wanted && !context.expect_type(at, part, "constituent", wanted.id(), "the type of that part of the result")) {
      context.last().mark_argument(at.arguments().size() == 1 ? 0 : position);
    }
    return;
  }
  const std::optional<std::uint64_t> rank = context.constants().fixed_integer(whole.tensor().rank);
  const bool replicates =
      at.opcode() == Op::ConstantCompositeReplicateEXT || at.opcode() == Op::SpecConstantCompositeReplicateEXT;
  if (rank == 1 || replicates) {
    context.expect_type(at, part, "constituent", whole.element().id(), "the tensor's element type");
  } else if (rank) {
    context.expect_operand(is_slice(context, context.type_of(part), whole, *rank), at, part, "constituent",
                           "a tensor like the result without its outermost dimension");
  }
}

/// 0 where a specialization constant gives it.
std::uint64_t part_count(const Context& context, Type type) {
  if (type.is(TypeKind::CooperativeMatrix)) return 1;
  return type.is(TypeKind::Tensor) ? context.constants().fixed(type.tensor().shape).part(0).bits() : type.count();
}

bool expect_composite(Context& context, Instruction at, Type type) {
  const bool is_composite =
      type.is(TypeKind::Tensor) ? type.tensor().shape != 0 : type.is_composite() && !type.is(TypeKind::RuntimeArray);
  if (context.expect_result(is_composite, at, "a composite of a known size")) return true;
  // spirv-val lets a runtime array pass.
  context.last().as_warning(type.is(TypeKind::RuntimeArray));
  return false;
}

void check_composite(Context& context, Instruction at) {
  const Type type = context.result_type(at);
  if (!expect_composite(context, at, type)) return;
  const std::span<const Id> parts = at.arguments();
  const std::uint64_t count = part_count(context, type);
  const bool may_go_on = context.has(Capability::LongCompositesINTEL) && parts.size() < count;
  if (parts.size() != count && (count != 0 || type.is_struct()) && !may_go_on) {
    context.error(code::invalid_constant, at, "{} has {}, where {} needs {}.",
                  {at, counted(parts.size(), "constituent"), Described{type.id()}, count});
    return;
  }
  for (std::size_t position = 0; position < parts.size(); ++position) {
    if (check_is_constant(context, at, parts[position])) check_part_type(context, at, type, position, parts[position]);
  }
}

void check_replicated(Context& context, Instruction at) {
  const Type type = context.result_type(at);
  const Id part = at.argument(0);
  if (!expect_composite(context, at, type) || !check_is_constant(context, at, part)) return;
  check_part_type(context, at, type, context.first_member_unlike(type, context.type_of(part)), part);
}

}  // namespace

void add_composite_constant_rules(Rules& rules) {
  rules.on({Op::ConstantComposite, Op::SpecConstantComposite}, check_composite);
  rules.on({Op::ConstantCompositeReplicateEXT, Op::SpecConstantCompositeReplicateEXT}, check_replicated);
}

}  // namespace spirv::validate
