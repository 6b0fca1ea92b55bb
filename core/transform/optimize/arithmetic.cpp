#include "transform/optimize/arithmetic.h"

#include <algorithm>

#include "module/sections.h"
#include "semantics/evaluation.h"
#include "semantics/exactness.h"
#include "semantics/operation.h"

namespace spirv::optimize {
namespace {

namespace why {
constexpr ReasonCode constant_result{"replaced by a constant: its operands are constants"};
constexpr ReasonCode neutral_operand{"replaced by one operand, which the other leaves as it is"};
constexpr ReasonCode decisive_operand{"replaced by its constant operand, which decides the result alone"};
constexpr ReasonCode undoes{"replaced by the value that it gets back to"};
constexpr ReasonCode casts_once{"casts the original value, and not a cast of it"};
constexpr ReasonCode known_choice{"replaced by the value that it always picks"};
constexpr ReasonCode inexact{"kept: its operands are constants, but the result is not exact, so devices may differ"};
constexpr ReasonCode undefined{"kept: its operands are constants, but the result is undefined or not modelled"};
constexpr ReasonCode decorated{
    "kept: its operands are constants, but a decoration such as NoContraction forbids folding"};
}  // namespace why

constexpr std::uint32_t longest_vector = 16;

/// The constants with which an operation gives back an operand.
struct Identity {
  enum Value : std::uint8_t { Nothing, Zero, One, AllOnes };
  Op opcode;
  /// With this as its second operand, it gives the first.
  Value neutral;
  /// With this as an operand, it gives that.
  Value decisive;
  bool commutes;
};

// A float plus 0 is not here since -0 + 0 is +0, and a float times 0 since it may be a NaN.
constexpr Identity identities[] = {
    {Op::IAdd, Identity::Zero, Identity::Nothing, true},
    {Op::ISub, Identity::Zero},
    {Op::IMul, Identity::One, Identity::Zero, true},
    {Op::UDiv, Identity::One},
    {Op::SDiv, Identity::One},
    {Op::ShiftLeftLogical, Identity::Zero},
    {Op::ShiftRightLogical, Identity::Zero},
    {Op::ShiftRightArithmetic, Identity::Zero},
    {Op::BitwiseOr, Identity::Zero, Identity::AllOnes, true},
    {Op::BitwiseXor, Identity::Zero, Identity::Nothing, true},
    {Op::BitwiseAnd, Identity::AllOnes, Identity::Zero, true},
    {Op::LogicalOr, Identity::Zero, Identity::One, true},
    {Op::LogicalAnd, Identity::One, Identity::Zero, true},
    {Op::FSub, Identity::Zero},
    {Op::FMul, Identity::One, Identity::Nothing, true},
    {Op::FDiv, Identity::One},
    {Op::VectorTimesScalar, Identity::One},
};

bool has_value(const Constant& constant, Identity::Value value) {
  if (!constant.is_scalar() || value == Identity::Nothing) return false;
  if (value == Identity::Zero) return constant.bits() == 0;
  return value == Identity::One ? constant.number() == 1 : constant.signed_bits() == -1;
}

bool is_own_inverse(Op opcode) {
  return opcode == Op::Not || opcode == Op::LogicalNot || opcode == Op::SNegate || opcode == Op::FNegate;
}

bool is_numeric(Type type) { return type.component().is_scalar(); }

Operator operator_of(const AppliedOperation& operation, Op opcode) {
  Operator what = opcode == Op::VectorTimesScalar ? Op::FMul : opcode;
  if (operation.set()) {
    what.set = *operation.set();
    what.number = operation.number();
  }
  return what;
}

}  // namespace

Arithmetic::Arithmetic(Draft& draft)
    : draft_(draft),
      constants_(draft.facts().constants()),
      has_int8_(declares_capability(draft.module(), Capability::Int8)),
      has_int16_(declares_capability(draft.module(), Capability::Int16)),
      has_float16_(declares_capability(draft.module(), Capability::Float16)),
      flushes_denormals_(declares_capability(draft.module(), Capability::DenormFlushToZero)) {}

bool Arithmetic::is_fixed(Id id) const {
  const Op opcode = draft_.definition(id).opcode();
  return opcode >= Op::ConstantTrue && opcode <= Op::ConstantNull && opcode != Op::ConstantSampler &&
         draft_.is_global(id);
}

bool Arithmetic::can_declare(Type type) const {
  return type.is_complete() && (has_int8_ || !type.contains(Trait::Int8)) &&
         (has_int16_ || !type.contains(Trait::Int16)) && (has_float16_ || !type.contains(Trait::Float16)) &&
         !type.contains(Trait::Opaque) && !type.contains(TypeKind::Pointer) &&
         !type.contains(TypeKind::CooperativeMatrix);
}

Constant Arithmetic::component(Id id, std::uint32_t index) const {
  if (!is_fixed(id)) return {};
  const Instruction constant = draft_.definition(id);
  if (constant.opcode() != Op::ConstantComposite) return constants_.scalar(constant).component(index);
  const Id part = constant.argument(index);
  return is_fixed(part) ? constants_.scalar(draft_.definition(part)) : Constant();
}

Constant Arithmetic::uniform(Id id) const {
  const Constant first = component(id, 0);
  if (!first.is_scalar()) return {};
  const std::uint32_t count = draft_.type_of(id).component_count();
  if (count == 0 || count > longest_vector) return {};
  for (std::uint32_t index = 1; index < count; ++index) {
    const Constant other = component(id, index);
    if (!other.is_scalar() || other.bits() != first.bits()) return {};
  }
  return first;
}

Id Arithmetic::declare(Type type, std::span<const Constant> components) {
  const Type scalar = type.component();
  std::array<Id, longest_vector> ids;
  for (std::size_t at = 0; at < components.size(); ++at) {
    // A narrow signed number fills its word with its sign.
    const std::uint64_t bits = scalar.is_signed() ? components[at].signed_bits() : components[at].bits();
    const std::array words{static_cast<Word>(bits), static_cast<Word>(bits >> 32)};
    ids[at] = scalar.is_bool() ? draft_.global(bits != 0 ? Op::ConstantTrue : Op::ConstantFalse, scalar.id())
                               : draft_.global(Op::Constant, scalar.id(),
                                               std::span<const Word>(words).first(scalar.width() > 32 ? 2 : 1));
  }
  if (!type.is_vector()) return ids[0];
  return draft_.global(Op::ConstantComposite, type.id(), std::span<const Id>(ids).first(components.size()));
}

Folded Arithmetic::evaluate_all(Instruction instruction, Type result) {
  const Words operands = instruction.arguments().subspan(instruction.opcode() == Op::ExtInst ? 2 : 0);
  const AppliedOperation operation(draft_.module(), instruction);
  ScalarComputation computation{operator_of(operation, instruction.opcode())};
  if (operands.empty() || operands.size() > computation.operands.size() || operation.row().effect != Effect::Pure)
    return {};
  const auto is_id = [](const Operand& operand) { return operand.is_id(); };
  if (!std::ranges::all_of(operation.operands(), is_id)) return {};
  if (!std::ranges::all_of(operands, [&](Id id) { return is_fixed(id); })) return {};
  if (draft_.node(instruction.index()).is_pinned) return {&why::decorated};
  const std::optional<ScalarFormat> format = scalar_format(result);
  if (!format || !can_declare(result)) return {};
  computation.result = *format;
  std::array<Constant, longest_vector> components;
  for (std::uint32_t index = 0; index < result.count(); ++index) {
    for (std::size_t at = 0; at < operands.size(); ++at) {
      const Type type = draft_.type_of(operands[at]);
      const Constant operand = component(operands[at], index);
      const std::optional<ScalarFormat> own = scalar_format(operand.type());
      if (!operand.is_scalar() || !own || (!type.is_scalar() && type.component_count() != result.count())) return {};
      computation.operands[at] = {operand.bits(), *own};
    }
    const ScalarBits bits = compute(computation);
    if (!bits) return {&why::undefined};
    if (!is_exact(computation, *bits)) return {&why::inexact};
    components[index] = Constant::scalar(result.component(), *bits);
  }
  return {&why::constant_result, declare(result, std::span(components).first(result.count()))};
}

Folded Arithmetic::reinterpret(Instruction bitcast, Type result) {
  const Id operand = bitcast.argument(0);
  const Type from = draft_.type_of(operand);
  if (!is_numeric(from) || from.count() > longest_vector) return {};
  if (from == result) return {&why::undoes, operand};
  if (is_fixed(operand) && can_declare(result)) {
    std::array<Constant, longest_vector> components;
    for (std::uint32_t index = 0; index < from.count(); ++index) components[index] = component(operand, index);
    const Constant whole =
        from.is_vector() ? Constant::composite(from, std::span(components).first(from.count())) : components[0];
    ConstantPool pool;
    const Constant cast = evaluate({Op::Bitcast, result, {&whole, 1}}, pool);
    for (std::uint32_t index = 0; index < result.count(); ++index) {
      components[index] = cast.component(index);
      if (!components[index].is_scalar()) return {};
    }
    return {&why::constant_result, declare(result, std::span(components).first(result.count()))};
  }
  const Instruction inner = draft_.see_through(operand);
  if (inner.opcode() != Op::Bitcast || !is_numeric(draft_.type_of(inner.argument(0)))) return {};
  if (draft_.type_of(inner.argument(0)) == result) return {&why::undoes, inner.argument(0)};
  return {&why::casts_once, 0, draft_.rewrite(bitcast.index(), Op::Bitcast, result.id(), {inner.argument(0)})};
}

Folded Arithmetic::find_identity(Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (flushes_denormals_ && draft_.types()[instruction.type()].scalar().is_float()) return {};
  const auto giving = [&](const ReasonCode& reason, Id value) {
    return draft_.definition(value).type() == instruction.type() ? Folded{&reason, value} : Folded();
  };
  if (is_own_inverse(opcode)) {
    const Instruction inner = draft_.see_through(instruction.argument(0));
    return inner.opcode() == opcode ? giving(why::undoes, inner.argument(0)) : Folded();
  }
  const Identity* identity = std::ranges::find(identities, opcode, &Identity::opcode);
  if (identity == std::end(identities)) return {};
  for (std::size_t side = identity->commutes ? 0 : 1; side < 2; ++side) {
    const Constant constant = uniform(instruction.argument(side));
    if (has_value(constant, identity->neutral)) return giving(why::neutral_operand, instruction.argument(1 - side));
    if (has_value(constant, identity->decisive)) return giving(why::decisive_operand, instruction.argument(side));
  }
  return {};
}

Folded Arithmetic::fold(Instruction instruction) {
  const Op opcode = instruction.opcode();
  const bool is_pinned = draft_.node(instruction.index()).is_pinned;
  if (opcode == Op::Select) {
    const Constant condition = uniform(instruction.argument(0));
    if (is_pinned || (!condition && instruction.argument(1) != instruction.argument(2))) return {};
    return {&why::known_choice, instruction.argument(condition.is_true() ? 1 : 2)};
  }
  const Type result = draft_.types()[instruction.type()];
  if (!is_numeric(result) || result.count() == 0 || result.count() > longest_vector) return {};
  if (opcode == Op::Bitcast) return is_pinned ? Folded() : reinterpret(instruction, result);
  const Folded evaluated = evaluate_all(instruction, result);
  if (evaluated.value != 0 || is_pinned) return evaluated;
  const Folded identity = find_identity(instruction);
  return identity.value != 0 ? identity : evaluated;
}

}  // namespace spirv::optimize
