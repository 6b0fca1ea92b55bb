// These are the rows for variables, pointers, loads and stores, atomics and barriers.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule base = pointer.forwarded();
constexpr OperandRule target = pointer.like(result, SameType);

constexpr Operation table[] = {
    {Memory, {Variable}, Pure, pointer, {literal, same.stored()}},
    {Memory, {UntypedVariableKHR}, Pure, pointer, {literal, type_id, any.stored()}},
    {Memory, {VariableLengthArrayINTEL}, Pure, pointer, {integer}},
    {Memory, {UntypedVariableLengthArrayINTEL}, Pure, pointer, {type_id, integer}},
    {Memory, {SaveMemoryINTEL}, Reads, pointer},
    {Memory, {RestoreMemoryINTEL}, Writes, no_result, {pointer}},

    {Memory, {Load}, Reads, any, {target.read()}},
    {Memory, {Store}, Writes, no_result, {pointer.written(), same_as(0).stored()}},
    {Memory, {CopyMemory}, Writes, no_result, {pointer.written(), pointer.like(0, SameType).read()}},
    {Memory, {CopyMemorySized}, Writes, no_result, {pointer.written(), pointer.read(), integer}},
    {Memory, {PredicatedLoadINTEL}, Reads, numbers, {target.read(), boolean, same}},
    {Memory, {PredicatedStoreINTEL}, Writes, no_result, {pointer.written(), numbers.like(0, SameType), boolean}},
    {Memory, {MaskedGatherINTEL}, Reads, any.vector(), {any.vector().read(), literal, bools.vector(), any}},
    {Memory,
     {MaskedScatterINTEL},
     Writes,
     no_result,
     {any.vector().stored(), any.vector().written(), literal, bools.vector()}},
    {Memory, {UntypedPrefetchKHR}, Writes, no_result, {pointer, integer, int32, int32, int32}},

    {Memory, {AccessChain, InBoundsAccessChain}, Pure, pointer, {base, integer}},
    {Memory, {PtrAccessChain, InBoundsPtrAccessChain}, Pure, pointer, {base, integer, integer}},
    {Memory, {UntypedAccessChainKHR, UntypedInBoundsAccessChainKHR}, Pure, pointer, {type_id, base, integer}},
    {Memory,
     {UntypedPtrAccessChainKHR, UntypedInBoundsPtrAccessChainKHR},
     Pure,
     pointer,
     {type_id, base, integer, integer}},
    {Memory, {RawAccessChainNV}, Pure, pointer, {base, integer.constant(), int32, int32}},
    {Memory, {BufferPointerEXT}, Pure, pointer, {base}},
    {Memory, {ArrayLength}, Pure, uints.scalar(), {structure.pointer()}},
    {Memory, {UntypedArrayLengthKHR}, Pure, uints.scalar(), {type_id, pointer}},
    {Memory, {GenericPtrMemSemantics}, Pure, uint32, {any.pointer({StorageClass::Generic})}},
    {Memory, {PtrEqual, PtrNotEqual}, Pure, boolean, {pointer, pointer}},
    {Memory, {PtrDiff}, Pure, integer, {pointer, pointer}},

    {Atomics, {AtomicLoad}, Writes, numbers.scalar(), {target.read(), scope, semantics}},
    {Atomics, {AtomicStore}, Writes, no_result, {numbers.scalar().pointer().written(), scope, semantics, same_as(0)}},
    {Atomics, {AtomicExchange}, Writes, numbers, {target.updated(), scope, semantics, same}},
    {Atomics,
     {AtomicCompareExchange, AtomicCompareExchangeWeak},
     Writes,
     integer,
     {target.updated(), scope, semantics, semantics, same, same}},
    {Atomics, {AtomicIIncrement, AtomicIDecrement}, Writes, integer, {target.updated(), scope, semantics}},
    {Atomics,
     {AtomicIAdd, AtomicISub, AtomicSMin, AtomicUMin, AtomicSMax, AtomicUMax, AtomicAnd, AtomicOr, AtomicXor},
     Writes,
     integer,
     {target.updated(), scope, semantics, same}},
    {Atomics,
     {AtomicFAddEXT, AtomicFMinEXT, AtomicFMaxEXT},
     Writes,
     floats,
     {target.updated(), scope, semantics, same}},
    {Atomics, {AtomicFlagTestAndSet}, Writes, boolean, {int32.pointer().updated(), scope, semantics}},
    {Atomics, {AtomicFlagClear}, Writes, no_result, {int32.pointer().written(), scope, semantics}},

    {Barriers,
     {ControlBarrier, ControlBarrierArriveINTEL, ControlBarrierWaitINTEL},
     Writes,
     no_result,
     {scope, scope, semantics}},
    {Barriers, {MemoryBarrier}, Writes, no_result, {scope, semantics}},
    {Barriers, {NamedBarrierInitialize}, Writes, declared_by(TypeNamedBarrier), {int32}},
    {Barriers, {MemoryNamedBarrier}, Writes, no_result, {declared_by(TypeNamedBarrier), scope, semantics}},
    {Barriers, {BeginInvocationInterlockEXT, EndInvocationInterlockEXT}, Writes},
};

}  // namespace

Table memory() { return table; }

}  // namespace spirv::rows
