#pragma once

#include "device.h"

/// Stands in for a descriptor type on the image that a fragment shader draws into.
inline constexpr VkDescriptorType render_target = VK_DESCRIPTOR_TYPE_MAX_ENUM;

/// What runner.js says of a resource, word for word. A buffer needs only the first three.
struct Description {
  VkDescriptorType type;
  std::uint32_t set;
  std::uint32_t binding;
  VkImageViewType view;
  VkFormat format;
  VkExtent3D extent;
  std::uint32_t layers;
  std::uint32_t levels;
  VkFilter filter;
  VkSamplerMipmapMode mip_filter;
  VkSamplerAddressMode addressing;
  /// `VK_COMPARE_OP_NEVER` for none.
  VkCompareOp comparison;
};

/// A buffer, an image or a sampler on the device. An image's words go level by level, then layer by layer.
class Resource {
 public:
  Resource(const Device& device, const Description& description, Words words);
  Resource(const Resource&) = delete;
  ~Resource();

  /// What it holds now.
  const Words& download();

  const Description description;
  VkDescriptorBufferInfo buffer{.range = VK_WHOLE_SIZE};
  VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};

 private:
  void make_buffer(const Device& device);
  void make_image(const Device& device);
  void make_sampler();
  void copy_texels(bool uploads);
  VkImageAspectFlags aspect() const;

  VkDevice device_;
  Words words_;
  VkDeviceMemory memory_ = nullptr;
  void* mapped_ = nullptr;
  VkImage image_ = nullptr;
};
