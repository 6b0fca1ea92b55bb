// These are the rows for OpenCL.std.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum OpenClOp;

using enum StorageClass;

constexpr OperandRule writable(OperandRule pointee) {
  return pointee.pointer({Generic, CrossWorkgroup, Workgroup, Function}).written();
}
constexpr OperandRule readable(OperandRule pointee) {
  return pointee.pointer({UniformConstant, Generic, CrossWorkgroup, Workgroup, Function}).read();
}

constexpr OperandRule exponents = ints.bits(32).like(result, SameCount);
constexpr OperandRule geometric = floats.sized({2, 3, 4});
constexpr OperandRule half = floats.scalar().bits(16);
constexpr OperandRule wide_floats = floats.bits(32 | 64);
constexpr OperandRule shuffled = plain_numbers.vector().sized({2, 4, 8, 16});

constexpr Operation table[] = {
    {Extended,
     {acos,  acosh, acospi, asin,  asinh, asinpi, atan,  atanh,  atanpi, cbrt,  ceil,    cos,     cosh, cospi, erfc,
      erf,   exp,   exp2,   exp10, expm1, fabs,   floor, lgamma, log,    log2,  log10,   log1p,   logb, rint,  round,
      rsqrt, sin,   sinh,   sinpi, sqrt,  tan,    tanh,  tanpi,  tgamma, trunc, degrees, radians, sign},
     Pure,
     floats,
     {same}},
    {Extended,
     {half_cos,   half_exp,    half_exp2,    half_exp10,   half_log,     half_log2,  half_log10,  half_recip,
      half_rsqrt, half_sin,    half_sqrt,    half_tan,     native_cos,   native_exp, native_exp2, native_exp10,
      native_log, native_log2, native_log10, native_recip, native_rsqrt, native_sin, native_sqrt, native_tan},
     Pure,
     floats,
     {same}},
    {Extended,
     {atan2,       atan2pi,   copysign,      fdim,        fmax,        fmin,        fmod,
      hypot,       maxmag,    minmag,        nextafter,   pow,         powr,        remainder,
      half_divide, half_powr, native_divide, native_powr, fmax_common, fmin_common, step},
     Pure,
     floats,
     {same, same}},
    {Extended, {fma, mad, fclamp, mix, smoothstep}, Pure, floats, {same, same, same}},
    {Extended, {fract, modf, sincos}, Writes, floats, {same, writable(same)}},
    {Extended, {frexp, lgamma_r}, Writes, floats, {same, writable(exponents)}},
    {Extended, {remquo}, Writes, floats, {same, same, writable(exponents)}},
    {Extended, {ilogb}, Pure, ints.bits(32), {floats.like(result, SameCount)}},
    {Extended, {ldexp, pown, rootn}, Pure, floats, {same, exponents}},
    {Extended, {nan}, Pure, floats, {matching_ints}},

    {Extended, {cross}, Pure, floats.vector().sized({3, 4}), {same, same}},
    {Extended, {distance, fast_distance}, Pure, floats.scalar(), {geometric.like(result, SameComponent), same_as(0)}},
    {Extended, {length, fast_length}, Pure, floats.scalar(), {geometric.like(result, SameComponent)}},
    {Extended, {normalize, fast_normalize}, Pure, geometric, {same}},

    {Extended, {s_abs, u_abs, clz, ctz, popcount}, Pure, ints, {same}},
    {Extended,
     {s_abs_diff, u_abs_diff, s_add_sat, u_add_sat, s_hadd, u_hadd, s_rhadd, u_rhadd, s_max, u_max, s_min, u_min,
      s_mul_hi, u_mul_hi, rotate, s_sub_sat, u_sub_sat},
     Pure,
     ints,
     {same, same}},
    {Extended, {s_clamp, u_clamp, s_mad_hi, u_mad_hi, s_mad_sat, u_mad_sat}, Pure, ints, {same, same, same}},
    {Extended, {s_mul24, u_mul24}, Pure, ints.bits(32), {same, same}},
    {Extended, {s_mad24, u_mad24}, Pure, ints.bits(32), {same, same, same}},
    {Extended, {u_upsample, s_upsample}, Pure, ints.bits(16 | 32 | 64), {ints.like(result, SameCount), same_as(0)}},

    {Extended, {bitselect}, Pure, plain_numbers, {same, same, same}},
    {Extended, {select}, Pure, plain_numbers, {same, same, matching_ints}},
    {Extended, {shuffle}, Pure, shuffled, {shuffled.like(result, SameComponent), matching_ints}},
    {Extended, {shuffle2}, Pure, shuffled, {shuffled.like(result, SameComponent), same_as(0), matching_ints}},

    {Extended, {vloadn}, Reads, plain_numbers.vector(), {size_type, readable(component_of(result))}},
    {Extended, {vstoren}, Writes, nothing, {plain_numbers.vector(), size_type, writable(component_of(0))}},
    {Extended, {vload_half}, Reads, floats.scalar(), {size_type, readable(half)}},
    {Extended, {vload_halfn, vloada_halfn}, Reads, floats.vector(), {size_type, readable(half)}},
    {Extended, {vstore_half, vstore_half_r}, Writes, nothing, {wide_floats.scalar(), size_type, writable(half)}},
    {Extended,
     {vstore_halfn, vstore_halfn_r, vstorea_halfn, vstorea_halfn_r},
     Writes,
     nothing,
     {wide_floats.vector(), size_type, writable(half)}},
    {Extended, {printf}, Writes, int32, {readable(any), any.read()}},
    {Extended, {prefetch}, Writes, nothing, {plain_numbers.pointer({CrossWorkgroup}), size_type}},
};

}  // namespace

Table opencl() { return table; }

}  // namespace spirv::rows
