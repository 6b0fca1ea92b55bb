#include "wgsl/operations/numeric.h"

namespace spirv::wgsl {
namespace {

using enum Scalar;

/// WGSL may round either way when it narrows a float. This gives the 16-bit value first, so that narrowing is exact.
/// `unit` is the distance between 16-bit floats of that size, and `steps` is the value in units.
constexpr Helper round_to_half{"round_to_half", R"((a: $T) -> $T {
  let exponent = max(bitcast<$U>(a) & $U(0x7f800000), $U(0x38800000));
  let unit = bitcast<$T>(exponent - $U(0x05000000));
  let steps = a * bitcast<$T>($U(0x84000000) - exponent);
  let most = $T(65504);
  return select($X, a, exponent == $U(0x7f800000));
})"};
/// By `FPRoundingMode`.
constexpr std::string_view roundings[] = {"round(steps) * unit", "clamp(trunc(steps) * unit, -most, most)",
                                          "max(ceil(steps) * unit, -most)", "min(floor(steps) * unit, most)"};

Outcome convert_number(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  if (!type.is_numeric() || type.count != body.types.of_value(operation[0]).count) return cannot(why::different_shapes);
  Numeric operands(body, operation);
  if (type.scalar == Half) operands.hide(0);
  const std::string_view name =
      body.types.name(type.is_integer() ? body.types.numeric(operation.rule.sign, type.count) : type);
  const bool is_spelled_alike = name == body.types.name(operands.type());
  Expression value = operands[0];
  const std::optional<Word> mode = body.program.annotations.find(operation.result, Decoration::FPRoundingMode);
  if (mode && *mode < std::size(roundings) && type.scalar == Half && operands.type().scalar == Float)
    value = call_helper(body.program, round_to_half, operands.type(), std::array{value}, roundings[*mode]);
  return operands.result(is_spelled_alike ? value : body.syntax.call(name, {value}));
}

/// Between integers of two widths, which are all held in 32 bits.
Outcome resize(Body& body, const Operation& operation) {
  const Numeric operands(body, operation);
  if (!operation.type.is_integer() || operation.type.count != operands.type().count)
    return cannot(why::different_shapes);
  return operands.result(operands[0]);
}

Expression reinterpret(Body& body, Expression value, const Type& type) {
  // Bits that make NaN are an error while compiling.
  return body.syntax.call(body.syntax.text("bitcast<{}>", {body.types.name(type)}), {body.at_run_time(value)});
}

/// A pair of 16-bit floats that are held in `f32` has other bits, so it is packed or unpacked.
Outcome bitcast_widened(Body& body, const Operation& operation, const Type& from) {
  const Type& word = body.types.numeric(Unsigned);
  const bool packs = from.scalar == Half;
  if ((packs ? from : operation.type).count != 2) return cannot(why::half_cast);
  const Expression value = body.at_run_time(body.operand(operation[0]));
  if (!packs) return body.syntax.call("unpack2x16float", {&from == &word ? value : reinterpret(body, value, word)});
  const Expression packed = body.syntax.call("pack2x16float", {value});
  return &operation.type == &word ? packed : reinterpret(body, packed, operation.type);
}

std::uint32_t bits_in(const Type& type) {
  if (!type.is_numeric() || type.scalar == Bool || type.scalar == None) return 0;
  return type.count * (type.scalar == Half ? 16 : 32);
}

Outcome bitcast(Body& body, const Operation& operation) {
  const Type& from = body.types.of_value(operation[0]);
  const Type& to = operation.type;
  if (bits_in(to) == 0 || bits_in(from) != bits_in(to)) return cannot(why::cast_size);
  if (&from == &to || (from.is_integer() && to.is_integer())) return body.operand_as(operation[0], to.scalar);
  if ((from.scalar == Half || to.scalar == Half) && !body.program.options.has_f16())
    return bitcast_widened(body, operation, from);
  return reinterpret(body, body.operand(operation[0]), to);
}

constexpr Rule rules[] = {
    {Op::ConvertFToU, convert_number, "", Unsigned},
    {Op::ConvertFToS, convert_number, "", Signed},
    {Op::ConvertSToF, convert_number, "", Signed, Total},
    {Op::ConvertUToF, convert_number, "", Unsigned, Total},
    {Op::FConvert, convert_number},
    {Op::UConvert, resize, "", Unsigned, Total},
    {Op::SConvert, resize, "", Signed, Total},
    {Op::QuantizeToF16, call_function, "quantizeToF16"},
    {Op::Bitcast, bitcast},
};

}  // namespace

Rules conversion_rules() { return rules; }

}  // namespace spirv::wgsl
