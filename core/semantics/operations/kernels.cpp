// These are the rows for OpenCL's pipes, and for its queues and events.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule pipe = declared_by(TypePipe);
constexpr OperandRule reservation = declared_by(TypeReserveId);
constexpr OperandRule packet = any.pointer({StorageClass::Generic});
constexpr OperandRule queue = declared_by(TypeQueue);
constexpr OperandRule event = declared_by(TypeDeviceEvent);
constexpr OperandRule events = event.pointer();

constexpr Operation table[] = {
    {Kernels, {ReadPipe}, Writes, int32, {pipe.read(), packet.written(), int32, int32}},
    {Kernels, {WritePipe}, Writes, int32, {pipe.written(), packet.read(), int32, int32}},
    {Kernels, {ReservedReadPipe}, Writes, int32, {pipe.read(), reservation, int32, packet.written(), int32, int32}},
    {Kernels, {ReservedWritePipe}, Writes, int32, {pipe.written(), reservation, int32, packet.read(), int32, int32}},
    {Kernels, {ReserveReadPipePackets, ReserveWritePipePackets}, Writes, reservation, {pipe, int32, int32, int32}},
    {Kernels, {CommitReadPipe, CommitWritePipe}, Writes, no_result, {pipe, reservation, int32, int32}},
    {Kernels,
     {GroupReserveReadPipePackets, GroupReserveWritePipePackets},
     Writes,
     reservation,
     {scope, pipe, int32, int32, int32}},
    {Kernels, {GroupCommitReadPipe, GroupCommitWritePipe}, Writes, no_result, {scope, pipe, reservation, int32, int32}},
    {Kernels, {IsValidReserveId}, Pure, boolean, {reservation}},
    {Kernels, {GetNumPipePackets, GetMaxPipePackets}, Writes, int32, {pipe, int32, int32}},
    {Kernels, {CreatePipeFromPipeStorage}, Writes, pipe, {declared_by(TypePipeStorage).forwarded()}},

    {Kernels, {EnqueueMarker}, Writes, int32, {queue, int32, events.read(), events.written()}},
    {Kernels,
     {EnqueueKernel},
     Writes,
     int32,
     {queue, int32, structure, int32, events.read(), events.written(), function_id, pointer.updated(), int32, int32,
      int32}},
    {Kernels,
     {GetKernelNDrangeSubGroupCount, GetKernelNDrangeMaxSubGroupSize},
     Writes,
     int32,
     {structure, function_id, pointer, int32, int32}},
    {Kernels, {GetKernelLocalSizeForSubgroupCount}, Writes, int32, {int32, function_id, pointer, int32, int32}},
    {Kernels,
     {GetKernelWorkGroupSize, GetKernelPreferredWorkGroupSizeMultiple, GetKernelMaxNumSubgroups},
     Writes,
     int32,
     {function_id, pointer, int32, int32}},
    {Kernels, {RetainEvent, ReleaseEvent}, Writes, no_result, {event}},
    {Kernels, {CreateUserEvent}, Writes, event},
    {Kernels, {IsValidEvent}, Writes, boolean, {event}},
    {Kernels, {SetUserEventStatus}, Writes, no_result, {event, int32}},
    {Kernels, {CaptureEventProfilingInfo}, Writes, no_result, {event, int32, pointer.written()}},
    {Kernels, {GetDefaultQueue}, Writes, queue},
    {Kernels, {BuildNDRange}, Pure, structure, {any, same_as(0), same_as(0)}},
};

}  // namespace

Table kernels() { return table; }

}  // namespace spirv::rows
