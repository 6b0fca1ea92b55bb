// These are the rows for conversions, and for making and taking apart composites.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule to_floats = any_floats.or_cooperative();
constexpr OperandRule from_floats = to_floats.like(result, SameCount);
constexpr OperandRule from_ints = ints.or_cooperative().like(result, SameCount);
constexpr OperandRule resized_ints = from_ints.like(result, SameCount | OtherWidth);
constexpr OperandRule generic_pointer = any.pointer({StorageClass::Generic});
constexpr OperandRule specific_pointer = any.pointer(
    {StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Function, StorageClass::CodeSectionINTEL});
constexpr OperandRule part = any.forwarded();
/// One 64-bit integer, or its halves.
constexpr OperandRule handle = uints.bits(32 | 64);

constexpr Operation table[] = {
    {Conversions, {ConvertFToU}, Pure, uints.or_cooperative(), {from_floats}},
    {Conversions, {ConvertFToS}, Pure, ints.or_cooperative(), {from_floats}},
    {Conversions, {ConvertSToF, ConvertUToF}, Pure, to_floats, {from_ints}},
    {Conversions, {UConvert}, Pure, uints.or_cooperative(), {resized_ints}},
    {Conversions, {SConvert}, Pure, ints.or_cooperative(), {resized_ints}},
    {Conversions, {FConvert}, Pure, to_floats, {from_floats}},
    {Conversions, {QuantizeToF16}, Pure, floats.bits(32), {same}},
    {Conversions, {SatConvertSToU, SatConvertUToS}, Pure, ints, {ints.like(result, SameCount)}},
    {Conversions, {ConvertFToBF16INTEL}, Pure, ints.bits(16), {floats.bits(32).like(result, SameCount)}},
    {Conversions, {ConvertBF16ToFINTEL}, Pure, floats.bits(32), {ints.bits(16).like(result, SameCount)}},
    {Conversions, {RoundFToTF32INTEL}, Pure, floats.bits(32), {same}},

    {Conversions, {Bitcast}, Pure, any, {part}},
    {Conversions, {BitcastExtractEXT}, Pure, numbers, {numbers.like(result, SameCount), integer}},
    {Conversions, {ConvertPtrToU}, Pure, uints, {part}},
    {Conversions, {ConvertUToPtr}, Pure, any, {ints}},
    {Conversions, {PtrCastToGeneric}, Pure, generic_pointer, {specific_pointer.like(result, SameType).forwarded()}},
    {Conversions,
     {GenericCastToPtr, GenericCastToPtrExplicit},
     Pure,
     specific_pointer,
     {generic_pointer.like(result, SameType).forwarded()}},
    {Conversions, {PtrCastToCrossWorkgroupALTERA, CrossWorkgroupCastToPtrALTERA}, Pure, pointer, {pointer.forwarded()}},
    {Conversions, {ConvertUToAccelerationStructureKHR}, Pure, acceleration_structure, {handle}},
    {Conversions, {ConvertUToImageNV, ConvertHandleToImageINTEL}, Pure, image, {ints}},
    {Conversions, {ConvertUToSamplerNV, ConvertHandleToSamplerINTEL}, Pure, sampler, {ints}},
    {Conversions, {ConvertUToSampledImageNV, ConvertHandleToSampledImageINTEL}, Pure, sampled_image, {ints}},
    {Conversions, {ConvertImageToUNV}, Pure, handle, {image.forwarded()}},
    {Conversions, {ConvertSamplerToUNV}, Pure, handle, {sampler.forwarded()}},
    {Conversions, {ConvertSampledImageToUNV}, Pure, handle, {sampled_image.forwarded()}},

    {Composites, {VectorExtractDynamic}, Pure, any, {any.vector().forwarded(), integer}},
    {Composites, {VectorInsertDynamic}, Pure, any.vector(), {same.forwarded(), any.forwarded(), integer}},
    {Composites,
     {VectorShuffle},
     Pure,
     any.vector(),
     {any.vector().like(result, SameComponent).forwarded(), any.vector().like(result, SameComponent).forwarded()}},
    {Composites,
     {CompositeConstruct, CompositeConstructReplicateEXT, CompositeExtract, CopyLogical},
     Pure,
     any,
     {part}},
    {Composites, {CompositeInsert}, Pure, any, {part, same.forwarded()}},
    {Composites, {CopyObject}, Pure, any, {same.forwarded()}},
    {Composites, {Transpose}, Pure, any.matrix(), {any.matrix().like(result, SameComponent)}},
    {Composites, {ConditionalCopyObjectINTEL}, Pure, any, {part}},

    {Miscellany, {Undef, PoisonKHR}, Pure, any},
    {Miscellany, {FreezeKHR, ArithmeticFenceEXT}, Pure, any, {same.forwarded()}},
    {Miscellany, {ExpectKHR}, Pure, made_of(ints.elements | bools.elements), {same, same}},
    {Miscellany, {AssumeTrueKHR}, Writes, no_result, {boolean}},
    {Miscellany, {SizeOf}, Pure, int32, {pointer}},
    {Miscellany, {ReadClockKHR}, Writes, handle, {scope}},
    {Miscellany, {IsHelperInvocationEXT}, Writes, boolean},
};

}  // namespace

Table conversions() { return table; }

}  // namespace spirv::rows
