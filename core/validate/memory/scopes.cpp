#include "validate/memory/codes.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

constexpr Stages with_workgroups = stage::compute | stage::task | stage::mesh | stage::tessellation_control;

Finding refuse_scope(Context& context, Instruction at, Id id, Scope scope, const char* kind, const char* wanted) {
  return context.error(code::wrong_scope, at, "The {} scope {} is {}, where {}.", {kind, Ref{id}, scope, wanted});
}

bool is_limited_to_groups(Op opcode) {
  return opcode == Op::GroupNonUniformRotateKHR ||
         (opcode >= Op::GroupNonUniformElect && opcode <= Op::GroupNonUniformQuadSwap);
}

/// False if it reported.
bool check_execution_scope_in_vulkan(Context& context, Instruction at, Id id, Scope scope) {
  if (scope == Scope::Subgroup) return true;
  const auto refuse = [&](const char* wanted) { return refuse_scope(context, at, id, scope, "execution", wanted); };
  if (is_limited_to_groups(at.opcode()) && context.options().target.client_version > 10) {
    refuse("Vulkan needs Subgroup").standalone("None", 4642);
    return false;
  }
  if (scope != Scope::Workgroup) {
    const bool is_split = at.opcode() == Op::ControlBarrierArriveINTEL || at.opcode() == Op::ControlBarrierWaitINTEL;
    refuse("Vulkan needs Workgroup or Subgroup")
        .standalone(is_split ? "OpControlBarrierArriveEXT" : "None", is_split ? 13553 : 4636);
    return false;
  }
  const bool is_barrier = at.opcode() == Op::ControlBarrier;
  return !context.limit_to_stages(at, with_workgroups, "Workgroup execution scope")
              .mark(id)
              .standalone(is_barrier ? "OpControlBarrier" : "None", is_barrier ? 4682 : 4637);
}

void check_memory_scope_in_vulkan(Context& context, Instruction at, Id id, Scope scope) {
  const auto refuse = [&](const char* wanted) { return refuse_scope(context, at, id, scope, "memory", wanted); };
  if (scope == Scope::CrossDevice) {
    refuse("Vulkan has none wider than Device").standalone("None", 4638);
  } else if (scope == Scope::Subgroup && context.options().target.client_version == 10 &&
             !context.has_any({Capability::SubgroupBallotKHR, Capability::SubgroupVoteKHR})) {
    refuse("Vulkan 1.0 has subgroups only with SubgroupBallotKHR or SubgroupVoteKHR")
        .standalone("SubgroupVoteKHR", 7951);
  } else if (scope == Scope::ShaderCallKHR) {
    context.limit_to_stages(at, stage::ray_tracing, "ShaderCallKHR memory scope").mark(id).standalone("None", 4640);
  } else if (scope == Scope::Workgroup) {
    if (context.limit_to_stages(at, with_workgroups, "Workgroup memory scope").mark(id).standalone("None", 7321))
      return;
    if (context.memory_model() != MemoryModel::GLSL450) return;
    context
        .limit_to_stages(at, stage::all & ~stage::tessellation_control,
                         "With the GLSL450 memory model, Workgroup memory scope")
        .mark(id)
        .standalone("ExecutionModel", 7320);
  }
}

}  // namespace

std::optional<Word> check_constant_word(Context& context, Instruction at, Id id, const char* role) {
  const Type type = context.type_of(id);
  if (!context.expect_operand(type.is_int() && type.width() == 32, at, id, role, "a 32-bit integer")) return {};
  if (const std::optional<std::uint64_t> value = context.constants().fixed_integer(id)) return *value;
  if (!context.has(Capability::Shader)) return {};
  if (context.has_any({Capability::CooperativeMatrixNV})) {
    context.expect_constant(at, id, role);
  } else {
    context.error(code::not_constant, at, "The {} {} comes from an {}, where a shader needs an OpConstant.",
                  {role, Ref{id}, context.definition(id).opcode()});
  }
  return {};
}

std::optional<Scope> check_scope(Context& context, Instruction at, Id scope) {
  const std::optional<Word> value = check_constant_word(context, at, scope, "scope");
  if (!value) return {};
  if (find_enumerant(OperandKind::Scope, *value)) return Scope{*value};
  context.error(code::wrong_scope, at, "The scope {} is {}, which names no scope.", {Ref{scope}, *value});
  return {};
}

std::optional<Scope> check_execution_scope(Context& context, Instruction at, Id scope) {
  const std::optional<Scope> value = check_scope(context, at, scope);
  if (!value || (context.is_vulkan() && !check_execution_scope_in_vulkan(context, at, scope, *value))) return {};
  const bool takes_workgroup = at.opcode() == Op::GroupNonUniformRotateKHR;
  if (!is_limited_to_groups(at.opcode()) || value == Scope::Subgroup || (takes_workgroup && value == Scope::Workgroup))
    return value;
  refuse_scope(
      context, at, scope, *value, "execution",
      takes_workgroup ? "a rotation is within a Subgroup or a Workgroup" : "a non-uniform group is a Subgroup");
  return {};
}

std::optional<Scope> check_memory_scope(Context& context, Instruction at, Id scope) {
  const std::optional<Scope> value = check_scope(context, at, scope);
  if (!value) return {};
  if (value == Scope::QueueFamily) {
    if (!context.require(Capability::VulkanMemoryModel, at, "QueueFamily memory scope")) context.last().mark(scope);
  } else if (value == Scope::Device && context.has(Capability::VulkanMemoryModel)) {
    if (!context.require(Capability::VulkanMemoryModelDeviceScope, at, "With the Vulkan memory model, Device scope")) {
      context.last().mark(scope);
    }
  } else if (context.is_vulkan()) {
    check_memory_scope_in_vulkan(context, at, scope, *value);
  }
  return value;
}

}  // namespace spirv::validate
