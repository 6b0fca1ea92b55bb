#include "device.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <source_location>

namespace {

// Lavapipe has one queue family, and one memory type, which the host can see.
constexpr std::uint32_t queue_family = 0;
constexpr std::uint32_t memory_type = 0;

void check(VkResult result, std::source_location where = std::source_location::current()) {
  if (result >= VK_SUCCESS) return;
  std::fprintf(stderr, "VkResult %d in %s, line %u\n", result, where.function_name(), where.line());
  std::exit(1);
}

std::size_t byte_size(const Words& words) { return words.size() * sizeof(std::uint32_t); }

}  // namespace

Device::Device() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_4};
  const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
  check(vkCreateInstance(&instance, nullptr, &instance_));
  std::uint32_t count = 1;
  VkPhysicalDevice physical = nullptr;
  check(vkEnumeratePhysicalDevices(instance_, &count, &physical));

  // Every feature that the device has is enabled. Maintenance 8 defines the remainder of negative integers.
  VkPhysicalDeviceMaintenance8FeaturesKHR maintenance8{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_8_FEATURES_KHR};
  VkPhysicalDeviceVulkan14Features features14{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_4_FEATURES,
                                              .pNext = &maintenance8};
  VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .pNext = &features14};
  VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = &features13};
  VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                              .pNext = &features12};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features11};
  vkGetPhysicalDeviceFeatures2(physical, &features);

  const float priority = 1;
  const char* const extension = VK_KHR_MAINTENANCE_8_EXTENSION_NAME;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
  check(vkCreateDevice(physical, &device, nullptr, &device_));
  vkGetDeviceQueue(device_, queue_family, 0, &queue_);
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = queue_family};
  check(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
}

Device::~Device() {
  vkDestroyCommandPool(device_, pool_, nullptr);
  vkDestroyDevice(device_, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

Device::Allocation Device::upload(const Words& words) {
  Allocation allocation{};
  const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = byte_size(words),
                                  .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  check(vkCreateBuffer(device_, &buffer, nullptr, &allocation.buffer));
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device_, allocation.buffer, &requirements);
  const VkMemoryAllocateInfo memory{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .allocationSize = requirements.size,
                                    .memoryTypeIndex = memory_type};
  check(vkAllocateMemory(device_, &memory, nullptr, &allocation.memory));
  check(vkBindBufferMemory(device_, allocation.buffer, allocation.memory, 0));
  check(vkMapMemory(device_, allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped));
  std::memcpy(allocation.mapped, words.data(), byte_size(words));
  return allocation;
}

VkPipeline Device::compile(const Words& code, VkPipelineLayout layout) {
  const VkShaderModuleCreateInfo module{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = byte_size(code), .pCode = code.data()};
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .pNext = &module,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .pName = "main"},
                                         .layout = layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(device_, nullptr, 1, &info, nullptr, &pipeline));
  return pipeline;
}

void Device::dispatch(VkPipeline pipeline, VkPipelineLayout layout,
                      const std::vector<VkWriteDescriptorSet>& descriptors) {
  const VkCommandBufferAllocateInfo allocate{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
  VkCommandBuffer commands = nullptr;
  check(vkAllocateCommandBuffers(device_, &allocate, &commands));
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdPushDescriptorSet(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, descriptors.size(), descriptors.data());
  vkCmdDispatch(commands, 1, 1, 1);
  const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                       nullptr, 0, nullptr);
  check(vkEndCommandBuffer(commands));
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue_, 1, &submit, nullptr));
  check(vkQueueWaitIdle(queue_));
  vkFreeCommandBuffers(device_, pool_, 1, &commands);
}

void Device::run(const Words& code, std::vector<Buffer>& buffers) {
  const auto count = static_cast<std::uint32_t>(buffers.size());
  std::vector<Allocation> allocations(count);
  std::vector<VkDescriptorSetLayoutBinding> bindings(count);
  std::vector<VkDescriptorBufferInfo> ranges(count);
  std::vector<VkWriteDescriptorSet> descriptors(count);
  for (std::uint32_t binding = 0; binding < count; ++binding) {
    allocations[binding] = upload(buffers[binding].words);
    bindings[binding] = {binding, buffers[binding].type, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    ranges[binding] = {allocations[binding].buffer, 0, VK_WHOLE_SIZE};
    descriptors[binding] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                            .dstBinding = binding,
                            .descriptorCount = 1,
                            .descriptorType = buffers[binding].type,
                            .pBufferInfo = &ranges[binding]};
  }

  const VkDescriptorSetLayoutCreateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT,
                                                 .bindingCount = count,
                                                 .pBindings = bindings.data()};
  VkDescriptorSetLayout set_layout = nullptr;
  check(vkCreateDescriptorSetLayout(device_, &set_info, nullptr, &set_layout));
  const VkPipelineLayoutCreateInfo layout_info{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout};
  VkPipelineLayout layout = nullptr;
  check(vkCreatePipelineLayout(device_, &layout_info, nullptr, &layout));

  VkPipeline pipeline = compile(code, layout);
  dispatch(pipeline, layout, descriptors);

  for (std::uint32_t binding = 0; binding < count; ++binding) {
    std::memcpy(buffers[binding].words.data(), allocations[binding].mapped, byte_size(buffers[binding].words));
    vkDestroyBuffer(device_, allocations[binding].buffer, nullptr);
    vkFreeMemory(device_, allocations[binding].memory, nullptr);
  }
  vkDestroyPipeline(device_, pipeline, nullptr);
  vkDestroyPipelineLayout(device_, layout, nullptr);
  vkDestroyDescriptorSetLayout(device_, set_layout, nullptr);
}
