// Lowers the common functions of OpenCL.std. Many are functions of GLSL.std.450 or of the core under another name.
#include "run/lower/lowering.h"

namespace spirv::run {
// The names of the functions, such as `step` and `select`, are kept from the rest of the lowering.
namespace opencl {
namespace {

using enum OpenClOp;

struct Same {
  OpenClOp opcode;
  Operator what;
};

constexpr Same same_functions[] = {
    // clang-format off
    {acos, GlslOp::Acos}, {acosh, GlslOp::Acosh}, {asin, GlslOp::Asin}, {asinh, GlslOp::Asinh}, {atan, GlslOp::Atan},
    {atan2, GlslOp::Atan2}, {atanh, GlslOp::Atanh}, {ceil, GlslOp::Ceil}, {cos, GlslOp::Cos}, {cosh, GlslOp::Cosh},
    {exp, GlslOp::Exp}, {exp2, GlslOp::Exp2}, {fabs, GlslOp::FAbs}, {floor, GlslOp::Floor}, {fma, GlslOp::Fma},
    {fmax, GlslOp::NMax}, {fmin, GlslOp::NMin}, {frexp, GlslOp::Frexp}, {ldexp, GlslOp::Ldexp}, {log, GlslOp::Log},
    {log2, GlslOp::Log2}, {mad, GlslOp::Fma}, {modf, GlslOp::Modf}, {pow, GlslOp::Pow}, {powr, GlslOp::Pow},
    {rint, GlslOp::RoundEven}, {rsqrt, GlslOp::InverseSqrt}, {sin, GlslOp::Sin}, {sinh, GlslOp::Sinh},
    {sqrt, GlslOp::Sqrt}, {tan, GlslOp::Tan}, {tanh, GlslOp::Tanh}, {trunc, GlslOp::Trunc},
    {native_cos, GlslOp::Cos}, {native_divide, Op::FDiv}, {native_exp, GlslOp::Exp}, {native_exp2, GlslOp::Exp2},
    {native_exp10, exp10}, {native_log, GlslOp::Log}, {native_log2, GlslOp::Log2}, {native_log10, log10},
    {native_powr, GlslOp::Pow}, {native_rsqrt, GlslOp::InverseSqrt}, {native_sin, GlslOp::Sin},
    {native_sqrt, GlslOp::Sqrt}, {native_tan, GlslOp::Tan},
    {fclamp, GlslOp::NClamp}, {degrees, GlslOp::Degrees}, {fmax_common, GlslOp::FMax}, {fmin_common, GlslOp::FMin},
    {mix, GlslOp::FMix}, {radians, GlslOp::Radians}, {step, GlslOp::Step}, {smoothstep, GlslOp::SmoothStep},
    {sign, GlslOp::FSign}, {distance, GlslOp::Distance}, {length, GlslOp::Length}, {fast_distance, GlslOp::Distance},
    {fast_length, GlslOp::Length},
    {s_abs, GlslOp::SAbs}, {s_clamp, GlslOp::SClamp}, {u_clamp, GlslOp::UClamp}, {s_max, GlslOp::SMax},
    {u_max, GlslOp::UMax}, {s_min, GlslOp::SMin}, {u_min, GlslOp::UMin}, {popcount, Op::BitCount},
    {s_mul24, Op::IMul}, {u_mul24, Op::IMul},
    // clang-format on
};

/// Those that `compute` defines under their own names.
constexpr OpenClOp own_functions[] = {
    acospi,    asinpi,     atanpi,     atan2pi, cbrt,    copysign, exp10,      expm1,      fdim,      fmod,
    hypot,     log10,      log1p,      pown,    round,   u_abs,    s_abs_diff, u_abs_diff, s_add_sat, u_add_sat,
    s_sub_sat, u_sub_sat,  s_hadd,     u_hadd,  s_rhadd, u_rhadd,  clz,        ctz,        s_mul_hi,  u_mul_hi,
    rotate,    s_upsample, u_upsample, cospi,   sinpi,   maxmag,   minmag,     remainder};

std::optional<Number> component(Lowering& lowering, OpenClOp opcode, const std::array<Numbers, 3>& operands,
                                std::size_t index) {
  const auto& [xs, ys, zs] = operands;
  const Number x = xs[index];
  const Number y = ys[index];
  const Number z = zs[index];
  switch (opcode) {
    case native_recip: return lowering.apply(Op::FDiv, lowering.real(1, x.format), x);
    case s_mad24:
    case u_mad24: return lowering.apply(Op::IAdd, lowering.apply(Op::IMul, x, y), z);
    case s_mad_hi:
    case u_mad_hi: return lowering.apply(Op::IAdd, lowering.apply(opcode == s_mad_hi ? s_mul_hi : u_mul_hi, x, y), z);
    case bitselect:
      return lowering.apply(
          Op::BitwiseXor, Number{x.low, x.high, {x.format.width}},
          lowering.apply(Op::BitwiseAnd, lowering.apply(Op::BitwiseXor, Number{x.low, x.high, {x.format.width}}, y),
                         z));
    case select:
      return lowering.select(
          lowering.test(xs.size() == 1 ? Op::INotEqual : Op::SLessThan, z, lowering.integer(0, z.format)), y, x);
    case cross: {
      if (index == 3) return lowering.real(0, x.format);
      const Number first = lowering.apply(Op::FMul, xs[(index + 1) % 3], ys[(index + 2) % 3]);
      return lowering.apply(Op::FSub, first, lowering.apply(Op::FMul, ys[(index + 1) % 3], xs[(index + 2) % 3]));
    }
    case normalize:
    case fast_normalize: {
      const Number size = lowering.apply(GlslOp::Sqrt, dot(lowering, xs, xs));
      const Number is_zero = lowering.test(Op::FOrdEqual, size, lowering.real(0, x.format));
      return lowering.select(is_zero, x, lowering.apply(Op::FDiv, x, size));
    }
    default: return std::nullopt;
  }
}

/// `vloadn` and `vstoren`, and their forms for halves, go through a pointer to one component.
void move_vector(Lowering& lowering, std::span<const Id> operands, bool stores) {
  const Numbers stored = stores ? lowering.numbers(operands[0]) : Numbers();
  const std::size_t count = stores ? stored.size() : std::min(lowering.result_type().component_count(), 16U);
  const Number offset = lowering.numbers(operands[stores])[0];
  Pointer pointer = lowering.pointer(operands[1 + stores]);
  const ScalarFormat in_memory = Lowering::format_of(pointer.target.type);
  const auto converted = [&](const Number& number, ScalarFormat format) {
    return number.format.width == format.width ? number : lowering.convert(Op::FConvert, number, format);
  };
  pointer = advance(lowering, pointer, offset, count * in_memory.width / 8);
  Numbers loaded;
  for (std::size_t index = 0; index < count; ++index) {
    const Pointer part = advance(lowering, pointer, lowering.integer(index), in_memory.width / 8);
    if (stores) store(lowering, part, Lowering::value_of({converted(stored[index], in_memory)}));
    if (!stores)
      loaded.push_back(
          converted(lowering.numbers(load(lowering, part), part.target.type)[0], lowering.result_format()));
  }
  if (!stores) lowering.define(loaded);
}

/// `sincos` and `fract` store a second result through a pointer.
void lower_pair(Lowering& lowering, OpenClOp opcode, Id operand, Id pointer) {
  Numbers results;
  Numbers stored;
  for (const Number& x : lowering.numbers(operand)) {
    stored.push_back(lowering.apply(opcode == sincos ? GlslOp::Cos : GlslOp::Floor, x));
    if (opcode == sincos) {
      results.push_back(lowering.apply(GlslOp::Sin, x));
      continue;
    }
    const Number below_one =
        lowering.integer(ScalarComputation{.result = x.format}.rounded(1).value_or(1) - 1, x.format);
    const Number rest = lowering.apply(Op::FSub, x, stored.back());
    const Number held = lowering.select(lowering.test(Op::FOrdGreaterThan, rest, below_one), below_one, rest);
    results.push_back(
        lowering.select(lowering.test(Op::FOrdEqual, x, stored.back()), lowering.real(0, x.format), held));
  }
  store(lowering, lowering.pointer(pointer), Lowering::value_of(stored));
  lowering.define(results);
}

bool lower_function(Lowering& lowering, OpenClOp opcode, std::span<const Id> operands) {
  // The functions of half precision are listed in the same order as the native ones.
  if (opcode >= half_cos && opcode <= half_tan)
    opcode = OpenClOp{std::to_underlying(opcode) - std::to_underlying(half_cos) + std::to_underlying(native_cos)};
  if (opcode == prefetch) return true;
  if ((opcode == sincos || opcode == fract) && operands.size() == 2) {
    lower_pair(lowering, opcode, operands[0], operands[1]);
    return true;
  }
  const bool stores = opcode == vstoren || opcode == vstore_half || opcode == vstore_halfn;
  if ((stores || opcode == vloadn || opcode == vload_half || opcode == vload_halfn) && operands.size() >= 2U + stores) {
    move_vector(lowering, operands, stores);
    return true;
  }
  const Same* same = std::ranges::find(same_functions, opcode, &Same::opcode);
  const bool is_renamed = same != std::end(same_functions);
  if (is_renamed && same->what.set == ExtSet::Glsl) return lower_glsl(lowering, GlslOp{same->what.number}, operands);
  if (is_renamed || std::ranges::contains(own_functions, opcode)) {
    lower_by_component(lowering, is_renamed ? same->what : opcode, operands);
    return true;
  }
  if (operands.empty() || operands.size() > 3 || (opcode >= vloadn && opcode <= printf)) return false;
  std::array<Numbers, 3> values;
  for (std::size_t position = 0; position < operands.size(); ++position)
    values[position] = lowering.numbers(operands[position]);
  Numbers result;
  for (std::size_t index = 0; index < std::min<std::size_t>(values[0].size(), 16); ++index) {
    const std::optional<Number> part = component(lowering, opcode, values, index);
    if (!part) return false;
    result.push_back(*part);
  }
  lowering.define(result);
  return true;
}

}  // namespace
}  // namespace opencl

bool lower_opencl(Lowering& lowering, OpenClOp opcode, std::span<const Id> operands) {
  return opencl::lower_function(lowering, opcode, operands);
}

}  // namespace spirv::run
