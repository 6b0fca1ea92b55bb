#include "wgsl/operations/numeric.h"

#include "wgsl/program/literals.h"

namespace spirv::wgsl {

Numeric::Numeric(Body& body, const Operation& operation, std::size_t first_amount)
    : body_(body),
      operation_(operation),
      count_(std::clamp<std::size_t>(operation.arguments.size(), 1, most_operands)),
      first_amount_(first_amount),
      sign_(operation.rule.sign),
      type_(&body.types.of_value(operation[0])) {
  if (sign_ == Scalar::None) sign_ = operation.type.is_integer() ? operation.type.scalar : type_->scalar;
  if (type_->is_integer()) type_ = &body.types.numeric(sign_, type_->count);
  Time latest = Time::Constant;
  for (std::size_t at = 0; at < count_; ++at) {
    const Type& type = body.types.of_value(operation[at]);
    operands_[at] = body.operand_as(operation[at], read_as(at));
    latest = std::max(latest, operands_[at]->time);
    const bool is_alike = read_as(at) == type_->scalar && type.kind == type_->kind && type.count == type_->count;
    const bool may_differ = at >= first_amount || (operation.rule.flags & Mixed);
    if (type.scalar == Scalar::None || (!is_alike && !may_differ)) body.refuse(why::operand_types);
  }
  std::fill(operands_.begin() + count_, operands_.end(), operands_[0]);
  const bool may_be_early = operation.rule.helper || (latest == Time::Override && (operation.rule.flags & Total));
  if (latest != Time::Run && !may_be_early) hide(0);
}

Scalar Numeric::read_as(std::size_t position) const {
  const Type& type = body_.types.of_value(operation_[position]);
  return !type.is_integer() ? type.scalar : position >= first_amount_ ? Scalar::Unsigned : sign_;
}

void Numeric::keep_within(std::size_t position, double least, double greatest) {
  const std::optional<KnownBits> bits = known_bits(body_.program, operation_[position]);
  if (!bits || !bits->all_within(read_as(position), least, greatest)) hide(position);
}

void Numeric::keep_ordered(std::size_t low, std::size_t high, bool may_be_equal) {
  if (operands_[low]->time == Time::Run || operands_[high]->time == Time::Run) return;
  const std::optional<KnownBits> lows = known_bits(body_.program, operation_[low]);
  const std::optional<KnownBits> highs = known_bits(body_.program, operation_[high]);
  bool is_ordered = lows && highs;
  for (std::uint32_t at = 0; is_ordered && at < lows->count; ++at) {
    const double gap = highs->number(read_as(high), at) - lows->number(read_as(low), at);
    is_ordered = gap > 0 || (gap == 0 && may_be_equal);
  }
  if (!is_ordered) hide(low);
}

Expression Numeric::result(Expression computed) const {
  const Type& type = operation_.type;
  if (operation_.rule.flags & Negated) computed = body_.syntax.negation(computed);
  if (!type.is_integer()) return rounded(body_, type, computed);
  return body_.convert(computed, body_.types.numeric(sign_, type.count), type.scalar);
}

Expression Numeric::call() const {
  const Rule& rule = operation_.rule;
  return result(rule.helper ? call_helper(body_.program, *rule.helper, *type_, all())
                            : body_.syntax.call(rule.spelling, all()));
}

Outcome call_function(Body& body, const Operation& operation) { return Numeric(body, operation).call(); }

Expression rounded(Body& body, const Type& type, Expression value) {
  if (type.scalar != Scalar::Half || body.program.options.has_f16()) return value;
  const std::string_view type_name = body.types.name(type);
  if (type.kind != Type::Kind::Matrix) return body.syntax.call("quantizeToF16", {value});
  const Expression matrix = body.share(value);
  std::array<Expression, 4> columns{};
  for (std::uint32_t at = 0; at < type.count; ++at)
    columns[at] = rounded(body, *type.element, part_of(body.program, matrix, type, at));
  return body.syntax.call(type_name, std::span(columns).first(type.count));
}

}  // namespace spirv::wgsl
