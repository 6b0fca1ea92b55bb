#include "device.h"

#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

// Lavapipe has one queue family, and one memory type, which the host can see.
constexpr std::uint32_t queue_family = 0;
constexpr std::uint32_t memory_type = 0;

}  // namespace

void check(VkResult result, std::source_location where) {
  if (result >= VK_SUCCESS) return;
  std::fprintf(stderr, "VkResult %d in %s, line %u\n", result, where.function_name(), where.line());
  std::exit(1);
}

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
  check(vkCreateDevice(physical, &device, nullptr, &handle));
  vkGetDeviceQueue(handle, queue_family, 0, &queue_);
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = queue_family};
  check(vkCreateCommandPool(handle, &pool, nullptr, &pool_));
}

Device::~Device() {
  vkDestroyCommandPool(handle, pool_, nullptr);
  vkDestroyDevice(handle, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& requirements) const {
  const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .allocationSize = requirements.size,
                                  .memoryTypeIndex = memory_type};
  VkDeviceMemory memory = nullptr;
  check(vkAllocateMemory(handle, &info, nullptr, &memory));
  return memory;
}

std::uint32_t Device::submit(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferAllocateInfo allocate{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
  VkCommandBuffer commands = nullptr;
  check(vkAllocateCommandBuffers(handle, &allocate, &commands));
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                       nullptr, 0, nullptr);
  check(vkEndCommandBuffer(commands));
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  const std::clock_t start = std::clock();
  check(vkQueueSubmit(queue_, 1, &submit, nullptr));
  check(vkQueueWaitIdle(queue_));
  const std::clock_t time = std::clock() - start;
  vkFreeCommandBuffers(handle, pool_, 1, &commands);
  return time * 1'000'000 / CLOCKS_PER_SEC;
}
