// Arithmetic, bit, relational, logical and derivative instructions.
#include "wgsl/operations/numeric.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

using enum Scalar;

// WGSL's `%` takes the sign of the dividend, as `OpSRem` and `OpFRem` do. These two take that of the divisor.
constexpr Helper signed_modulo{"modulo", R"((a: $T, b: $T) -> $T {
  let remainder = a % b;
  return select(remainder, remainder + b, (remainder != $T()) & ((remainder ^ b) < $T()));
})"};
constexpr Helper float_modulo{"modulo", "(a: $T, b: $T) -> $T {\n  return a - b * floor(a / b);\n}"};
/// Unlike `!=`, it is false for NaN.
constexpr Helper less_or_greater{"less_or_greater", "(a: $T, b: $T) -> $B {\n  return (a < b) | (a > b);\n}"};
constexpr Helper is_nan{"is_nan",
                        "(a: $T) -> $B {\n  return (bitcast<$U>($F(a)) & $U(0x7fffffff)) > $U(0x7f800000);\n}"};
constexpr Helper is_infinite{"is_infinite",
                             "(a: $T) -> $B {\n  return (bitcast<$U>($F(a)) & $U(0x7fffffff)) == $U(0x7f800000);\n}"};
constexpr Helper carry{"carry", "(a: $T, b: $T) -> $T {\n  return $T(a + b < a);\n}"};
constexpr Helper borrow{"borrow", "(a: $T, b: $T) -> $T {\n  return $T(a < b);\n}"};
/// By halves. An arithmetic shift carries the sign into the upper ones, so it serves both signednesses.
constexpr Helper high_product{"high_product", R"((a: $T, b: $T) -> $T {
  let half = $U(16);
  let mask = $T(0xffff);
  let low = $U(a & mask) * $U(b & mask);
  let first = (a >> half) * (b & mask) + $T(low >> half);
  let second = (a & mask) * (b >> half) + (first & mask);
  return (a >> half) * (b >> half) + (first >> half) + (second >> half);
})"};

Outcome prefix(Body& body, const Operation& operation) {
  const Numeric operands(body, operation);
  return operands.result(body.syntax.prefix(operation.rule.spelling, operands[0]));
}

Outcome logical_not(Body& body, const Operation& operation) {
  return body.syntax.negation(body.operand(operation[0], operation.type));
}

Expression combine(Body& body, const Operation& operation, const Numeric& operands) {
  const std::uint8_t traits = operands.type().scalar < Float ? TotalOrder : 0;
  return operands.result(body.syntax.binary(operands[0], operation.rule.spelling, operands[1], traits));
}

Outcome binary(Body& body, const Operation& operation) { return combine(body, operation, Numeric(body, operation)); }

Outcome divide(Body& body, const Operation& operation) {
  Numeric operands(body, operation);
  operands.keep_within(1, 1, UINT32_MAX);
  return combine(body, operation, operands);
}

Outcome shift(Body& body, const Operation& operation) {
  Numeric operands(body, operation, 1);
  operands.keep_within(1, 0, 31);
  return combine(body, operation, operands);
}

Outcome logical(Body& body, const Operation& operation) {
  const Expression left = body.operand(operation[0], operation.type);
  const Expression right = body.operand(operation[1], operation.type);
  // `&&` takes only scalars, and would skip a derivative in some invocations.
  const bool may_skip = operation.type.kind == Type::Kind::Scalar && !(right->traits & Convergent);
  return body.syntax.binary(left, operation.rule.spelling.substr(may_skip ? 0 : 1), right);
}

Outcome classify(Body& body, const Operation& operation) {
  body.program.report.note(Note::NonFinite);
  return call_function(body, operation);
}

Outcome bit_field(Body& body, const Operation& operation) {
  const std::size_t offset = std::max<std::size_t>(operation.arguments.size(), 3) - 2;
  Numeric operands(body, operation, offset);
  if (operands[offset + 1]->time != Time::Run) {
    const std::optional<KnownBits> count = known_bits(body.program, operation[offset + 1]);
    operands.keep_within(offset, 0, count ? 32.0 - count->components[0] : -1);
  }
  return operands.call();
}

/// The result is a struct of the low word and the high word.
Outcome extended(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  if (type.kind != Type::Kind::Struct || type.count != 2 || !type.part(0).is_integer())
    return cannot(why::not_an_integer_pair);
  const Rule& rule = operation.rule;
  const Type& read = body.types.numeric(rule.sign, type.part(0).count);
  const std::array operands{body.share(body.at_run_time(body.operand_as(operation[0], rule.sign)), "left"),
                            body.share(body.operand_as(operation[1], rule.sign), "right")};
  const std::string_view sign = rule.helper == &carry ? "+" : rule.helper == &borrow ? "-" : "*";
  const Expression low = body.syntax.binary(operands[0], sign, operands[1]);
  const Expression high = call_helper(body.program, *rule.helper, read, operands);
  return body.syntax.call(body.types.name(type), {body.convert(low, read, type.part(0).scalar),
                                                  body.convert(high, read, type.part(0).scalar)});
}

Outcome integer_dot(Body& body, const Operation& operation) {
  const Scalar sign = operation.rule.sign;
  const bool is_packed = body.types.of_value(operation[0]).kind == Type::Kind::Scalar;
  const Scalar read = is_packed ? Unsigned : sign;
  if (is_packed) body.program.report.need(Directive::PackedDotProducts);
  const Expression product =
      body.syntax.call(is_packed ? operation.rule.spelling : "dot",
                       {body.at_run_time(body.operand_as(operation[0], read)), body.operand_as(operation[1], read)});
  return body.convert(product, body.types.numeric(sign), operation.type.scalar);
}

Outcome outer_product(Body& body, const Operation& operation) {
  const Type& type = operation.type;
  if (type.kind != Type::Kind::Matrix) return cannot(why::not_a_matrix);
  const Type& row_type = body.types.numeric(type.scalar, type.count);
  const Expression column = body.share(body.at_run_time(body.operand(operation[0], *type.element)), "column");
  const Expression row = body.share(body.operand(operation[1], row_type), "row");
  std::array<Expression, 4> columns{};
  for (std::uint32_t at = 0; at < type.count; ++at) {
    columns[at] =
        rounded(body, *type.element, body.syntax.binary(column, "*", part_of(body.program, row, row_type, at)));
  }
  return body.syntax.call(body.types.name(type), std::span(columns).first(type.count));
}

Outcome derivative(Body& body, const Operation& operation) {
  if (operation.type.scalar != Float) return cannot(why::derivative_type);
  body.allow_only_in(Fragment, why::derivatives_in);
  body.program.report.need(Directive::DerivativesAnywhere);
  return body.syntax.call(operation.rule.spelling, {body.operand(operation[0], operation.type)}, Convergent);
}

constexpr Rule rules[] = {
    {Op::SNegate, prefix, "-", Signed, Total},
    {Op::FNegate, prefix, "-", None, Total},
    {Op::Not, prefix, "~", None, Total},
    {Op::IAdd, binary, "+", None, Total},
    {Op::ISub, binary, "-", None, Total},
    {Op::IMul, binary, "*", None, Total},
    {Op::FAdd, binary, "+"},
    {Op::FSub, binary, "-"},
    {Op::FMul, binary, "*"},
    {Op::FDiv, binary, "/"},
    {Op::FRem, binary, "%"},
    {Op::FMod, call_function, float_modulo},
    {Op::UDiv, divide, "/", Unsigned, Total},
    {Op::SDiv, divide, "/", Signed, Total},
    {Op::UMod, divide, "%", Unsigned, Total},
    {Op::SRem, divide, "%", Signed, Total},
    {Op::SMod, call_function, signed_modulo, Signed},
    {Op::VectorTimesScalar, binary, "*", None, Mixed},
    {Op::MatrixTimesScalar, binary, "*", None, Mixed},
    {Op::VectorTimesMatrix, binary, "*", None, Mixed},
    {Op::MatrixTimesVector, binary, "*", None, Mixed},
    {Op::MatrixTimesMatrix, binary, "*", None, Mixed},
    {Op::OuterProduct, outer_product},
    {Op::Transpose, call_function, "transpose", None, Total},
    {Op::Dot, call_function, "dot"},
    {Op::SDot, integer_dot, "dot4I8Packed", Signed},
    {Op::UDot, integer_dot, "dot4U8Packed", Unsigned},
    {Op::IAddCarry, extended, carry, Unsigned},
    {Op::ISubBorrow, extended, borrow, Unsigned},
    {Op::UMulExtended, extended, high_product, Unsigned},
    {Op::SMulExtended, extended, high_product, Signed},

    {Op::ShiftLeftLogical, shift, "<<"},
    {Op::ShiftRightLogical, shift, ">>", Unsigned, Total},
    {Op::ShiftRightArithmetic, shift, ">>", Signed, Total},
    {Op::BitwiseAnd, binary, "&", None, Total},
    {Op::BitwiseOr, binary, "|", None, Total},
    {Op::BitwiseXor, binary, "^", None, Total},
    {Op::BitFieldInsert, bit_field, "insertBits"},
    {Op::BitFieldSExtract, bit_field, "extractBits", Signed},
    {Op::BitFieldUExtract, bit_field, "extractBits", Unsigned},
    {Op::BitReverse, call_function, "reverseBits"},
    {Op::BitCount, call_function, "countOneBits"},

    {Op::Any, call_function, "any", None, Total},
    {Op::All, call_function, "all", None, Total},
    {Op::IsNan, classify, is_nan},
    {Op::IsInf, classify, is_infinite},
    {Op::LogicalNot, logical_not},
    {Op::LogicalAnd, logical, "&&"},
    {Op::LogicalOr, logical, "||"},
    {Op::LogicalEqual, binary, "==", None, Total},
    {Op::LogicalNotEqual, binary, "!=", None, Total},
    {Op::IEqual, binary, "==", None, Total},
    {Op::INotEqual, binary, "!=", None, Total},
    {Op::ULessThan, binary, "<", Unsigned, Total},
    {Op::SLessThan, binary, "<", Signed, Total},
    {Op::UGreaterThan, binary, ">", Unsigned, Total},
    {Op::SGreaterThan, binary, ">", Signed, Total},
    {Op::ULessThanEqual, binary, "<=", Unsigned, Total},
    {Op::SLessThanEqual, binary, "<=", Signed, Total},
    {Op::UGreaterThanEqual, binary, ">=", Unsigned, Total},
    {Op::SGreaterThanEqual, binary, ">=", Signed, Total},
    {Op::FOrdEqual, binary, "==", None, Total},
    {Op::FOrdNotEqual, call_function, less_or_greater},
    {Op::FOrdLessThan, binary, "<", None, Total},
    {Op::FOrdGreaterThan, binary, ">", None, Total},
    {Op::FOrdLessThanEqual, binary, "<=", None, Total},
    {Op::FOrdGreaterThanEqual, binary, ">=", None, Total},
    {Op::FUnordEqual, call_function, less_or_greater, None, Negated},
    {Op::FUnordNotEqual, binary, "==", None, Total | Negated},
    {Op::FUnordLessThan, binary, ">=", None, Total | Negated},
    {Op::FUnordGreaterThan, binary, "<=", None, Total | Negated},
    {Op::FUnordLessThanEqual, binary, ">", None, Total | Negated},
    {Op::FUnordGreaterThanEqual, binary, "<", None, Total | Negated},

    {Op::DPdx, derivative, "dpdx"},
    {Op::DPdy, derivative, "dpdy"},
    {Op::Fwidth, derivative, "fwidth"},
    {Op::DPdxFine, derivative, "dpdxFine"},
    {Op::DPdyFine, derivative, "dpdyFine"},
    {Op::FwidthFine, derivative, "fwidthFine"},
    {Op::DPdxCoarse, derivative, "dpdxCoarse"},
    {Op::DPdyCoarse, derivative, "dpdyCoarse"},
    {Op::FwidthCoarse, derivative, "fwidthCoarse"},
};

}  // namespace

Rules arithmetic_rules() { return rules; }

}  // namespace spirv::wgsl
