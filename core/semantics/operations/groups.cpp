// These are the rows for what the invocations of a subgroup or a workgroup do together, and for primitives.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule ballot = uints.bits(32).vector(4);
constexpr OperandRule lane = uints.scalar();
constexpr OperandRule cluster_size = lane.constant();
constexpr OperandRule shared = made_of(ints.elements | floats.elements | bools.elements);
constexpr OperandRule event = declared_by(TypeEvent);
constexpr OperandRule copied = numbers.pointer({StorageClass::Workgroup, StorageClass::CrossWorkgroup});
constexpr OperandRule block_coordinate = int32.vector(2);

constexpr Operation table[] = {
    {Groups, {GroupNonUniformElect}, Convergent, boolean, {scope}},
    {Groups, {GroupNonUniformAll, GroupNonUniformAny}, Convergent, boolean, {scope, boolean}},
    {Groups, {GroupNonUniformAllEqual}, Convergent, boolean, {scope, shared}},
    {Groups, {GroupNonUniformBroadcastFirst}, Convergent, shared, {scope, same}},
    {Groups,
     {GroupNonUniformBroadcast, GroupNonUniformShuffle, GroupNonUniformShuffleXor, GroupNonUniformShuffleUp,
      GroupNonUniformShuffleDown, GroupNonUniformQuadBroadcast},
     Convergent,
     shared,
     {scope, same, lane}},
    {Groups, {GroupNonUniformQuadSwap}, Convergent, shared, {scope, same, lane.constant()}},
    {Groups, {GroupNonUniformRotateKHR}, Convergent, shared, {scope, same, lane, cluster_size}},
    {Groups, {GroupNonUniformBallot}, Convergent, ballot, {scope, boolean}},
    {Groups, {GroupNonUniformInverseBallot}, Convergent, boolean, {scope, ballot}},
    {Groups, {GroupNonUniformBallotBitExtract}, Convergent, boolean, {scope, ballot, lane}},
    {Groups, {GroupNonUniformBallotBitCount}, Convergent, lane, {scope, literal, ballot}},
    {Groups, {GroupNonUniformBallotFindLSB, GroupNonUniformBallotFindMSB}, Convergent, lane, {scope, ballot}},
    {Groups,
     {GroupNonUniformIAdd, GroupNonUniformIMul, GroupNonUniformSMin, GroupNonUniformSMax, GroupNonUniformBitwiseAnd,
      GroupNonUniformBitwiseOr, GroupNonUniformBitwiseXor},
     Convergent,
     ints,
     {scope, literal, same, ints}},
    {Groups, {GroupNonUniformUMin, GroupNonUniformUMax}, Convergent, uints, {scope, literal, same, ints}},
    {Groups,
     {GroupNonUniformFAdd, GroupNonUniformFMul, GroupNonUniformFMin, GroupNonUniformFMax},
     Convergent,
     floats,
     {scope, literal, same, ints}},
    {Groups,
     {GroupNonUniformLogicalAnd, GroupNonUniformLogicalOr, GroupNonUniformLogicalXor},
     Convergent,
     bools,
     {scope, literal, same, ints}},
    {Groups, {GroupNonUniformPartitionEXT}, Convergent, ballot, {shared}},
    {Groups,
     {GroupNonUniformQuadAllKHR, GroupNonUniformQuadAnyKHR, SubgroupAllKHR, SubgroupAnyKHR},
     Convergent,
     boolean,
     {boolean}},
    {Groups, {SubgroupAllEqualKHR}, Convergent, boolean, {shared}},
    {Groups, {SubgroupBallotKHR}, Convergent, ints.bits(32).vector(4), {boolean}},
    {Groups, {SubgroupFirstInvocationKHR}, Convergent, shared, {same}},
    {Groups, {SubgroupReadInvocationKHR}, Convergent, shared, {same, integer}},

    // Every invocation of the group has to reach these, so none may drop one whose result it does not use.
    {Groups, {GroupAll, GroupAny}, Writes, boolean, {scope, boolean}},
    {Groups, {GroupBroadcast}, Writes, numbers_or_bools, {scope, same, ints.sized({2, 3})}},
    {Groups,
     {GroupIAdd, GroupUMin, GroupSMin, GroupUMax, GroupSMax, GroupIMulKHR, GroupBitwiseAndKHR, GroupBitwiseOrKHR,
      GroupBitwiseXorKHR, GroupIAddNonUniformAMD, GroupUMinNonUniformAMD, GroupSMinNonUniformAMD,
      GroupUMaxNonUniformAMD, GroupSMaxNonUniformAMD},
     Writes,
     ints,
     {scope, literal, same}},
    {Groups,
     {GroupFAdd, GroupFMin, GroupFMax, GroupFMulKHR, GroupFAddNonUniformAMD, GroupFMinNonUniformAMD,
      GroupFMaxNonUniformAMD},
     Writes,
     any_floats,
     {scope, literal, same}},
    {Groups, {GroupLogicalAndKHR, GroupLogicalOrKHR, GroupLogicalXorKHR}, Writes, bools, {scope, literal, same}},
    {Groups,
     {GroupAsyncCopy},
     Writes,
     event,
     {scope, copied.written(), copied.like(1, SameType).read(), size_type, size_type, event}},
    {Groups,
     {UntypedGroupAsyncCopyKHR},
     Writes,
     event,
     {scope, pointer.written(), pointer.read(), integer, integer, integer, event}},
    {Groups, {GroupWaitEvents}, Writes, no_result, {scope, int32, event.pointer().read()}},

    {Groups, {SubgroupShuffleINTEL, SubgroupShuffleXorINTEL}, Convergent, numbers, {same, int32}},
    {Groups, {SubgroupShuffleDownINTEL, SubgroupShuffleUpINTEL}, Convergent, numbers, {same, same, int32}},
    {Groups, {SubgroupBlockReadINTEL}, Writes, numbers, {pointer.read()}},
    {Groups, {SubgroupBlockWriteINTEL}, Writes, no_result, {pointer.written(), numbers}},
    {Groups, {SubgroupBlockPrefetchINTEL}, Writes, no_result, {pointer, integer}},
    {Groups,
     {SubgroupImageBlockReadINTEL, SubgroupImageMediaBlockReadINTEL},
     Writes,
     numbers,
     {image.read(), block_coordinate}},
    {Groups,
     {SubgroupImageBlockWriteINTEL, SubgroupImageMediaBlockWriteINTEL},
     Writes,
     no_result,
     {image.written(), block_coordinate}},
    {Groups,
     {Subgroup2DBlockLoadINTEL, Subgroup2DBlockLoadTransformINTEL, Subgroup2DBlockLoadTransposeINTEL},
     Writes,
     no_result,
     {int32, int32, int32, int32, pointer.read(), integer, integer, integer, block_coordinate, pointer.written()}},
    {Groups,
     {Subgroup2DBlockPrefetchINTEL},
     Writes,
     no_result,
     {int32, int32, int32, int32, pointer, integer, integer, integer, block_coordinate}},
    {Groups,
     {Subgroup2DBlockStoreINTEL},
     Writes,
     no_result,
     {int32, int32, int32, int32, pointer.read(), pointer.written(), integer, integer, integer, block_coordinate}},
    {Groups, {SubgroupMatrixMultiplyAccumulateINTEL}, Writes, numbers, {int32, numbers, numbers, numbers}},

    {Primitives, {EmitVertex, EndPrimitive}, Writes},
    {Primitives, {EmitStreamVertex, EndStreamPrimitive}, Writes, no_result, {integer.constant()}},
    {Primitives, {SetMeshOutputsEXT}, Writes, no_result, {uint32, uint32}},
    {Primitives,
     {EmitMeshTasksEXT},
     Writes,
     no_result,
     {uint32, uint32, uint32, any.pointer({StorageClass::TaskPayloadWorkgroupEXT}).variable().read()}},
    {Primitives, {WritePackedPrimitiveIndices4x8NV}, Writes, no_result, {int32, int32}},
};

}  // namespace

Table groups() { return table; }

}  // namespace spirv::rows
