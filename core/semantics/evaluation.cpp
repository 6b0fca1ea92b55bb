// The operations that take composites apart and put them together. scalar_evaluation.cpp has the arithmetic.
#include "semantics/evaluation.h"

namespace spirv {
namespace {

/// A composite of `type.count()` parts, each from `make(index)`.
template <typename Make>
Constant build(Type type, ConstantPool& pool, Make make) {
  if (type.count() == 0 || !pool.grant(type.count())) return {};
  std::vector<Constant> parts(type.count());
  for (std::uint32_t index = 0; index < parts.size(); ++index) parts[index] = make(index);
  return Constant::composite(type, pool.keep(std::move(parts)));
}

Constant extract(Constant composite, std::span<const Word> indexes) {
  for (const Word index : indexes) composite = composite.part(index);
  return composite;
}

Constant insert(const Computation& computation, ConstantPool& pool) {
  // The levels go by the types, since what is inserted into an unknown composite can still be extracted.
  std::vector<std::pair<Type, Constant>> levels{{computation.result, computation.operand(1)}};
  for (const Word index : computation.literals) {
    const auto [type, whole] = levels.back();
    if (index >= type.count()) return {};
    levels.emplace_back(type.part(index), whole.part(index));
  }
  Constant value = computation.operand(0);
  if (value && value.type() != levels.back().first) return {};
  for (std::size_t level = computation.literals.size(); level-- > 0;) {
    value = build(levels[level].first, pool, [&](std::uint32_t index) {
      return index == computation.literals[level] ? value : levels[level].second.part(index);
    });
  }
  return value;
}

Constant shuffle(const Computation& computation, ConstantPool& pool) {
  const Constant first = computation.operand(0);
  if (!first || computation.literals.size() != computation.result.count()) return {};
  const std::uint32_t first_count = first.type().count();
  return build(computation.result, pool, [&](std::uint32_t index) {
    const Word pick = computation.literals[index];
    return pick < first_count ? first.part(pick) : computation.operand(1).part(pick - first_count);
  });
}

Constant select(const Computation& computation, ConstantPool& pool) {
  const auto chosen_by = [&](const Constant& condition) {
    return condition.type().is_bool() ? computation.operand(condition.is_true() ? 1 : 2) : Constant();
  };
  const Constant condition = computation.operand(0);
  if (!condition.type().is_vector()) return chosen_by(condition);
  return build(computation.result, pool,
               [&](std::uint32_t index) { return chosen_by(condition.part(index)).part(index); });
}

/// The bits of all components in a row, the first lowest, are cut up anew.
Constant bitcast(const Computation& computation, ConstantPool& pool) {
  const Constant from = computation.operand(0);
  const std::uint64_t from_width = from.type().width();
  const std::uint64_t to_width = computation.result.width();
  const std::uint64_t total = from_width * from.type().component_count();
  if (total == 0 || to_width > 64 || total != to_width * computation.result.component_count()) return {};
  const auto component = [&](std::uint32_t index) {
    std::uint64_t bits = 0;
    for (std::uint64_t bit = 0; bit < to_width; ++bit) {
      const std::uint64_t place = index * to_width + bit;
      const Constant source = from.component(place / from_width);
      if (!source.is_scalar() || from_width > 64) return Constant();
      bits |= (source.bits() >> place % from_width & 1) << bit;
    }
    return Constant::scalar(computation.result.component(), bits);
  };
  return computation.result.is_vector() ? build(computation.result, pool, component) : component(0);
}

Constant evaluate_any(const Computation& computation, ConstantPool& pool) {
  const Constant left = computation.operand(0);
  const Constant right = computation.operand(1);
  switch (computation.opcode) {
    case Op::CopyObject: return left;
    case Op::CompositeExtract: return extract(left, computation.literals);
    case Op::CompositeInsert: return insert(computation, pool);
    case Op::VectorShuffle: return shuffle(computation, pool);
    case Op::Select: return select(computation, pool);
    case Op::Bitcast: return bitcast(computation, pool);
    default: break;
  }
  if (!computation.result.is_vector()) return evaluate_scalar(computation.opcode, computation.result, left, right);
  return build(computation.result, pool, [&](std::uint32_t index) {
    return evaluate_scalar(computation.opcode, computation.result.element(), left.part(index), right.part(index));
  });
}

}  // namespace

Constant evaluate(const Computation& computation, ConstantPool& pool) {
  const Constant result = evaluate_any(computation, pool);
  return result.type() == computation.result ? result : Constant();
}

}  // namespace spirv
