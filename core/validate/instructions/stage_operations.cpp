// These are the rules for rays, meshes and the clock that the table of operations cannot state.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

void check_ray_flags(const Subject& subject, Position flags) {
  if (!has_bit(subject.value(flags).value_or(0), RayFlags::ForceOpacityMicromap2StateEXT)) return;
  subject.context().require(Capability::RayTracingOpacityMicromapEXT, subject.instruction(),
                            "The ray flag ForceOpacityMicromap2State");
}

void check_query_origin(const Subject& subject) {
  const Op origin = subject.definition(0).opcode();
  if (origin == Op::Variable || origin == Op::FunctionParameter || origin == Op::AccessChain ||
      origin == Op::InBoundsAccessChain)
    return;
  subject.complain(code::operand_origin, 0,
                   "comes from an {}, where {} needs a variable, a parameter or an access chain",
                   {origin, subject.name()});
}

/// The last two operands of a reordering come together or not at all.
void check_reorder_hint(const Subject& subject) {
  if (subject.size() + 1 != subject.operation().row().operands.size()) return;
  subject.reject(code::operand_count, "has a Hint, so it needs the number of Bits in it too");
}

void check_output_count(const Subject& subject, Position position, ExecutionMode limit) {
  Context& context = subject.context();
  const std::optional<std::uint64_t> count = subject.value(position);
  const EntryPoint* entry = count ? context.entry_reaching(subject.instruction(), stage::mesh_ext) : nullptr;
  const Instruction mode = entry ? context.mode(*entry, limit) : Instruction();
  if (!mode || *count <= mode.argument(2)) return;
  subject
      .complain(code::operand_value, position, "is {}, where the execution mode {} allows at most {}",
                {*count, limit, mode.argument(2)})
      .related(mode);
}

}  // namespace

void check_ray_operation(const Subject& subject) {
  if (subject.type(0).pointee().is(TypeKind::RayQuery)) check_query_origin(subject);
  switch (subject.opcode()) {
    using enum Op;
    case TraceRayKHR: return check_ray_flags(subject, 1);
    case RayQueryInitializeKHR: return check_ray_flags(subject, 2);
    case ReorderThreadWithHitObjectNV:
    case ReorderThreadWithHitObjectEXT:
    case HitObjectReorderExecuteShaderEXT:
    case HitObjectTraceReorderExecuteEXT:
    case HitObjectTraceMotionReorderExecuteEXT: return check_reorder_hint(subject);
    case HitObjectRecordFromQueryEXT:
      subject.context().require(Capability::RayQueryKHR, subject.instruction(), subject.opcode());
      return;
    default: return;
  }
}

void check_mesh_outputs(const Subject& subject) {
  if (subject.opcode() != Op::SetMeshOutputsEXT) return;
  check_output_count(subject, 0, ExecutionMode::OutputVertices);
  check_output_count(subject, 1, ExecutionMode::OutputPrimitivesEXT);
}

void check_clock(const Subject& subject) {
  if (subject.opcode() != Op::ReadClockKHR) return;
  Context& context = subject.context();
  const Type time = subject.result();
  subject.expect(time.is_vector() ? time.count() == 2 && time.width() == 32 : time.width() == 64, the_result,
                 "a 64-bit unsigned integer, or a vector of its two halves");
  const std::optional<Scope> scope = check_scope(context, subject.instruction(), subject[0]);
  if (!scope || scope == Scope::Subgroup || scope == Scope::Device) return;
  if (context.is_vulkan()) {
    subject.complain(code::operand_value, 0, "is {}, where Vulkan has clocks for Subgroup and Device", {*scope})
        .standalone("OpReadClockKHR", 4652);
  } else if (context.is_opencl() && scope != Scope::Workgroup) {
    subject.complain(code::operand_value, 0, "is {}, where OpenCL has clocks for Subgroup, Workgroup and Device",
                     {*scope});
  }
}

}  // namespace spirv::validate
