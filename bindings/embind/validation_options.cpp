#include "validation_options.h"

#include "module/sentence.h"

namespace spirv::bindings {
namespace {

using emscripten::val;
using Options = ValidationOptions;

template <typename Value>
struct Field {
  const char* name;
  Value Options::* member;
};

constexpr Field<bool> switches[] = {
    {"relaxBlockLayout", &Options::relax_block_layout},
    {"uniformBufferStandardLayout", &Options::uniform_buffer_standard_layout},
    {"scalarBlockLayout", &Options::scalar_block_layout},
    {"workgroupScalarBlockLayout", &Options::workgroup_scalar_block_layout},
    {"skipBlockLayout", &Options::skip_block_layout},
    {"relaxLogicalPointer", &Options::relax_logical_pointer},
    {"relaxStructStore", &Options::relax_struct_store},
    {"allowLocalsizeid", &Options::allow_localsizeid},
    {"allowOffsetTextureOperand", &Options::allow_offset_texture_operand},
    {"allowVulkan32BitBitwise", &Options::allow_vulkan_32_bit_bitwise},
    {"beforeHlslLegalization", &Options::before_hlsl_legalization},
};

constexpr Field<std::uint32_t> limits[] = {
    {"maxStructMembers", &Options::max_struct_members},
    {"maxStructDepth", &Options::max_struct_depth},
    {"maxLocalVariables", &Options::max_local_variables},
    {"maxGlobalVariables", &Options::max_global_variables},
    {"maxSwitchBranches", &Options::max_switch_branches},
    {"maxFunctionArgs", &Options::max_function_args},
    {"maxControlFlowNestingDepth", &Options::max_control_flow_nesting_depth},
    {"maxAccessChainIndexes", &Options::max_access_chain_indexes},
    {"maxIdBound", &Options::max_id_bound},
};

constexpr Field<DescriptorLayout> descriptor_layouts[] = {
    {"bufferDescriptorLayout", &Options::buffer_descriptor_layout},
    {"imageDescriptorLayout", &Options::image_descriptor_layout},
    {"samplerDescriptorLayout", &Options::sampler_descriptor_layout},
    {"tensorDescriptorLayout", &Options::tensor_descriptor_layout},
};

}  // namespace

Result<Options> validation_options(const val& given) {
  Options options;
  if (const val name = given["targetEnv"]; name.isString()) {
    const std::optional<TargetEnvironment> target = find_target_environment(name.as<std::string>());
    if (!target) {
      return std::unexpected(Error{"bad-argument", sentence("{} is no target.", {Quoted{name.as<std::string>()}})});
    }
    options.target = *target;
  }
  for (const auto& [name, member] : switches) options.*member = given[name].isTrue();
  for (const auto& [name, member] : limits) {
    if (const val limit = given[name]; limit.isNumber()) options.*member = limit.as<std::uint32_t>();
  }
  for (const auto& [name, member] : descriptor_layouts) {
    const val pair = given[name];
    if (pair.isArray()) options.*member = {pair[0].as<std::uint32_t>(), pair[1].as<std::uint32_t>()};
  }
  return options;
}

}  // namespace spirv::bindings
