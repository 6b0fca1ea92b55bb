#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace spirv {

/// The API that will consume a module, which adds rules of its own to those of SPIR-V.
enum class Client : std::uint8_t { None, Vulkan, OpenCL, OpenGL };

struct TargetEnvironment {
  std::string_view name = "spv1.6";
  Client client = Client::None;
  /// Ten times the client's version: 13 for Vulkan 1.3.
  std::uint8_t client_version = 0;
  /// The newest SPIR-V that it takes is 1.`spirv_minor`.
  std::uint8_t spirv_minor = 6;
  /// OpenCL's embedded profile.
  bool is_embedded = false;
};

/// By the name that `spirv-val --target-env` takes.
std::optional<TargetEnvironment> find_target_environment(std::string_view name);

/// The size and alignment that a device gives one kind of descriptor in a heap. Both are 0 if they are not known.
struct DescriptorLayout {
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
};

/// Which rules a module is held to. Each field is the flag of `spirv-val` with that name.
struct ValidationOptions {
  TargetEnvironment target;

  /// Vulkan 1.1 and later have this without asking: see `Context::has_relaxed_layout`.
  bool relax_block_layout = false;
  bool uniform_buffer_standard_layout = false;
  bool scalar_block_layout = false;
  bool workgroup_scalar_block_layout = false;
  bool skip_block_layout = false;
  bool relax_logical_pointer = false;
  bool relax_struct_store = false;
  bool allow_localsizeid = false;
  bool allow_offset_texture_operand = false;
  bool allow_vulkan_32_bit_bitwise = false;
  bool before_hlsl_legalization = false;

  std::uint32_t max_struct_members = 16'383;
  std::uint32_t max_struct_depth = 255;
  std::uint32_t max_local_variables = 524'287;
  std::uint32_t max_global_variables = 65'535;
  std::uint32_t max_switch_branches = 16'383;
  std::uint32_t max_function_args = 255;
  std::uint32_t max_control_flow_nesting_depth = 1023;
  std::uint32_t max_access_chain_indexes = 255;
  std::uint32_t max_id_bound = 4'194'303;

  DescriptorLayout buffer_descriptor_layout;
  DescriptorLayout image_descriptor_layout;
  DescriptorLayout sampler_descriptor_layout;
  DescriptorLayout tensor_descriptor_layout;
};

}  // namespace spirv
