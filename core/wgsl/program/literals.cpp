#include "wgsl/program/literals.h"

#include <bit>
#include <charconv>
#include <cmath>

#include "module/float_layout.h"
#include "module/named_operands.h"
#include "wgsl/program/helpers.h"
#include "wgsl/syntax/decimal.h"

namespace spirv::wgsl {
namespace {

constexpr Helper from_bits{"from_bits", "(bits: u32) -> $T {\n  return $T(bitcast<f32>(bits));\n}"};

/// A single is not converted, so that a NaN keeps its bits.
float as_float(Scalar scalar, Word bits) {
  return scalar == Scalar::Half ? static_cast<float>(float_value(bits, half_layout)) : std::bit_cast<float>(bits);
}

Expression float_literal(Program& program, Scalar scalar, Word bits) {
  const float value = as_float(scalar, bits);
  if (std::isnormal(value) || std::bit_cast<Word>(value) == 0) return decimal_literal(program, scalar, value);
  if (!std::isfinite(value)) program.report.note(Note::NonFinite);
  const Type& type = program.types.numeric(scalar);
  char digits[8];
  const std::string_view hex(digits, std::to_chars(digits, std::end(digits), std::bit_cast<Word>(value), 16).ptr);
  return call_helper(program, from_bits, type, std::array{program.syntax.literal(program.syntax.text("0x{}u", {hex}))});
}

/// The text gives `OpUndef` the value zero.
Constant fixed_or_zero(const Program& program, Instruction definition) {
  const bool is_zero = definition.opcode() == Op::Undef || definition.opcode() == Op::ConstantNull;
  if (is_zero) return Constant::null(program.source_types[definition.type()]);
  const Id id = definition.result();
  return program.specialization.is_fixed(id) ? program.known.value(id) : program.known.plain_scalar(id);
}

}  // namespace

Word held_bits(const Constant& scalar) { return scalar.type().is_signed() ? scalar.signed_bits() : scalar.bits(); }

Expression decimal_literal(Program& program, Scalar scalar, float value) {
  // Naming the type is what makes the text enable 16-bit floats.
  const bool needs_suffix = program.types.name(program.types.numeric(scalar)) == "f16";
  return program.syntax.literal(program.syntax.keep(decimal(value) + (needs_suffix ? "h" : "")));
}

Expression scalar_literal(Program& program, Scalar scalar, Word bits) {
  Syntax& syntax = program.syntax;
  switch (scalar) {
    case Scalar::Bool: return syntax.literal(bits != 0 ? "true" : "false");
    case Scalar::Signed:
      return bits > INT32_MAX ? syntax.literal(syntax.text("-{}", {~bits + 1})) : syntax.number(bits);
    case Scalar::Float:
    case Scalar::Half: return float_literal(program, scalar, bits);
    default: return syntax.literal(syntax.text("{}u", {bits}));
  }
}

Expression construct(Program& program, const Type& type, Expressions parts) {
  const auto is_like_first = [&](Expression part) { return have_same_text(part, parts[0]); };
  const bool is_splat = type.kind == Type::Kind::Vector && parts.size() > 1 && parts.size() == type.count &&
                        std::ranges::all_of(parts.subspan(1), is_like_first);
  return program.syntax.call(program.types.name(type), is_splat ? parts.first(1) : parts);
}

double KnownBits::number(Scalar scalar, std::uint32_t component) const {
  const Word bits = components[component];
  if (scalar == Scalar::Signed) return static_cast<std::int32_t>(bits);
  if (scalar == Scalar::Float || scalar == Scalar::Half) return as_float(scalar, bits);
  return bits;
}

bool KnownBits::all_within(Scalar scalar, double least, double greatest) const {
  for (std::uint32_t at = 0; at < count; ++at) {
    if (!(number(scalar, at) >= least && number(scalar, at) <= greatest)) return false;
  }
  return true;
}

std::optional<KnownBits> known_bits(const Program& program, Id value) {
  const Instruction definition = program.module.definition(value);
  const Type& type = program.types[definition.type()];
  if (!type.is_numeric() || type.problem) return std::nullopt;
  const Op opcode = definition.opcode();
  const bool lists_components = opcode == Op::ConstantComposite || opcode == Op::CompositeConstruct;
  const std::span<const Id> listed = as<ops::CompositeConstruct>(definition).constituents();
  if (lists_components && listed.size() != type.count) return std::nullopt;
  KnownBits known{.count = type.count};
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const Constant component = lists_components ? fixed_or_zero(program, program.module.definition(listed[at]))
                                                : fixed_or_zero(program, definition).component(at);
    if (!component.is_scalar()) return std::nullopt;
    known.components[at] = held_bits(component);
  }
  return known;
}

Expression literal_of(Program& program, Scalar scalar, const KnownBits& bits) {
  std::array<Expression, 4> components{};
  for (std::uint32_t at = 0; at < bits.count; ++at)
    components[at] = scalar_literal(program, scalar, bits.components[at]);
  if (bits.count == 1) return components[0];
  return construct(program, program.types.numeric(scalar, bits.count), std::span(components).first(bits.count));
}

}  // namespace spirv::wgsl
