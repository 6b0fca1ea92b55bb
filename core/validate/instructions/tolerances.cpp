// These are the places where the specification asks more than `spirv-val` does. Real modules lean on that, so breaking
// only the stricter rule is a warning.
#include <algorithm>

#include "semantics/operations/vocabulary.h"
#include "validate/instructions/rows.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

using enum Op;

/// Of the opcodes that are no vendor's alone, or whose vendor's others are checked.
constexpr Op unenforced[] = {
    ArithmeticFenceEXT,
    ConvertImageToUNV,
    ConvertSampledImageToUNV,
    ConvertSamplerToUNV,
    ConvertUToImageNV,
    ConvertUToSampledImageNV,
    ConvertUToSamplerNV,
    ExecuteCallableNV,
    FetchMicroTriangleVertexBarycentricNV,
    FetchMicroTriangleVertexPositionNV,
    FreezeKHR,
    GenericPtrMemSemantics,
    GroupNonUniformPartitionEXT,
    GroupNonUniformQuadAllKHR,
    GroupNonUniformQuadAnyKHR,
    HitObjectRecordHitMotionNV,
    HitObjectRecordHitWithIndexMotionNV,
    HitObjectRecordMissMotionNV,
    IgnoreIntersectionNV,
    ImageSampleFootprintNV,
    SizeOf,
    TerminateRayNV,
    TraceMotionNV,
    TraceNV,
    TraceRayMotionNV,
    UntypedGroupAsyncCopyKHR,
    UntypedPrefetchKHR,
    WritePackedPrimitiveIndices4x8NV,
};

struct Tolerance {
  Op opcode;
  Position position;
  OperandRule rule;
};

constexpr OperandRule any_ballot = rows::uints.vector(4);
constexpr OperandRule any_positions = rows::any_floats.vector(3).array(2);
constexpr OperandRule any_radii = rows::any_floats.scalar().array(2);

constexpr Tolerance tolerances[] = {
    {Dot, 1, rows::any_floats.vector().like(0, rows::SameCount | rows::SameComponent)},
    {FDot2MixAcc16VALVE, 1, rows::any_floats.vector().like(0, rows::SameComponent)},
    {FDot2MixAcc32VALVE, 1, rows::any_floats.vector().like(0, rows::SameComponent)},
    {InBoundsPtrAccessChain, 1, rows::any},
    {RawAccessChainNV, 0, rows::any},
    {ImageRead, 1, rows::numbers},
    {ImageSparseRead, 1, rows::numbers},
    {ImageWrite, 1, rows::numbers},
    {GroupBroadcast, 2, rows::any},
    {GroupNonUniformBallot, the_result, any_ballot},
    {GroupNonUniformInverseBallot, 1, any_ballot},
    {GroupNonUniformBallotBitExtract, 1, any_ballot},
    {GroupNonUniformBallotBitCount, 2, any_ballot},
    {GroupNonUniformBallotFindLSB, 1, any_ballot},
    {GroupNonUniformBallotFindMSB, 1, any_ballot},
    {GroupNonUniformFMax, the_result, rows::any_floats},
    {CreatePipeFromPipeStorage, 0, rows::any},
    {HitObjectGetLSSPositionsNV, the_result, any_positions},
    {HitObjectGetLSSRadiiNV, the_result, any_radii},
    {RayQueryGetIntersectionLSSPositionsNV, the_result, any_positions},
    {RayQueryGetIntersectionLSSRadiiNV, the_result, any_radii},
    {CooperativeMatrixLoadKHR, 1, rows::integer.constant()},
    {CooperativeMatrixStoreKHR, 2, rows::integer.constant()},
    {CooperativeMatrixTransposeNV, 0, rows::declared_by(TypeCooperativeMatrixKHR)},
    {CooperativeVectorMatrixMulNV, 0, rows::any},
    {CooperativeVectorMatrixMulNV, 9, rows::any},
    {CooperativeVectorMatrixMulAddNV, 0, rows::any},
    {CooperativeVectorMatrixMulAddNV, 12, rows::any},
    {CooperativeVectorOuterProductAccumulateNV, 4, rows::int32},
    {CooperativeVectorOuterProductAccumulateNV, 5, rows::int32},
    {ExtractSubArrayQCOM, 1, rows::ints.bits(32)},
};

/// An operand of a cooperative type passes for the result's type if it has the same shape.
std::optional<OperandRule> tolerated_cooperative_operand(const Subject& subject) {
  const Op opcode = subject.opcode();
  const Type result = subject.result();
  if (opcode < FNegate || opcode > FMod) return std::nullopt;
  if (result.opcode() == TypeVectorIdEXT && result.scalar().is_float()) {
    return rows::declared_by(TypeVectorIdEXT).like(rows::result, rows::SameCount);
  }
  if (!result.is(TypeKind::CooperativeMatrix)) return std::nullopt;
  const OperandRule components = result.scalar().is_float() ? rows::any_floats
                                 : opcode == UDiv           ? rows::uints
                                                            : rows::ints;
  return components.shaped(rows::CooperativeMatrix)
      .like(rows::result, rows::SameCount | (result.scalar().is_int() ? rows::SameWidth : 0));
}

}  // namespace

bool is_enforced(Op opcode) {
  const InstructionSpec& spec = *find_instruction(opcode);
  if (opcode == PredicatedLoadINTEL || opcode == PredicatedStoreINTEL) return true;
  const bool is_vendors = spec.name.ends_with("INTEL") || spec.name.ends_with("ALTERA") || spec.name.ends_with("AMD");
  const bool is_filter = spec.name.starts_with("OpImage") && spec.name.ends_with("QCOM") && opcode != ImageGatherQCOM;
  const bool is_uniform_group = opcode >= GroupIMulKHR && opcode <= GroupLogicalXorKHR;
  const bool is_enqueue =
      find_operation(opcode)->topic == Topic::Kernels && !spec.name.contains("Pipe") && opcode != IsValidReserveId;
  return !is_vendors && !is_filter && !is_uniform_group && !is_enqueue && !spec.name.starts_with("OpSubgroup") &&
         !std::ranges::contains(unenforced, opcode);
}

std::optional<OperandRule> tolerated_rule(const Subject& subject, Position position) {
  if (subject.operation().set() == ExtSet::AmdTrinary || !is_enforced(subject.opcode())) return rows::any;
  if (subject.operation().set() == ExtSet::Glsl && is_microscaling(subject.result())) return rows::any;
  if (subject.instruction().opcode() == SpecConstantOp && is_typed_access_chain(subject.opcode())) return rows::any;
  for (const Tolerance& tolerance : tolerances) {
    if (tolerance.opcode == subject.opcode() && tolerance.position == position) return tolerance.rule;
  }
  return position == the_result ? std::nullopt : tolerated_cooperative_operand(subject);
}

}  // namespace spirv::validate
