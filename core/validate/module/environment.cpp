#include <algorithm>

#include "grammar/requirements.h"
#include "module/sections.h"
#include "validate/module/codes.h"
#include "validate/module/module_rules.h"

namespace spirv::validate {
namespace {

/// Of the capabilities in SPIR-V's core, Vulkan takes all but OpenCL's and a few of OpenGL's.
bool vulkan_takes(Capability capability) {
  using enum Capability;
  return !std::ranges::contains(
      std::initializer_list<Capability>{
          Addresses,      Linkage,          Kernel,        Vector16,    Float16Buffer,
          ImageBasic,     ImageReadWrite,   ImageMipmap,   Pipes,       Groups,
          DeviceEnqueue,  LiteralSampler,   AtomicStorage, ImageRect,   SampledRect,
          GenericPointer, SubgroupDispatch, NamedBarrier,  PipeStorage, UniformDecoration},
      capability);
}

bool opencl_takes(const Context& context, Capability capability) {
  const TargetEnvironment& target = context.options().target;
  switch (capability) {
    using enum Capability;
    case Addresses:
    case Linkage:
    case Kernel:
    case Vector16:
    case Float16Buffer:
    case Float16:
    case Float64:
    case Int8:
    case Int16:
    case ImageBasic: return true;
    case Int64: return !target.is_embedded;
    case LiteralSampler:
    case Sampled1D:
    case Image1D:
    case SampledBuffer:
    case ImageBuffer: return context.has(ImageBasic);
    case ImageReadWrite:
    case Pipes:
    case Groups:
    case DeviceEnqueue:
    case GenericPointer: return target.client_version >= 20;
    case SubgroupDispatch:
    case PipeStorage: return target.client_version >= 22;
    default: return false;
  }
}

void check_capability(Context& context, Instruction at) {
  const Capability capability{at.argument(0)};
  if (context.is_vulkan() ? vulkan_takes(capability) : !context.is_opencl() || opencl_takes(context, capability))
    return;
  const Requirements& needs = requirements_of(*find_enumerant(OperandKind::Capability, at.argument(0)));
  // An extension may add any capability. If it is missing, or the version is too old, that has been said.
  if (std::ranges::any_of(needs.extensions,
                          [&](ExtensionIndex one) { return context.has_extension(known_extensions()[one]); }) ||
      needs.first_version > context.module().header().version) {
    return;
  }
  context
      .error(code::not_in_target, at, "The capability {} is not available in {}.",
             {capability, context.options().target.name})
      .mark_argument(0)
      // spirv-val has no list of capabilities for this one target.
      .as_warning(context.options().target.name == "vulkan1.1spv1.4");
}

void check_extension(Context& context, Instruction at) {
  static constexpr std::pair<std::string_view, Word> first_minor_versions[] = {
      {"SPV_EXT_mesh_shader", 4},
      {"SPV_EXT_shader_invocation_reorder", 4},
      {"SPV_KHR_opacity_micromap", 4},
      {"SPV_KHR_vulkan_memory_model", 3},
      {"SPV_KHR_workgroup_memory_explicit_layout", 4},
      {"SPV_NV_cluster_acceleration_structure", 4},
      {"SPV_NV_linear_swept_spheres", 4},
      {"SPV_NV_shader_invocation_reorder", 4},
      {"SPV_QCOM_cooperative_matrix_conversion", 3},
      {"SPV_QCOM_image_processing", 4},
      {"SPV_QCOM_image_processing2", 4},
  };
  for (const auto& [name, minor] : first_minor_versions) {
    if (name != at.string_at(1) || context.is_at_least(minor)) continue;
    context.error(code::needs_newer_version, at, "The extension {} needs SPIR-V 1.{} or later.", {name, minor});
  }
}

void check_import(Context& context, Instruction at) {
  if (context.is_at_least(6) || !at.string_at(2).starts_with("NonSemantic.")) return;
  context.require_extension("SPV_KHR_non_semantic_info", at, "Before SPIR-V 1.6, a non-semantic set");
}

void check_memory_model(Context& context, Instruction at) {
  const AddressingModel addressing{at.argument(0)};
  const MemoryModel model{at.argument(1)};
  const bool is_physical = addressing == AddressingModel::Physical32 || addressing == AddressingModel::Physical64;
  const auto report = [&](const Code& code, std::size_t argument, const char* wanted) {
    const Named found{argument == 0 ? OperandKind::AddressingModel : OperandKind::MemoryModel, at.argument(argument)};
    return context
        .error(code, at, "The {} model is {}, where {}.", {argument == 0 ? "addressing" : "memory", found, wanted})
        .mark_argument(argument);
  };
  if (context.has(Capability::VulkanMemoryModel) && model != MemoryModel::Vulkan) {
    report(code::wrong_memory_model, 1, "the capability VulkanMemoryModel needs Vulkan");
  }
  if (context.is_vulkan() && is_physical) {
    report(code::not_in_target, 0, "Vulkan needs Logical or PhysicalStorageBuffer64").standalone("None", 4635);
  }
  if (context.is_opencl() && !is_physical) report(code::not_in_target, 0, "OpenCL needs Physical32 or Physical64");
  if (context.is_opencl() && model != MemoryModel::OpenCL) report(code::not_in_target, 1, "the target needs OpenCL");
  if (context.has(Capability::Shader) && declares_capability(context.module(), Capability::CooperativeMatrixKHR) &&
      !context.has(Capability::VulkanMemoryModel) && model != MemoryModel::Vulkan) {
    report(code::wrong_memory_model, 1, "a shader with CooperativeMatrixKHR needs Vulkan, with its capability");
  }
}

/// SPV_NV_bindless_texture says once how wide a handle is.
void check_handle_width(Context& context) {
  const Module& module = context.module();
  std::size_t count = 0;
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::SamplerImageAddressingModeNV) continue;
    const Word width = module[index].argument(0);
    if (++count > 1) {
      context.error(code::wrong_memory_model, module[index], "This is a second {}. Keep only one.", {module[index]});
    } else if (index == 0 || module.opcode(index - 1) != Op::MemoryModel) {
      context.error(code::wrong_memory_model, module[index], "{} has to follow the OpMemoryModel.", {module[index]});
    } else if (width != 32 && width != 64) {
      context.error(code::operand_value, module[index], "A handle has 32 or 64 bits, not {}.", {width})
          .mark_argument(0);
    }
  }
  if (count == 0 && context.has(Capability::BindlessTextureNV)) {
    context.error(code::wrong_memory_model, {}, "BindlessTextureNV needs an OpSamplerImageAddressingModeNV. Add one.");
  }
}

void check_target_version(Context& context) {
  const TargetEnvironment& target = context.options().target;
  if (!context.is_at_least(target.spirv_minor + 1) || context.is_at_least(7)) return;
  context.error(code::not_in_target, {}, "The module is SPIR-V 1.{}, and {} takes at most 1.{}.",
                {context.module().header().version >> 8 & 0xff, target.name, target.spirv_minor});
}

}  // namespace

void add_environment_rules(Rules& rules) {
  rules.on(Op::Capability, check_capability);
  rules.on(Op::Extension, check_extension);
  rules.on(Op::ExtInstImport, check_import);
  rules.on(Op::MemoryModel, check_memory_model);
  rules.on_module(check_handle_width);
  rules.on_module(check_target_version);
}

}  // namespace spirv::validate
