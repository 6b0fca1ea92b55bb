#include "resource.h"

#include <algorithm>
#include <cstring>

Resource::Resource(const Device& device, const Description& description, Words words)
    : description(description), device_(device.handle), words_(std::move(words)) {
  const VkDescriptorType type = description.type;
  if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
    make_buffer(device);
  } else if (type != VK_DESCRIPTOR_TYPE_SAMPLER) {
    make_image(device);
  }
  if (type == VK_DESCRIPTOR_TYPE_SAMPLER || type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) make_sampler();
}

Resource::~Resource() {
  vkDestroySampler(device_, image.sampler, nullptr);
  vkDestroyImageView(device_, image.imageView, nullptr);
  vkDestroyImage(device_, image_, nullptr);
  vkDestroyBuffer(device_, buffer.buffer, nullptr);
  vkFreeMemory(device_, memory_, nullptr);
}

void Resource::make_buffer(const Device& device) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = words_.size() * 4,
                                .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  check(vkCreateBuffer(device_, &info, nullptr, &buffer.buffer));
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device_, buffer.buffer, &requirements);
  memory_ = device.allocate(requirements);
  check(vkBindBufferMemory(device_, buffer.buffer, memory_, 0));
  check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));
  std::memcpy(mapped_, words_.data(), info.size);
}

VkImageAspectFlags Resource::aspect() const {
  return description.format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

void Resource::make_image(const Device& device) {
  const VkImageViewType view = description.view;
  const bool is_cube = view == VK_IMAGE_VIEW_TYPE_CUBE || view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const bool is_line = view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
  const VkImageUsageFlags usage = description.type == render_target ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                  : description.type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? VK_IMAGE_USAGE_STORAGE_BIT
                                                                                         : VK_IMAGE_USAGE_SAMPLED_BIT;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0U,
                               .imageType = is_line                         ? VK_IMAGE_TYPE_1D
                                            : view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D
                                                                            : VK_IMAGE_TYPE_2D,
                               .format = description.format,
                               .extent = description.extent,
                               .mipLevels = description.levels,
                               .arrayLayers = description.layers,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage | VK_IMAGE_USAGE_HOST_TRANSFER_BIT};
  check(vkCreateImage(device_, &info, nullptr, &image_));
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device_, image_, &requirements);
  memory_ = device.allocate(requirements);
  check(vkBindImageMemory(device_, image_, memory_, 0));
  const VkImageSubresourceRange whole{aspect(), 0, description.levels, 0, description.layers};
  const VkHostImageLayoutTransitionInfo transition{.sType = VK_STRUCTURE_TYPE_HOST_IMAGE_LAYOUT_TRANSITION_INFO,
                                                   .image = image_,
                                                   .newLayout = image.imageLayout,
                                                   .subresourceRange = whole};
  check(vkTransitionImageLayout(device_, 1, &transition));
  const VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image_,
                                        .viewType = view,
                                        .format = description.format,
                                        .subresourceRange = whole};
  check(vkCreateImageView(device_, &view_info, nullptr, &image.imageView));
  copy_texels(true);
}

void Resource::copy_texels(bool uploads) {
  std::uint32_t* texels = words_.data();
  for (std::uint32_t level = 0; level < description.levels; ++level) {
    const auto halved = [level](std::uint32_t size) { return std::max(size >> level, 1U); };
    const VkExtent3D extent{halved(description.extent.width), halved(description.extent.height),
                            halved(description.extent.depth)};
    const VkImageSubresourceLayers layers{aspect(), level, 0, description.layers};
    if (uploads) {
      const VkMemoryToImageCopy region{.sType = VK_STRUCTURE_TYPE_MEMORY_TO_IMAGE_COPY,
                                       .pHostPointer = texels,
                                       .imageSubresource = layers,
                                       .imageExtent = extent};
      const VkCopyMemoryToImageInfo copy{
          VK_STRUCTURE_TYPE_COPY_MEMORY_TO_IMAGE_INFO, nullptr, 0, image_, image.imageLayout, 1, &region};
      check(vkCopyMemoryToImage(device_, &copy));
    } else {
      const VkImageToMemoryCopy region{.sType = VK_STRUCTURE_TYPE_IMAGE_TO_MEMORY_COPY,
                                       .pHostPointer = texels,
                                       .imageSubresource = layers,
                                       .imageExtent = extent};
      const VkCopyImageToMemoryInfo copy{
          VK_STRUCTURE_TYPE_COPY_IMAGE_TO_MEMORY_INFO, nullptr, 0, image_, image.imageLayout, 1, &region};
      check(vkCopyImageToMemory(device_, &copy));
    }
    texels += extent.width * extent.height * extent.depth * description.layers *
              (aspect() == VK_IMAGE_ASPECT_DEPTH_BIT ? 1 : 4);
  }
}

void Resource::make_sampler() {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = description.filter,
                                 .minFilter = description.filter,
                                 .mipmapMode = description.mip_filter,
                                 .addressModeU = description.addressing,
                                 .addressModeV = description.addressing,
                                 .addressModeW = description.addressing,
                                 .compareEnable = description.comparison != VK_COMPARE_OP_NEVER,
                                 .compareOp = description.comparison,
                                 .maxLod = VK_LOD_CLAMP_NONE};
  check(vkCreateSampler(device_, &info, nullptr, &image.sampler));
}

const Words& Resource::download() {
  if (mapped_) std::memcpy(words_.data(), mapped_, words_.size() * 4);
  if (image_) copy_texels(false);
  return words_;
}
