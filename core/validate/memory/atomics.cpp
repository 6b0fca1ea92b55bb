// These are the rules for atomics and barriers, beyond the types that the table of operations gives them.
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

/// Why atomics may not work on this storage, or null.
const char* atomic_storage_fault(const Context& context, StorageClass storage) {
  const bool is_shader = context.has(Capability::Shader);
  const char* not_vulkan = is_shader && context.is_vulkan() ? " in Vulkan" : nullptr;
  const char* not_opencl = context.is_opencl() ? " in OpenCL" : nullptr;
  switch (storage) {
    using enum StorageClass;
    case Workgroup: return nullptr;
    case Uniform:
    case Image:
    case StorageBuffer:
    case PhysicalStorageBuffer:
    case TaskPayloadWorkgroupEXT: return not_opencl;
    case Function: return is_shader ? " in a shader" : nullptr;
    case Generic: return not_opencl && context.options().target.name == "opencl1.2" ? " in OpenCL 1.2" : not_vulkan;
    case CrossWorkgroup: return not_vulkan;
    case AtomicCounter: return not_vulkan ? not_vulkan : not_opencl;
    default: return "";
  }
}

void check_atomic_type(Context& context, Instruction at, Type type) {
  using enum Capability;
  if (at.opcode() == Op::AtomicStore && context.type_of(at.argument(0)).is_untyped_pointer()) {
    context.expect_operand(type.is_number(), at, at.argument(3), "value", "a number");
  }
  if (type.is_int() && type.width() == 64) context.require(Int64Atomics, at, "A 64-bit atomic");
  if (type.is_vector()) {
    const bool is_packed = type.element().is_float() && type.width() == 16 && (type.count() == 2 || type.count() == 4);
    if (at.type() != 0 && context.expect_result(is_packed, at, "a scalar, or 2 or 4 16-bit floats")) {
      context.require(AtomicFloat16VectorNV, at, "An atomic on a vector");
    }
    return;
  }
  if (at.type() != 0 && !context.expect_result(!type.format().encoding, at, "an integer or an IEEE 754 float")) return;
  const bool adds = at.opcode() == Op::AtomicFAddEXT;
  if (!type.is_float() || !context.has(Shader)) return;
  if (!adds && at.opcode() != Op::AtomicFMinEXT && at.opcode() != Op::AtomicFMaxEXT) return;
  const Capability needed = type.width() == 16   ? (adds ? AtomicFloat16AddEXT : AtomicFloat16MinMaxEXT)
                            : type.width() == 64 ? (adds ? AtomicFloat64AddEXT : AtomicFloat64MinMaxEXT)
                                                 : (adds ? AtomicFloat32AddEXT : AtomicFloat32MinMaxEXT);
  if (!context.has(needed)) context.require(needed, at, sentence("{} on {} bits", {at.opcode(), type.width()}));
}

void check_atomic(Context& context, Instruction at) {
  const Id pointer = at.argument(0);
  const Type type = context.type_of(pointer);
  if (const char* fault = type.is_pointer() ? atomic_storage_fault(context, type.storage_class()) : nullptr) {
    context
        .error(code::wrong_storage_class, at, "The pointer {} is into {} storage, which has no atomics{}.",
               {Ref{pointer}, type.storage_class(), fault})
        .standalone("None", 4686);
  }
  if (at.opcode() == Op::AtomicFlagTestAndSet || at.opcode() == Op::AtomicFlagClear) {
    context.expect_operand(!type.is_untyped_pointer(), at, pointer, "flag", "a typed pointer");
  } else {
    check_atomic_type(context, at,
                      at.opcode() == Op::AtomicStore ? context.type_of(at.argument(3)) : context.result_type(at));
  }
  check_memory_scope(context, at, at.argument(1));
  check_memory_semantics(context, at, 2, at.argument(1));
  if (at.opcode() == Op::AtomicCompareExchange || at.opcode() == Op::AtomicCompareExchangeWeak) {
    check_memory_semantics(context, at, 3, at.argument(1));
  }
}

/// Every barrier ends in a memory scope and its semantics.
void check_barrier(Context& context, Instruction at) {
  const std::size_t semantics = at.arguments().size() - 1;
  check_memory_scope(context, at, at.argument(semantics - 1));
  check_memory_semantics(context, at, semantics, at.argument(semantics - 1));
}

void check_control_barrier(Context& context, Instruction at) {
  if (at.opcode() != Op::ControlBarrier) {
    constexpr Stages allowed = stage::compute | stage::kernel;
    if (context.limit_to_stages(at, allowed, at.opcode()).standalone("SplitBarrierEXT", 13552)) return;
  } else if (!context.is_at_least(3)) {
    constexpr Stages allowed =
        stage::tessellation_control | stage::compute | stage::kernel | stage::task_nv | stage::mesh_nv;
    if (context.limit_to_stages(at, allowed, "Before SPIR-V 1.3, OpControlBarrier")) return;
  }
  check_execution_scope(context, at, at.argument(0));
  check_barrier(context, at);
}

void check_interlock(Context& context, Instruction at) {
  using enum ExecutionMode;
  if (context.limit_to_stages(at, stage::fragment, at.opcode())) return;
  context.require_mode(at, stage::fragment,
                       {PixelInterlockOrderedEXT, PixelInterlockUnorderedEXT, SampleInterlockOrderedEXT,
                        SampleInterlockUnorderedEXT, ShadingRateInterlockOrderedEXT, ShadingRateInterlockUnorderedEXT},
                       at.opcode());
}

}  // namespace

void add_atomic_rules(Rules& rules) {
  rules.on(OpClass::Atomic, check_atomic);
  rules.on({Op::MemoryBarrier, Op::MemoryNamedBarrier}, check_barrier);
  rules.on({Op::ControlBarrier, Op::ControlBarrierArriveINTEL, Op::ControlBarrierWaitINTEL}, check_control_barrier);
  rules.on({Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT}, check_interlock);
}

}  // namespace spirv::validate
