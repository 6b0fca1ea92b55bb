// These say which stages may reach an instruction, through any calls.
#include "validate/instructions/families.h"
#include "validate/instructions/images.h"
#include "validate/instructions/rows.h"

namespace spirv::validate {
namespace {

/// These have neighbours to take differences with only if an execution mode arranges their invocations.
constexpr Stages grouped_stages = stage::compute | stage::mesh_ext | stage::task_ext;
constexpr Stages tracing_stages = stage::ray_generation | stage::closest_hit | stage::miss;

bool needs_neighbours(Op opcode) {
  return find_operation(opcode)->topic == Topic::Derivatives || opcode == Op::ImageQueryLod ||
         texel_access(opcode).kind == TexelAccess::Kind::ImplicitLod;
}

Stages stages_allowed(Op opcode) {
  if (needs_neighbours(opcode)) return stage::fragment | grouped_stages;
  switch (opcode) {
    using enum Op;
    case ColorAttachmentReadEXT:
    case DepthAttachmentReadEXT:
    case StencilAttachmentReadEXT:
    case IsHelperInvocationEXT: return stage::fragment;
    case EmitVertex:
    case EndPrimitive:
    case EmitStreamVertex:
    case EndStreamPrimitive: return stage::geometry;
    case EmitMeshTasksEXT: return stage::task_ext;
    case SetMeshOutputsEXT: return stage::mesh_ext;
    case TraceNV:
    case TraceMotionNV:
    case TraceRayMotionNV:
    case TraceRayKHR: return tracing_stages;
    case ExecuteCallableNV:
    case ExecuteCallableKHR: return tracing_stages | stage::callable;
    case ReportIntersectionKHR: return stage::intersection;
    case IgnoreIntersectionNV:
    case TerminateRayNV:
    case IgnoreIntersectionKHR:
    case TerminateRayKHR: return stage::any_hit;
    default: break;
  }
  const std::string_view name = opcode_name(opcode);
  if (name.contains("Reorder")) return stage::ray_generation;
  return name.starts_with("OpHitObject") ? tracing_stages : stage::all;
}

void check_stage(Context& context, Instruction at) {
  const Op opcode = at.opcode();
  if (const Finding finding = context.limit_to_stages(at, stages_allowed(opcode), opcode)) {
    finding.as_warning(!is_enforced(opcode));
  } else if (needs_neighbours(opcode)) {
    // `spirv-val` asks a derivative for the mode only in a module that has the capability for one.
    const bool is_asked =
        find_operation(opcode)->topic != Topic::Derivatives ||
        context.has_any({Capability::ComputeDerivativeGroupQuadsKHR, Capability::ComputeDerivativeGroupLinearKHR});
    context
        .require_mode(at, grouped_stages,
                      {ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR}, opcode)
        .as_warning(!is_asked);
  }
}

}  // namespace

void add_stage_limits(Rules& rules) {
  for (const InstructionSpec& spec : core_instructions().instructions) {
    if (stages_allowed(Op{spec.opcode}) != stage::all) rules.on(Op{spec.opcode}, check_stage);
  }
}

}  // namespace spirv::validate
