#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

// The rules for the types whose shape is given by constants: cooperative matrices, tensors, and their layouts and
// views.

namespace spirv::validate {
namespace {

/// A matrix that is spread over a workgroup needs the workgroup's size to be known first. What holds for the first such
/// matrix holds for all.
void check_workgroup_is_sized(Context& context) {
  const auto first = std::ranges::find_if(context.types().all(), [&](Type type) {
    return context.constants().fixed_integer(type.cooperative_matrix().scope) == std::to_underlying(Scope::Workgroup);
  });
  if (first == context.types().all().end() || context.is_faulted((*first).declaration())) return;
  const Instruction at = (*first).declaration();
  for (const EntryPoint& entry : context.entry_points()) {
    const Instruction by_id = context.mode(entry, ExecutionMode::LocalSizeId);
    if (!by_id && !context.mode(entry, ExecutionMode::LocalSize)) {
      context.error(code::missing_execution_mode, at, "{} has Workgroup scope, so {} needs LocalSize or LocalSizeId.",
                    {at, Quoted{entry.name}});
      return;
    }
    for (std::size_t axis = 0; by_id && axis < 3; ++axis) {
      const Instruction size = context.definition(by_id.argument(2 + axis));
      if (!size || size.index() < at.index()) continue;
      context.error(code::invalid_type, at,
                    "{} has Workgroup scope, and comes before the workgroup size {}. Move that ahead.", {at, size});
      return;
    }
  }
}

void check_cooperative_matrix(Context& context, Instruction at) {
  const Type component = expect_part(context, at, at.argument(0), "component");
  if (component && !component.is_number()) {
    context
        .error(code::invalid_type, at, "The component type of {} is {}, where it has to be a number.",
               {at, Described{component.id()}})
        .mark_argument(0);
    context.distrust(at);
  }
  if (component.contains(Trait::BFloat16))
    context.require(Capability::BFloat16CooperativeMatrixKHR, at, "A cooperative matrix of bfloat16");
  if (component.contains(Trait::Float8) && !is_microscaling(component))
    context.require(Capability::Float8CooperativeMatrixEXT, at, "A cooperative matrix of 8-bit floats");
  static constexpr const char* roles[] = {"scope", "number of rows", "number of columns", "use"};
  for (std::size_t position = 1; position < at.arguments().size(); ++position) {
    expect_integer_constant(context, at, at.argument(position), roles[position - 1]);
  }
  const std::optional<std::uint64_t> value = context.constants().fixed_integer(at.argument(1));
  if (!value) return;
  const auto scope = static_cast<Scope>(*value);
  if (scope != Scope::Workgroup && scope != Scope::Subgroup) {
    context
        .error(code::invalid_type, at, "{} has {} scope, where a matrix is spread over a Workgroup or a Subgroup.",
               {at, scope})
        .mark_argument(1)
        .standalone("Scope", 12243);
  }
}

void check_tensor(Context& context, Instruction at) {
  const Type element = expect_part(context, at, at.argument(0), "element");
  if (element && !element.is_scalar()) {
    context
        .error(code::invalid_type, at, "The element type of {} is {}, where it has to be a scalar.",
               {at, Described{element.id()}})
        .mark_argument(0);
  }
  const Id rank = at.argument(1);
  const Id shape = at.argument(2);
  if (rank == 0 || !expect_integer_constant(context, at, rank, "rank") || !expect_positive(context, at, rank, "rank"))
    return;
  if (shape == 0 || !context.expect_constant(at, shape, "shape")) return;
  const Type type = context.type_of(shape);
  const std::optional<std::uint64_t> count = context.constants().fixed_integer(rank);
  const bool fits =
      type.is(TypeKind::Array) && type.element().is_int() && (!count || type.count() == 0 || type.count() == *count);
  if (!context.expect_operand(fits, at, shape, "shape", "an array with one integer for each dimension"))
    return context.distrust(at);
  const Op origin = context.definition(shape).opcode();
  if (origin != Op::ConstantComposite && origin != Op::SpecConstantComposite) return;
  for (const Id size : context.definition(shape).arguments()) {
    if (!expect_positive(context, at, size, "size")) return;
  }
}

/// Gives the number of dimensions, if it is known and in range.
std::optional<std::uint64_t> check_dimensions(Context& context, Instruction at) {
  const Id id = at.argument(0);
  const Type type = context.type_of(id);
  if (!context.expect_operand(type.is_int() && type.width() == 32, at, id, "dimension count", "a 32-bit integer"))
    return {};
  const std::optional<std::uint64_t> count = context.constants().fixed_integer(id);
  if (!count || (*count >= 1 && *count <= 5)) return count;
  context.error(code::invalid_type, at, "{} has {} dimensions, where 1 to 5 are allowed.", {at, *count}).mark(id);
  context.distrust(at);
  return {};
}

void check_tensor_layout(Context& context, Instruction at) {
  check_dimensions(context, at);
  const Id mode = at.argument(1);
  const Type type = context.type_of(mode);
  if (!context.expect_operand(type.is_int() && type.width() == 32, at, mode, "clamp mode", "a 32-bit integer")) return;
  if (find_enumerant(OperandKind::TensorClampMode, context.constants().fixed_integer(mode).value_or(0))) return;
  context.error(code::invalid_type, at, "The value of {} is no TensorClampMode.", {Ref{mode}});
}

void check_tensor_view(Context& context, Instruction at) {
  const std::optional<std::uint64_t> count = check_dimensions(context, at);
  context.expect_operand(context.type_of(at.argument(1)).is_bool(), at, at.argument(1), "flag", "a Boolean");
  const std::span<const Id> order = at.arguments().subspan(2);
  std::uint32_t seen = 0;
  bool is_permutation = !count || order.size() == *count;
  for (const Id id : order) {
    const Type type = context.type_of(id);
    if (!context.expect_operand(type.is_int() && type.width() == 32, at, id, "dimension", "a 32-bit integer")) return;
    const std::optional<std::uint64_t> dimension = context.constants().fixed_integer(id);
    if (!dimension) continue;
    is_permutation &= *dimension < order.size() && *dimension < 32 && !(seen >> *dimension & 1);
    seen |= 1U << (*dimension & 31);
  }
  if (!is_permutation) context.error(code::invalid_type, at, "{} does not list each of its dimensions once.", {at});
}

}  // namespace

void add_shaped_type_rules(Rules& rules) {
  rules.on({Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixNV}, check_cooperative_matrix);
  rules.on(Op::TypeTensorARM, check_tensor);
  rules.on(Op::TypeTensorLayoutNV, check_tensor_layout);
  rules.on(Op::TypeTensorViewNV, check_tensor_view);
  rules.on_module(check_workgroup_is_sized);
}

}  // namespace spirv::validate
