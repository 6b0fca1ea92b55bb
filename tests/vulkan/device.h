#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <source_location>
#include <vector>

using Words = std::vector<std::uint32_t>;

/// Ends the process with a message if a call failed.
void check(VkResult result, std::source_location where = std::source_location::current());

/// The first Vulkan device.
class Device {
 public:
  Device();
  Device(const Device&) = delete;
  ~Device();

  VkDeviceMemory allocate(const VkMemoryRequirements& requirements) const;
  /// Runs the commands that `record` gives, waits for them, and says how many microseconds of CPU they took.
  std::uint32_t submit(const std::function<void(VkCommandBuffer)>& record) const;

  VkDevice handle;

 private:
  VkInstance instance_;
  VkQueue queue_;
  VkCommandPool pool_;
};
