// The part of `Builder` that turns an operation on scalars into steps.
#include "run/lower/builder.h"

namespace spirv::run {
namespace {

struct Quick {
  Operator what;
  Code code;
  bool swaps = false;
  bool negates = false;
};

constexpr Quick quick_steps[] = {
    {Op::IAdd, Code::Add},
    {Op::ISub, Code::Subtract},
    {Op::SNegate, Code::Subtract, true},
    {Op::IMul, Code::Multiply},
    {Op::LogicalAnd, Code::And},
    {Op::LogicalOr, Code::LogicalOr},
    {Op::LogicalNot, Code::Equal},
    {Op::LogicalEqual, Code::Equal},
    {Op::LogicalNotEqual, Code::NotEqual},
    {Op::IEqual, Code::Equal},
    {Op::INotEqual, Code::NotEqual},
    {Op::ULessThan, Code::Less},
    {Op::ULessThanEqual, Code::LessOrEqual},
    {Op::UGreaterThan, Code::Less, true},
    {Op::UGreaterThanEqual, Code::LessOrEqual, true},
    {Op::SLessThan, Code::SignedLess},
    {Op::SLessThanEqual, Code::SignedLessOrEqual},
    {Op::SGreaterThan, Code::SignedLess, true},
    {Op::SGreaterThanEqual, Code::SignedLessOrEqual, true},
    {Op::FAdd, Code::FloatAdd},
    {Op::FSub, Code::FloatSubtract},
    {Op::FMul, Code::FloatMultiply},
    {Op::FDiv, Code::FloatDivide},
    {Op::FOrdEqual, Code::FloatEqual},
    {Op::FUnordNotEqual, Code::FloatNotEqual},
    {Op::FOrdLessThan, Code::FloatLess},
    {Op::FOrdLessThanEqual, Code::FloatLessOrEqual},
    {Op::FOrdGreaterThan, Code::FloatLess, true},
    {Op::FOrdGreaterThanEqual, Code::FloatLessOrEqual, true},
    {Op::FUnordGreaterThanEqual, Code::FloatLess, false, true},
    {Op::FUnordLessThanEqual, Code::FloatLess, true, true},
    {GlslOp::FMin, Code::FloatMin},
    {GlslOp::NMin, Code::FloatMin},
    {GlslOp::FMax, Code::FloatMax},
    {GlslOp::NMax, Code::FloatMax},
    {GlslOp::Floor, Code::Floor},
    {GlslOp::Sqrt, Code::SquareRoot},
    {Op::ConvertSToF, Code::SignedToFloat},
    {Op::ConvertUToF, Code::UnsignedToFloat},
    {Op::ConvertFToS, Code::FloatToSigned},
    {Op::ConvertFToU, Code::FloatToUnsigned},
};

constexpr Word sign_bit = 1U << 31;

}  // namespace

Number Builder::integer(std::uint64_t bits, ScalarFormat format) {
  bits &= format.all_bits();
  return {constant(static_cast<Word>(bits)), constant(bits >> 32), format};
}

Number Builder::real(double value, ScalarFormat format) {
  return integer(ScalarComputation{.result = format}.rounded(value).value_or(0), format);
}

std::uint32_t Builder::add_computation(const ScalarComputation& computation) {
  program.computations.push_back(computation);
  return program.computations.size() - 1;
}

std::optional<Slot> Builder::apply_to_words(Operator what, const Number& a, const Number& b) {
  for (const Quick& quick : quick_steps) {
    if (quick.what != what) continue;
    const Slot result = quick.swaps ? step(quick.code, b.low, a.low) : step(quick.code, a.low, b.low);
    return quick.negates ? step(Code::Equal, result) : result;
  }
  if (what == Op::Not) return step(Code::Xor, a.low, constant(UINT32_MAX));
  if (what == Op::FNegate) return step(Code::Xor, a.low, constant(sign_bit));
  if (what == GlslOp::FAbs) return step(Code::And, a.low, constant(~sign_bit));
  if (what == GlslOp::UMin || what == GlslOp::SMin || what == GlslOp::UMax || what == GlslOp::SMax) {
    const Slot is_less =
        step(what == GlslOp::UMin || what == GlslOp::UMax ? Code::Less : Code::SignedLess, a.low, b.low);
    const bool takes_less = what == GlslOp::UMin || what == GlslOp::SMin;
    return step(Code::Select, is_less, takes_less ? a.low : b.low, takes_less ? b.low : a.low);
  }
  const std::optional<Word> by = b.high == zero_slot ? constant_in(b.low) : std::nullopt;
  if (!by) return std::nullopt;
  if (what == Op::UDiv && std::has_single_bit(*by))
    return step(Code::ShiftRight, a.low, constant(std::countr_zero(*by)));
  if (what == Op::UMod && std::has_single_bit(*by)) return step(Code::And, a.low, constant(*by - 1));
  if (*by >= 32) return std::nullopt;
  if (what == Op::ShiftLeftLogical) return step(Code::ShiftLeft, a.low, b.low);
  if (what == Op::ShiftRightLogical) return step(Code::ShiftRight, a.low, b.low);
  if (what == Op::ShiftRightArithmetic) return step(Code::ShiftRightSigned, a.low, b.low);
  return std::nullopt;
}

std::optional<Number> Builder::apply_quickly(const ScalarComputation& computation, const Number& a, const Number& b) {
  const Operator what = computation.what;
  const ScalarFormat result = computation.result;
  const std::uint32_t width = a.format.width;
  if (computation.rounding || computation.saturates) return std::nullopt;
  if (what == Op::BitwiseAnd || what == Op::BitwiseOr || what == Op::BitwiseXor) {
    const Code code = what == Op::BitwiseAnd ? Code::And : what == Op::BitwiseOr ? Code::Or : Code::Xor;
    return Number{step(code, a.low, b.low), width == 64 ? step(code, a.high, b.high) : zero_slot, result};
  }
  if (what == Op::UConvert || what == Op::SConvert) {
    if (result.width == width) return Number{a.low, a.high, result};
    Slot low = a.low;
    if (what == Op::SConvert && width < std::min(result.width, 32U))
      low = step(Code::ShiftRightSigned, step(Code::ShiftLeft, low, constant(32 - width)), constant(32 - width));
    if (result.width < 32) low = step(Code::And, low, constant(result.all_bits()));
    const bool has_high = what == Op::SConvert && result.width == 64;
    return Number{low, has_high ? step(Code::ShiftRightSigned, low, constant(31)) : zero_slot, result};
  }
  const auto fits = [](std::uint32_t bits) { return bits == 32 || bits == 1; };
  const std::optional<Slot> slot = fits(width) && fits(result.width) ? apply_to_words(what, a, b) : std::nullopt;
  return slot ? std::optional(Number{*slot, zero_slot, result}) : std::nullopt;
}

Number Builder::apply(ScalarComputation computation, std::span<const Number> operands) {
  std::array<Number, 4> padded{};
  bool is_known = true;
  for (std::size_t index = 0; index < std::min(operands.size(), padded.size()); ++index) {
    padded[index] = operands[index];
    const std::optional<Word> low = constant_in(operands[index].low);
    const std::optional<Word> high = constant_in(operands[index].high);
    is_known = is_known && low && high;
    computation.operands[index] = {std::uint64_t{high.value_or(0)} << 32 | low.value_or(0), operands[index].format};
  }
  if (const ScalarBits bits = is_known ? compute(computation) : std::nullopt) return integer(*bits, computation.result);
  if (const std::optional<Number> quick = apply_quickly(computation, padded[0], padded[1])) return *quick;
  // What these give for a number that does not fit is undefined, and every GPU gives some number.
  if (computation.what == Op::ConvertFToS || computation.what == Op::ConvertFToU) computation.saturates = true;
  const std::uint32_t words = program.words.size();
  for (const Number& operand : padded) add_words({use(operand.low), use(operand.high)});
  const bool is_wide = computation.result.width == 64;
  const Slot result = fresh(1 + is_wide);
  emit(Code::Compute, result, add_computation(computation), std::min(operands.size(), padded.size()), words);
  return {result, is_wide ? result + 1 : zero_slot, computation.result};
}

Number Builder::apply(Operator what, const Number& a) { return convert(what, a, a.format); }

Number Builder::apply(Operator what, const Number& a, const Number& b) {
  return apply(ScalarComputation{what, a.format}, std::array{a, b});
}

Number Builder::test(Operator what, const Number& a, const Number& b) {
  return apply(ScalarComputation{what, bool_format}, std::array{a, b});
}

Number Builder::convert(Operator what, const Number& a, ScalarFormat result) {
  return apply(ScalarComputation{what, result}, std::span(&a, 1));
}

Number Builder::select(const Number& condition, const Number& if_true, const Number& if_false) {
  const auto choose = [&](Slot yes, Slot no) { return yes == no ? yes : step(Code::Select, condition.low, yes, no); };
  return {choose(if_true.low, if_false.low), choose(if_true.high, if_false.high), if_true.format};
}

}  // namespace spirv::run
