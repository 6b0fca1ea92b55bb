// These are the rows for arithmetic, bits, comparisons and derivatives.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule elementwise_ints = matching_ints.or_cooperative();
constexpr OperandRule same_floats = any_floats.like(result, SameComponent);
constexpr OperandRule compared_floats = floats.like(result, SameCount);
/// A vector, or four bytes packed into one integer.
constexpr OperandRule dot_operand = ints;

constexpr Operation table[] = {
    {Arithmetic, {SNegate}, Pure, ints.or_cooperative(), {elementwise_ints}},
    {Arithmetic, {IAdd, ISub, IMul, SDiv}, Pure, ints.or_cooperative(), {elementwise_ints, elementwise_ints}},
    {Arithmetic, {SRem, SMod}, Pure, ints, {matching_ints, matching_ints}},
    {Arithmetic, {UDiv}, Pure, uints.or_cooperative(), {same, same}},
    {Arithmetic, {UMod}, Pure, uints, {same, same}},
    {Arithmetic, {FNegate}, Pure, floats.or_cooperative(), {same}},
    {Arithmetic, {FAdd, FSub, FMul, FDiv}, Pure, floats.or_cooperative(), {same, same}},
    {Arithmetic, {FRem, FMod}, Pure, floats, {same, same}},
    {Arithmetic, {FmaKHR}, Pure, floats, {same, same, same}},
    {Arithmetic, {IAddCarry, ISubBorrow, UMulExtended}, Pure, uints.pair(), {same, same}},
    {Arithmetic, {SMulExtended}, Pure, ints.pair(), {same, same}},

    {Arithmetic, {VectorTimesScalar}, Pure, floats.vector(), {same, component_of(result)}},
    {Arithmetic, {MatrixTimesScalar}, Pure, plain_numbers.matrix().or_cooperative(), {same, component_of(result)}},
    {Arithmetic, {VectorTimesMatrix}, Pure, floats.vector(), {same_floats.vector(), same_floats.matrix()}},
    {Arithmetic, {MatrixTimesVector}, Pure, floats.vector(), {same_floats.matrix(), same_floats.vector()}},
    {Arithmetic, {MatrixTimesMatrix}, Pure, floats.matrix(), {same_floats.matrix(), same_floats.matrix()}},
    {Arithmetic, {OuterProduct}, Pure, floats.matrix(), {same_floats.vector(), same_floats.vector()}},
    {Arithmetic,
     {Dot},
     Pure,
     made_of(OperandRule::Ieee | OperandRule::BFloat).scalar(),
     {same_floats.vector(), same_as(0)}},

    {Arithmetic, {SDot, SUDot}, Pure, integer, {dot_operand, dot_operand.like(0, SameCount | SameWidth)}},
    {Arithmetic, {UDot}, Pure, uints.scalar(), {dot_operand, dot_operand.like(0, SameCount | SameWidth)}},
    {Arithmetic,
     {SDotAccSat, SUDotAccSat},
     Pure,
     integer,
     {dot_operand, dot_operand.like(0, SameCount | SameWidth), same}},
    {Arithmetic, {UDotAccSat}, Pure, uints.scalar(), {dot_operand, dot_operand.like(0, SameCount | SameWidth), same}},
    {Arithmetic, {FDot2MixAcc32VALVE}, Pure, float32, {any_floats.bits(16).vector(2), same_as(0), same}},
    {Arithmetic, {FDot2MixAcc16VALVE}, Pure, any_floats.bits(16).scalar(), {same_floats.vector(2), same_as(0), same}},
    {Arithmetic,
     {FDot4MixAcc32VALVE},
     Pure,
     float32,
     {any_floats.bits(8).vector(4), any_floats.bits(8).vector(4), same}},

    {Arithmetic, {UCountLeadingZerosINTEL, UCountTrailingZerosINTEL}, Pure, ints, {matching_ints}},
    {Arithmetic,
     {AbsISubINTEL, AbsUSubINTEL, IAddSatINTEL, UAddSatINTEL, IAverageINTEL, UAverageINTEL, IAverageRoundedINTEL,
      UAverageRoundedINTEL, ISubSatINTEL, USubSatINTEL, IMul32x16INTEL, UMul32x16INTEL},
     Pure,
     ints,
     {matching_ints, matching_ints}},

    {Bits,
     {ShiftRightLogical, ShiftRightArithmetic, ShiftLeftLogical},
     Pure,
     ints,
     {matching_ints, ints.like(result, SameCount)}},
    {Bits, {BitwiseOr, BitwiseXor, BitwiseAnd}, Pure, ints, {matching_ints, matching_ints}},
    {Bits, {Not}, Pure, ints, {matching_ints}},
    {Bits, {BitFieldInsert}, Pure, ints, {same, same, integer, integer}},
    {Bits, {BitFieldSExtract, BitFieldUExtract}, Pure, ints, {same, integer, integer}},
    {Bits, {BitReverse}, Pure, ints, {same}},
    {Bits, {BitCount}, Pure, ints, {ints.like(result, SameCount)}},
    {Bits, {BitwiseFunctionINTEL}, Pure, ints, {same, same, same, int32.constant()}},

    {Comparisons, {Any, All}, Pure, boolean, {bools.vector()}},
    {Comparisons, {IsNan, IsInf, IsFinite, IsNormal, SignBitSet}, Pure, bools, {compared_floats}},
    {Comparisons,
     {LessOrGreater, Ordered, Unordered, FOrdEqual, FUnordEqual, FOrdNotEqual, FUnordNotEqual, FOrdLessThan,
      FUnordLessThan, FOrdGreaterThan, FUnordGreaterThan, FOrdLessThanEqual, FUnordLessThanEqual, FOrdGreaterThanEqual,
      FUnordGreaterThanEqual},
     Pure,
     bools,
     {compared_floats, compared_floats.like(0, SameType)}},
    {Comparisons,
     {IEqual, INotEqual, UGreaterThan, SGreaterThan, UGreaterThanEqual, SGreaterThanEqual, ULessThan, SLessThan,
      ULessThanEqual, SLessThanEqual},
     Pure,
     bools,
     {ints.like(result, SameCount), ints.like(0, SameCount | SameWidth)}},
    {Comparisons, {LogicalEqual, LogicalNotEqual, LogicalOr, LogicalAnd}, Pure, bools, {same, same}},
    {Comparisons, {LogicalNot}, Pure, bools, {same}},
    {Comparisons, {Select}, Pure, any, {bools, same.forwarded(), same.forwarded()}},

    {Derivatives,
     {DPdx, DPdy, Fwidth, DPdxFine, DPdyFine, FwidthFine, DPdxCoarse, DPdyCoarse, FwidthCoarse},
     Convergent,
     floats,
     {same}},
};

}  // namespace

Table arithmetic() { return table; }

}  // namespace spirv::rows
