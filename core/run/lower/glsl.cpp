// Lowers GLSL.std.450. What the specification defines by a formula becomes the steps of that formula.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

class Formulas {
 public:
  Formulas(Lowering& lowering, std::span<const Id> operands) : lowering_(lowering), operands_(operands) {}
  std::optional<Numbers> result(GlslOp opcode);

 private:
  Id id(std::size_t position) const { return position < operands_.size() ? operands_[position] : 0; }
  Number add(const Number& a, const Number& b) { return lowering_.apply(Op::FAdd, a, b); }
  Number subtract(const Number& a, const Number& b) { return lowering_.apply(Op::FSub, a, b); }
  Number multiply(const Number& a, const Number& b) { return lowering_.apply(Op::FMul, a, b); }
  Number divide(const Number& a, const Number& b) { return lowering_.apply(Op::FDiv, a, b); }
  Number root(const Number& a) { return lowering_.apply(GlslOp::Sqrt, a); }
  Number real(double value) { return lowering_.real(value, format_); }
  Number is_less(const Number& a, const Number& b) { return lowering_.test(Op::FOrdLessThan, a, b); }
  Number clamp(const Number& x, double least, double most) {
    return lowering_.apply(GlslOp::FMin, lowering_.apply(GlslOp::FMax, x, real(least)), real(most));
  }
  Number length(const Numbers& v) {
    return v.size() == 1 ? lowering_.apply(GlslOp::FAbs, v[0]) : root(dot(lowering_, v, v));
  }

  std::optional<Number> shared_term(GlslOp opcode);
  std::optional<Number> component(GlslOp opcode, std::size_t index, const Number& shared);
  Number minor(std::uint32_t rows, std::uint32_t columns);
  Numbers inverse();
  Numbers split(GlslOp opcode);
  Numbers pack(std::uint32_t width, bool is_signed);
  Numbers unpack(std::uint32_t width, bool is_signed);

  Lowering& lowering_;
  std::span<const Id> operands_;
  Numbers x_, y_, z_;
  ScalarFormat format_;
  /// Of a square matrix.
  std::uint32_t order_ = 0;
};

/// What all components of the result need, so that it is computed once.
std::optional<Number> Formulas::shared_term(GlslOp opcode) {
  switch (opcode) {
    case GlslOp::Normalize: return length(x_);
    case GlslOp::FaceForward: return is_less(dot(lowering_, z_, y_), real(0));
    case GlslOp::Reflect: return multiply(real(2), dot(lowering_, y_, x_));
    case GlslOp::Refract: return dot(lowering_, y_, x_);
    default: return std::nullopt;
  }
}

std::optional<Number> Formulas::component(GlslOp opcode, std::size_t index, const Number& shared) {
  const Number x = x_[index];
  const Number y = y_[index];
  const Number z = z_[index];
  const auto clamped = [&](GlslOp most, GlslOp least) {
    return lowering_.apply(least, lowering_.apply(most, x, y), z);
  };
  switch (opcode) {
    case GlslOp::Fract: return subtract(x, lowering_.apply(GlslOp::Floor, x));
    case GlslOp::InverseSqrt: return divide(real(1), root(x));
    case GlslOp::FClamp:
    case GlslOp::NClamp: return clamped(GlslOp::NMax, GlslOp::NMin);
    case GlslOp::UClamp: return clamped(GlslOp::UMax, GlslOp::UMin);
    case GlslOp::SClamp: return clamped(GlslOp::SMax, GlslOp::SMin);
    case GlslOp::FMix: return add(multiply(x, subtract(real(1), z)), multiply(y, z));
    case GlslOp::Step: return lowering_.select(is_less(y, x), real(0), real(1));
    case GlslOp::SmoothStep: {
      const Number t = clamp(divide(subtract(z, x), subtract(y, x)), 0, 1);
      return multiply(multiply(t, t), subtract(real(3), multiply(real(2), t)));
    }
    case GlslOp::Cross: {
      const std::size_t next = (index + 1) % 3;
      const std::size_t last = (index + 2) % 3;
      return subtract(multiply(x_[next], y_[last]), multiply(y_[next], x_[last]));
    }
    case GlslOp::Normalize: return divide(x, shared);
    case GlslOp::FaceForward: return lowering_.select(shared, x, lowering_.apply(Op::FNegate, x));
    case GlslOp::Reflect: return subtract(x, multiply(shared, y));
    case GlslOp::Refract: {
      const Number eta = z.format.width == format_.width ? z : lowering_.convert(Op::FConvert, z, format_);
      const Number k = subtract(real(1), multiply(multiply(eta, eta), subtract(real(1), multiply(shared, shared))));
      const Number bent = subtract(multiply(eta, x), multiply(add(multiply(eta, shared), root(k)), y));
      return lowering_.select(is_less(k, real(0)), real(0), bent);
    }
    default: return std::nullopt;
  }
}

/// The determinant of the rows and columns whose bits are set, by expansion along the first of those columns.
Number Formulas::minor(std::uint32_t rows, std::uint32_t columns) {
  if (columns == 0) return real(1);
  Number sum;
  std::uint32_t terms = 0;
  for (std::uint32_t row = 0; row < order_; ++row) {
    if ((rows >> row & 1) == 0) continue;
    Number term = x_[std::countr_zero(columns) * order_ + row];
    if (!std::has_single_bit(columns)) term = multiply(term, minor(rows & ~(1U << row), columns & (columns - 1)));
    sum = terms == 0 ? term : terms % 2 == 1 ? subtract(sum, term) : add(sum, term);
    ++terms;
  }
  return sum;
}

Numbers Formulas::inverse() {
  const std::uint32_t all = (1U << order_) - 1;
  const Number determinant = minor(all, all);
  Numbers result;
  for (std::uint32_t column = 0; column < order_; ++column) {
    for (std::uint32_t row = 0; row < order_; ++row) {
      const Number entry = divide(minor(all & ~(1U << column), all & ~(1U << row)), determinant);
      result.push_back((row + column) % 2 == 0 ? entry : lowering_.apply(Op::FNegate, entry));
    }
  }
  return result;
}

/// `Modf` and `Frexp`, whose second result goes through a pointer or into a struct.
Numbers Formulas::split(GlslOp opcode) {
  const bool gives_struct = opcode == GlslOp::ModfStruct || opcode == GlslOp::FrexpStruct;
  const Pointer pointer = gives_struct ? Pointer() : lowering_.pointer(id(1));
  const ScalarFormat second = Lowering::format_of(gives_struct ? lowering_.result_type().part(1) : pointer.target.type);
  Numbers fractions;
  Numbers wholes;
  for (const Number& x : x_) {
    if (opcode == GlslOp::Modf || opcode == GlslOp::ModfStruct) {
      wholes.push_back(lowering_.apply(GlslOp::Trunc, x));
      const Number rest =
          lowering_.select(lowering_.test(Op::FOrdEqual, x, wholes.back()), real(0), subtract(x, wholes.back()));
      fractions.push_back(lowering_.apply(OpenClOp::copysign, rest, x));
    } else {
      wholes.push_back(lowering_.convert(GlslOp::Frexp, x, second));
      fractions.push_back(lowering_.apply(GlslOp::Frexp, x));
    }
  }
  if (gives_struct) fractions.insert(fractions.end(), wholes.begin(), wholes.end());
  if (!gives_struct) store(lowering_, pointer, Lowering::value_of(wholes));
  return fractions;
}

Numbers Formulas::pack(std::uint32_t width, bool is_signed) {
  Numbers parts;
  for (const Number& x : x_) {
    const Number scaled = multiply(clamp(x, is_signed ? -1 : 0, 1), real((1U << (width - is_signed)) - 1));
    parts.push_back(lowering_.convert(is_signed ? Op::ConvertFToS : Op::ConvertFToU,
                                      lowering_.apply(GlslOp::Round, scaled), {width}));
  }
  return recut(lowering_, parts, word_format);
}

Numbers Formulas::unpack(std::uint32_t width, bool is_signed) {
  format_ = single_format;
  Numbers parts = recut(lowering_, x_, {width});
  for (Number& part : parts) {
    const Number whole = lowering_.convert(is_signed ? Op::ConvertSToF : Op::ConvertUToF, part, format_);
    part = clamp(divide(whole, real((1U << (width - is_signed)) - 1)), -1, 1);
  }
  return parts;
}

std::optional<Numbers> Formulas::result(GlslOp opcode) {
  x_ = lowering_.numbers(id(0));
  if (operands_.size() > 1) y_ = lowering_.numbers(id(1));
  if (operands_.size() > 2) z_ = lowering_.numbers(id(2));
  format_ = x_[0].format;
  order_ = std::min(lowering_.types.of_value(id(0)).columns(), 4U);
  Numbers parts;
  switch (opcode) {
    case GlslOp::Determinant: return Numbers{minor((1U << order_) - 1, (1U << order_) - 1)};
    case GlslOp::MatrixInverse: return inverse();
    case GlslOp::Modf:
    case GlslOp::ModfStruct:
    case GlslOp::Frexp:
    case GlslOp::FrexpStruct: return split(opcode);
    case GlslOp::PackSnorm4x8: return pack(8, true);
    case GlslOp::PackUnorm4x8: return pack(8, false);
    case GlslOp::PackSnorm2x16: return pack(16, true);
    case GlslOp::PackUnorm2x16: return pack(16, false);
    case GlslOp::UnpackSnorm4x8: return unpack(8, true);
    case GlslOp::UnpackUnorm4x8: return unpack(8, false);
    case GlslOp::UnpackSnorm2x16: return unpack(16, true);
    case GlslOp::UnpackUnorm2x16: return unpack(16, false);
    case GlslOp::PackDouble2x32:
    case GlslOp::UnpackDouble2x32: return recut(lowering_, x_, lowering_.result_format());
    case GlslOp::PackHalf2x16:
      for (const Number& x : x_) parts.push_back(lowering_.convert(Op::FConvert, x, half_format));
      return recut(lowering_, parts, word_format);
    case GlslOp::UnpackHalf2x16:
      for (const Number& x : recut(lowering_, x_, half_format))
        parts.push_back(lowering_.convert(Op::FConvert, x, single_format));
      return parts;
    case GlslOp::Length: return Numbers{length(x_)};
    case GlslOp::Distance:
      for (std::size_t index = 0; index < x_.size(); ++index) parts.push_back(subtract(x_[index], y_[index]));
      return Numbers{length(parts)};
    // A pixel has one sample, at its centre.
    case GlslOp::InterpolateAtCentroid:
    case GlslOp::InterpolateAtSample:
    case GlslOp::InterpolateAtOffset: {
      const Pointer input = lowering_.pointer(id(0));
      parts = lowering_.numbers(load(lowering_, input), input.target.type);
      if (opcode != GlslOp::InterpolateAtOffset) return parts;
      for (Number& part : parts) {
        const Numbers slope{derivative(lowering_, part, 1, false), derivative(lowering_, part, 2, false)};
        const Numbers offset{lowering_.convert(Op::FConvert, y_[0], part.format),
                             lowering_.convert(Op::FConvert, y_[1], part.format)};
        part = add(part, dot(lowering_, slope, offset));
      }
      return parts;
    }
    default: break;
  }
  const Number shared = shared_term(opcode).value_or(Number());
  for (std::size_t index = 0; index < lowering_.result_type().component_count(); ++index) {
    const std::optional<Number> part = component(opcode, index, shared);
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  return parts;
}

}  // namespace

bool lower_glsl(Lowering& lowering, GlslOp opcode, std::span<const Id> operands) {
  if (opcode == GlslOp::IMix || !find_instruction(ExtSet::Glsl, std::to_underlying(opcode))) return false;
  if (lowering.slots_of(lowering.result_type()) == 0) return true;
  if (const std::optional<Numbers> result = Formulas(lowering, operands).result(opcode)) {
    lowering.define(*result);
  } else {
    lower_by_component(lowering, opcode, operands);
  }
  return true;
}

}  // namespace spirv::run
