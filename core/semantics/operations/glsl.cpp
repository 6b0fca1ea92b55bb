// These are the rows for GLSL.std.450.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum GlslOp;

constexpr OperandRule short_floats = floats.bits(16 | 32);
constexpr OperandRule exponents = ints.like(result, SameCount);
constexpr OperandRule vec2 = float32.vector(2);
constexpr OperandRule vec4 = float32.vector(4);
constexpr OperandRule float64 = floats.scalar().bits(64);
constexpr OperandRule measured = floats.like(result, SameComponent);
constexpr OperandRule interpolant = any.read();

constexpr Operation table[] = {
    {Extended,
     {Round, RoundEven, Trunc, FAbs, FSign, Floor, Ceil, Fract, Sqrt, InverseSqrt, Normalize},
     Pure,
     floats,
     {same}},
    {Extended, {FMin, FMax, NMin, NMax, Step, Reflect}, Pure, floats, {same, same}},
    {Extended, {FClamp, NClamp, FMix, SmoothStep, Fma, FaceForward}, Pure, floats, {same, same, same}},
    {Extended,
     {Radians, Degrees, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp, Log, Exp2, Log2},
     Pure,
     short_floats,
     {same}},
    {Extended, {Atan2, Pow}, Pure, short_floats, {same, same}},

    {Extended, {SAbs, SSign, FindILsb}, Pure, ints, {matching_ints}},
    {Extended, {FindSMsb, FindUMsb}, Pure, ints.bits(32), {matching_ints}},
    {Extended, {UMin, SMin, UMax, SMax}, Pure, ints, {matching_ints, matching_ints}},
    {Extended, {UClamp, SClamp, IMix}, Pure, ints, {matching_ints, matching_ints, matching_ints}},

    {Extended, {Modf}, Writes, floats, {same, same.pointer().written()}},
    {Extended, {ModfStruct}, Pure, floats.pair(), {same}},
    {Extended, {Frexp}, Writes, floats, {same, exponents.pointer().written()}},
    {Extended, {FrexpStruct}, Pure, structure, {floats}},
    {Extended, {Ldexp}, Pure, floats, {same, exponents}},

    {Extended, {PackSnorm4x8, PackUnorm4x8}, Pure, int32, {vec4}},
    {Extended, {PackSnorm2x16, PackUnorm2x16, PackHalf2x16}, Pure, int32, {vec2}},
    {Extended, {PackDouble2x32}, Pure, float64, {int32.vector(2)}},
    {Extended, {UnpackSnorm4x8, UnpackUnorm4x8}, Pure, vec4, {int32}},
    {Extended, {UnpackSnorm2x16, UnpackUnorm2x16, UnpackHalf2x16}, Pure, vec2, {int32}},
    {Extended, {UnpackDouble2x32}, Pure, int32.vector(2), {float64}},

    {Extended, {Length}, Pure, floats.scalar(), {measured}},
    {Extended, {Distance}, Pure, floats.scalar(), {measured, floats.like(0, SameCount | SameComponent)}},
    {Extended, {Cross}, Pure, floats.vector(3), {same, same}},
    {Extended, {Refract}, Pure, floats, {same, same, floats.scalar()}},
    {Extended, {Determinant}, Pure, floats.scalar(), {measured.matrix()}},
    {Extended, {MatrixInverse}, Pure, floats.matrix(), {same}},

    {Extended, {InterpolateAtCentroid}, Convergent, short_floats, {interpolant}},
    {Extended, {InterpolateAtSample}, Convergent, short_floats, {interpolant, int32}},
    {Extended, {InterpolateAtOffset}, Convergent, short_floats, {interpolant, short_floats.vector(2)}},
};

}  // namespace

Table glsl() { return table; }

}  // namespace spirv::rows
