#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

using Words = std::vector<std::uint32_t>;

struct Buffer {
  VkDescriptorType type;
  Words words;
};

/// The first Vulkan device. Any failure ends the process with a message.
class Device {
 public:
  Device();
  Device(const Device&) = delete;
  ~Device();

  /// Runs one workgroup of the entry point "main". Buffer `n` is binding `n` of set 0, and is updated in place.
  void run(const Words& code, std::vector<Buffer>& buffers);

 private:
  struct Allocation {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void* mapped;
  };

  Allocation upload(const Words& words);
  VkPipeline compile(const Words& code, VkPipelineLayout layout);
  void dispatch(VkPipeline pipeline, VkPipelineLayout layout, const std::vector<VkWriteDescriptorSet>& descriptors);

  VkInstance instance_;
  VkDevice device_;
  VkQueue queue_;
  VkCommandPool pool_;
};
