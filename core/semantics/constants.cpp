#include "semantics/constants.h"

#include <algorithm>

#include "module/float_layout.h"
#include "semantics/evaluation.h"

namespace spirv {
namespace {

bool is_settable(Op opcode) { return opcode >= Op::SpecConstantTrue && opcode <= Op::SpecConstant; }

bool is_composite(Op opcode) {
  return opcode == Op::ConstantComposite || opcode == Op::SpecConstantComposite ||
         opcode == Op::ConstantCompositeReplicateEXT || opcode == Op::SpecConstantCompositeReplicateEXT;
}

/// An integer that is too large for its type keeps its low bits, as it would in the host's data.
Constant from_number(Type type, double number) {
  if (type.is_bool()) return Constant::scalar(type, number != 0);
  if (type.is_float()) {
    const FloatLayout* layout = float_layout(type.format());
    return layout ? Constant::scalar(type, nearest_float(number, *layout)) : Constant();
  }
  if (!(number >= -0x1p63 && number < 0x1p64)) return {};
  return Constant::scalar(type, number < 0 ? static_cast<std::int64_t>(number) : static_cast<std::uint64_t>(number));
}

}  // namespace

Constants::Constants(const Types& types, const Annotations& annotations,
                     std::span<const SpecializedValue> specialization)
    : types_(types) {
  const Module& module = types.module();
  for (const InstructionIndex index : module.globals()) {
    if (!is_settable(module.opcode(index))) continue;
    const std::optional<Word> spec_id = annotations.find(module[index].result(), Decoration::SpecId);
    const auto given = std::ranges::find(specialization, spec_id, &SpecializedValue::spec_id);
    if (given != specialization.end())
      specialized_.emplace_back(index, from_number(types[module[index].type()], given->number));
  }
}

bool Constants::is_specializable(Id id) const {
  const Op opcode = types_.module().definition(id).opcode();
  if (opcode <= Op::SpecConstantOp) return opcode >= Op::SpecConstantTrue;
  return opcode_name(opcode).starts_with("OpSpecConstant");
}

Constant Constants::scalar(Instruction constant) const {
  const Type type = types_[constant.type()];
  switch (constant.opcode()) {
    case Op::ConstantTrue:
    case Op::SpecConstantTrue: return type.is_bool() ? Constant::scalar(type, 1) : Constant();
    case Op::ConstantFalse:
    case Op::SpecConstantFalse: return type.is_bool() ? Constant::scalar(type, 0) : Constant();
    case Op::ConstantNull: return Constant::null(type);
    case Op::Constant:
    case Op::SpecConstant:
      if (!type.is_number() || constant.arguments().empty()) return {};
      if (type.width() > 64) return Constant::wide(type, constant.arguments());
      return Constant::scalar(type, std::uint64_t{constant.argument(1)} << 32 | constant.argument(0));
    default: return {};
  }
}

Constant Constants::plain_scalar(Id id) const {
  const Instruction constant = types_.module().definition(id);
  const Constant found = is_settable(constant.opcode()) ? Constant() : scalar(constant);
  return found.is_scalar() ? found : Constant();
}

Constant Constants::value(Id id) const {
  const Instruction constant = types_.module().definition(id);
  if (is_composite(constant.opcode()) || constant.opcode() == Op::SpecConstantOp) {
    if (computed_.empty()) compute_all();
    return constant.index() < computed_.size() ? computed_[constant.index()] : Constant();
  }
  const auto given =
      std::ranges::lower_bound(specialized_, constant.index(), {}, &std::pair<InstructionIndex, Constant>::first);
  return given != specialized_.end() && given->first == constant.index() ? given->second : scalar(constant);
}

std::optional<std::uint64_t> Constants::fixed_index(Id id) const {
  const Constant index = plain_scalar(id);
  return index.signed_bits() < 0 ? std::nullopt : integer_of(index);
}

std::optional<std::uint64_t> Constants::count(Type type) const {
  if (type.length_id() != 0) {
    const Constant length = value(type.length_id());
    return length.number() < 0 ? std::nullopt : integer_of(length);
  }
  return type.is_struct() || type.count() != 0 ? std::optional<std::uint64_t>(type.count()) : std::nullopt;
}

// In module order, so an operand that is computed later, as one in a cycle must be, is still unknown when it is read.
void Constants::compute_all() const {
  const Module& module = types_.module();
  computed_.resize(module.globals().empty() ? 1 : module.globals().back() + 1);
  for (const InstructionIndex index : module.globals()) {
    if (is_composite(module.opcode(index))) computed_[index] = composite(module[index]);
    if (module.opcode(index) == Op::SpecConstantOp) computed_[index] = operation(module[index]);
  }
}

Constant Constants::composite(Instruction constant) const {
  const Module& module = types_.module();
  const auto is_continued_at = [&](InstructionIndex index) {
    return index < module.size() && (module.opcode(index) == Op::ConstantCompositeContinuedINTEL ||
                                     module.opcode(index) == Op::SpecConstantCompositeContinuedINTEL);
  };
  std::vector<Constant> parts;
  parts.reserve(constant.arguments().size());
  InstructionIndex index = constant.index();
  do {
    for (const Id part : module[index].arguments()) parts.push_back(value(part));
  } while (is_continued_at(++index));
  const Type type = types_[constant.type()];
  const bool lists_parts = constant.opcode() <= Op::SpecConstantComposite && !type.is(TypeKind::CooperativeMatrix);
  if (lists_parts) return Constant::composite(type, pool_.keep(std::move(parts)));
  return parts.empty() ? Constant() : Constant::replicated(type, pool_.keep(std::move(parts)).front());
}

Constant Constants::operation(Instruction constant) const {
  if (constant.flaw() != Flaw::None) return {};
  std::vector<Constant> operands;
  std::vector<Word> literals;
  for (const Operand& operand : constant.operands()) {
    if (operand.category == OperandCategory::Id) operands.push_back(value(constant.word(operand)));
    if (operand.category == OperandCategory::Integer) literals.push_back(constant.word(operand));
  }
  return evaluate({static_cast<Op>(constant.argument(0)), types_[constant.type()], operands, literals}, pool_);
}

}  // namespace spirv
