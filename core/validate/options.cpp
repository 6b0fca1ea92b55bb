#include "validate/options.h"

namespace spirv {

std::optional<TargetEnvironment> find_target_environment(std::string_view name) {
  using enum Client;
  static constexpr TargetEnvironment environments[] = {
      {"spv1.0", None, 0, 0},
      {"spv1.1", None, 0, 1},
      {"spv1.2", None, 0, 2},
      {"spv1.3", None, 0, 3},
      {"spv1.4", None, 0, 4},
      {"spv1.5", None, 0, 5},
      {"spv1.6", None, 0, 6},
      {"vulkan1.0", Vulkan, 10, 0},
      {"vulkan1.1", Vulkan, 11, 3},
      {"vulkan1.1spv1.4", Vulkan, 11, 4},
      {"vulkan1.2", Vulkan, 12, 5},
      {"vulkan1.3", Vulkan, 13, 6},
      {"vulkan1.4", Vulkan, 14, 6},
      {"opencl1.2", OpenCL, 12, 0},
      {"opencl1.2embedded", OpenCL, 12, 0, true},
      {"opencl2.0", OpenCL, 20, 0},
      {"opencl2.0embedded", OpenCL, 20, 0, true},
      {"opencl2.1", OpenCL, 21, 0},
      {"opencl2.1embedded", OpenCL, 21, 0, true},
      {"opencl2.2", OpenCL, 22, 2},
      {"opencl2.2embedded", OpenCL, 22, 2, true},
      {"opengl4.0", OpenGL, 40, 0},
      {"opengl4.1", OpenGL, 41, 0},
      {"opengl4.2", OpenGL, 42, 0},
      {"opengl4.3", OpenGL, 43, 0},
      {"opengl4.5", OpenGL, 45, 0},
  };
  for (const TargetEnvironment& environment : environments) {
    if (environment.name == name) return environment;
  }
  return std::nullopt;
}

}  // namespace spirv
