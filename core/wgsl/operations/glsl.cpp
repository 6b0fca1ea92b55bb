// The extended instructions of GLSL.std.450.
#include "wgsl/operations/numeric.h"

namespace spirv::wgsl {
namespace {

using enum Scalar;

/// By the size of the matrix, from 2.
constexpr Helper inverses[] = {
    {"inverse", R"((m: $T) -> $T {
  return $T(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1 / determinant(m));
})"},
    {"inverse", R"((m: $T) -> $T {
  let rows = $T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return transpose(rows) * (1 / dot(m[0], rows[0]));
})"},
    {"inverse", R"((m: $T) -> $T {
  let s = cross(m[0].xyz, m[1].xyz);
  let t = cross(m[2].xyz, m[3].xyz);
  let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
  let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
  let rows = $T(
    $E(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
    $E(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
    $E(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
    $E(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)),
  );
  return transpose(rows) * (1 / (dot(s, v) + dot(t, u)));
})"},
};

// These give the other operand if one is NaN. They test bits, since a device may assume that no comparison meets a NaN.
constexpr Helper least_number{"min_number", R"((a: $T, b: $T) -> $T {
  let a_is_nan = (bitcast<$U>($F(a)) << $U(1)) > $U(0xff000000);
  let b_is_nan = (bitcast<$U>($F(b)) << $U(1)) > $U(0xff000000);
  return min(select(a, b, a_is_nan), select(b, a, b_is_nan));
})"};
constexpr Helper greatest_number{"max_number", R"((a: $T, b: $T) -> $T {
  let a_is_nan = (bitcast<$U>($F(a)) << $U(1)) > $U(0xff000000);
  let b_is_nan = (bitcast<$U>($F(b)) << $U(1)) > $U(0xff000000);
  return max(select(a, b, a_is_nan), select(b, a, b_is_nan));
})"};

Outcome clamp_number(Body& body, const Operation& operation) {
  const Numeric operands(body, operation);
  const Expression raised =
      call_helper(body.program, greatest_number, operands.type(), std::array{operands[0], operands[1]});
  return call_helper(body.program, least_number, operands.type(), std::array{raised, operands[2]});
}

Outcome inverse(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  if (type.kind != Type::Kind::Matrix || type.count != type.element->count) return cannot(why::not_a_square_matrix);
  return rounded(
      body, type,
      call_helper(body.program, inverses[type.count - 2], type, std::array{body.operand(operation[0], type)}));
}

Outcome clamp(Body& body, const Operation& operation) {
  Numeric operands(body, operation);
  operands.keep_ordered(1, 2, true);
  return operands.call();
}

Outcome smooth_step(Body& body, const Operation& operation) {
  Numeric operands(body, operation);
  operands.keep_ordered(0, 1, false);
  return operands.call();
}

Outcome ldexp(Body& body, const Operation& operation) {
  Numeric operands(body, operation);
  const double greatest = operation.type.scalar == Half ? 15 : 127;
  operands.keep_within(1, -greatest, greatest);
  return operands.call();
}

/// WGSL has these only for vectors, so a scalar stands in as the first component of one.
Outcome geometric(Body& body, const Operation& operation) {
  const Numeric operands(body, operation);
  if (operation.type.kind != Type::Kind::Scalar) return operands.call();
  const std::string_view vector = body.types.name(body.types.numeric(operation.type.scalar, 2));
  std::vector<Expression> arguments(operands.all().begin(), operands.all().end());
  const std::size_t vectors = GlslOp{operation.rule.number} == GlslOp::Refract ? 2 : 3;
  for (std::size_t at = 0; at < std::min(vectors, arguments.size()); ++at) {
    arguments[at] = body.syntax.call(vector, {arguments[at], body.program.zero(operation.type)});
  }
  return operands.result(body.syntax.member(body.syntax.call(operation.rule.spelling, arguments), "x"));
}

/// `modf` and `frexp` give their second part through a pointer or in a struct.
Outcome split(Body& body, const Operation& operation) {
  const bool has_pointer = operation.arguments.size() > 1;
  const Type& type = operation.type;
  if (!has_pointer && (type.kind != Type::Kind::Struct || type.count != 2)) return cannot(why::not_a_pair);
  const Expression value = body.at_run_time(body.operand(operation[0], has_pointer ? type : type.part(0)));
  const Expression parts = body.share(body.syntax.call(operation.rule.spelling, {value}), "parts");
  const bool is_modf = operation.rule.spelling == "modf";
  const Expression fraction = body.syntax.member(parts, "fract");
  Expression second = body.syntax.member(parts, is_modf ? "whole" : "exp");
  const Type& second_type = has_pointer ? *body.reference(operation[1]).type : type.part(1);
  if (second_type.problem) return cannot(second_type.problem);
  if (!is_modf) second = body.convert(second, body.types.numeric(Signed, second_type.count), second_type.scalar);
  if (!has_pointer) return body.syntax.call(body.types.name(type), {fraction, second});
  emit_store(body, body.reference(operation[1]), second);
  return fraction;
}

constexpr Rule rules[] = {
    {GlslOp::Round, call_function, "round"},
    {GlslOp::RoundEven, call_function, "round"},
    {GlslOp::Trunc, call_function, "trunc"},
    {GlslOp::FAbs, call_function, "abs"},
    {GlslOp::SAbs, call_function, "abs", Signed},
    {GlslOp::FSign, call_function, "sign"},
    {GlslOp::SSign, call_function, "sign", Signed},
    {GlslOp::Floor, call_function, "floor"},
    {GlslOp::Ceil, call_function, "ceil"},
    {GlslOp::Fract, call_function, "fract"},
    {GlslOp::Radians, call_function, "radians"},
    {GlslOp::Degrees, call_function, "degrees"},
    {GlslOp::Sin, call_function, "sin"},
    {GlslOp::Cos, call_function, "cos"},
    {GlslOp::Tan, call_function, "tan"},
    {GlslOp::Asin, call_function, "asin"},
    {GlslOp::Acos, call_function, "acos"},
    {GlslOp::Atan, call_function, "atan"},
    {GlslOp::Sinh, call_function, "sinh"},
    {GlslOp::Cosh, call_function, "cosh"},
    {GlslOp::Tanh, call_function, "tanh"},
    {GlslOp::Asinh, call_function, "asinh"},
    {GlslOp::Acosh, call_function, "acosh"},
    {GlslOp::Atanh, call_function, "atanh"},
    {GlslOp::Atan2, call_function, "atan2"},
    {GlslOp::Pow, call_function, "pow"},
    {GlslOp::Exp, call_function, "exp"},
    {GlslOp::Log, call_function, "log"},
    {GlslOp::Exp2, call_function, "exp2"},
    {GlslOp::Log2, call_function, "log2"},
    {GlslOp::Sqrt, call_function, "sqrt"},
    {GlslOp::InverseSqrt, call_function, "inverseSqrt"},
    {GlslOp::Determinant, call_function, "determinant"},
    {GlslOp::MatrixInverse, inverse},
    {GlslOp::Modf, split, "modf"},
    {GlslOp::ModfStruct, split, "modf"},
    {GlslOp::Frexp, split, "frexp"},
    {GlslOp::FrexpStruct, split, "frexp"},
    {GlslOp::Ldexp, ldexp, "ldexp", Signed, Mixed},
    {GlslOp::FMin, call_function, "min"},
    {GlslOp::NMin, call_function, least_number},
    {GlslOp::UMin, call_function, "min", Unsigned},
    {GlslOp::SMin, call_function, "min", Signed},
    {GlslOp::FMax, call_function, "max"},
    {GlslOp::NMax, call_function, greatest_number},
    {GlslOp::UMax, call_function, "max", Unsigned},
    {GlslOp::SMax, call_function, "max", Signed},
    {GlslOp::FClamp, clamp, "clamp"},
    {GlslOp::NClamp, clamp_number, least_number},
    {GlslOp::UClamp, clamp, "clamp", Unsigned},
    {GlslOp::SClamp, clamp, "clamp", Signed},
    {GlslOp::FMix, call_function, "mix"},
    {GlslOp::Step, call_function, "step"},
    {GlslOp::SmoothStep, smooth_step, "smoothstep"},
    {GlslOp::Fma, call_function, "fma"},
    {GlslOp::PackSnorm4x8, call_function, "pack4x8snorm", Unsigned},
    {GlslOp::PackUnorm4x8, call_function, "pack4x8unorm", Unsigned},
    {GlslOp::PackSnorm2x16, call_function, "pack2x16snorm", Unsigned},
    {GlslOp::PackUnorm2x16, call_function, "pack2x16unorm", Unsigned},
    {GlslOp::PackHalf2x16, call_function, "pack2x16float", Unsigned},
    {GlslOp::UnpackSnorm4x8, call_function, "unpack4x8snorm", Unsigned},
    {GlslOp::UnpackUnorm4x8, call_function, "unpack4x8unorm", Unsigned},
    {GlslOp::UnpackSnorm2x16, call_function, "unpack2x16snorm", Unsigned},
    {GlslOp::UnpackUnorm2x16, call_function, "unpack2x16unorm", Unsigned},
    {GlslOp::UnpackHalf2x16, call_function, "unpack2x16float", Unsigned},
    {GlslOp::Length, call_function, "length"},
    {GlslOp::Distance, call_function, "distance"},
    {GlslOp::Cross, call_function, "cross"},
    {GlslOp::Normalize, geometric, "normalize"},
    {GlslOp::FaceForward, geometric, "faceForward"},
    {GlslOp::Reflect, geometric, "reflect"},
    {GlslOp::Refract, geometric, "refract", None, Mixed},
    {GlslOp::FindILsb, call_function, "firstTrailingBit"},
    {GlslOp::FindSMsb, call_function, "firstLeadingBit", Signed},
    {GlslOp::FindUMsb, call_function, "firstLeadingBit", Unsigned},
};

}  // namespace

Rules glsl_rules() { return rules; }

}  // namespace spirv::wgsl
