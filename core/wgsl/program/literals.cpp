#include "wgsl/program/literals.h"

#include <bit>
#include <charconv>
#include <cmath>

#include "wgsl/program/helpers.h"
#include "wgsl/syntax/decimal.h"

namespace spirv::wgsl {
namespace {

constexpr Helper from_bits{"from_bits", "(bits: u32) -> $T {\n  return $T(bitcast<f32>(bits));\n}"};

float half_value(Word bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const Word fraction = bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? fraction : fraction + 1024), std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits & 0x8000 ? -size : size;
}

float float_value(Scalar scalar, Word bits) {
  return scalar == Scalar::Half ? half_value(bits) : std::bit_cast<float>(bits);
}

Expression float_literal(Program& program, Scalar scalar, Word bits) {
  const float value = float_value(scalar, bits);
  // Naming the type is what makes the text enable 16-bit floats.
  const Type& type = program.types.numeric(scalar);
  const bool needs_suffix = program.types.name(type) == "f16";
  if (std::isfinite(value))
    return program.syntax.literal(program.syntax.keep(decimal(value) + (needs_suffix ? "h" : "")));
  program.report.note(Note::NonFinite);
  char digits[8];
  const std::string_view hex(digits, std::to_chars(digits, std::end(digits), std::bit_cast<Word>(value), 16).ptr);
  return call_helper(program, from_bits, type, std::array{program.syntax.literal(program.syntax.text("0x{}u", {hex}))});
}

std::optional<Word> scalar_bits(Instruction constant) {
  switch (constant.opcode()) {
    case Op::Constant: return constant.argument(0);
    case Op::ConstantTrue: return 1;
    case Op::ConstantFalse:
    case Op::ConstantNull:
    case Op::Undef: return 0;
    default: return std::nullopt;
  }
}

}  // namespace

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
  if (scalar == Scalar::Float || scalar == Scalar::Half) return float_value(scalar, bits);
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
  if (!type.is_numeric() || !type.problem.empty()) return std::nullopt;
  const Op opcode = definition.opcode();
  const bool lists_components = opcode == Op::ConstantComposite || opcode == Op::CompositeConstruct;
  if (lists_components && definition.arguments().size() != type.count) return std::nullopt;
  KnownBits known{.count = type.count};
  for (std::uint32_t at = 0; at < type.count; ++at) {
    const std::optional<Word> bits =
        scalar_bits(lists_components ? program.module.definition(definition.argument(at)) : definition);
    if (!bits) return std::nullopt;
    known.components[at] = *bits;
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
