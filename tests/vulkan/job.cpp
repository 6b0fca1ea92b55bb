#include "job.h"

#include <algorithm>

namespace {

/// The descriptor sets of a job, filled with its resources.
class Bindings {
 public:
  Bindings(VkDevice device, const Job& job);
  Bindings(const Bindings&) = delete;
  ~Bindings() {
    vkDestroyPipelineLayout(device_, layout, nullptr);
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    for (VkDescriptorSetLayout set_layout : set_layouts_) vkDestroyDescriptorSetLayout(device_, set_layout, nullptr);
  }

  VkPipelineLayout layout = nullptr;
  std::vector<VkDescriptorSet> sets;

 private:
  VkDevice device_;
  VkDescriptorPool pool_ = nullptr;
  std::vector<VkDescriptorSetLayout> set_layouts_;
};

Bindings::Bindings(VkDevice device, const Job& job) : device_(device) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> by_set(1);
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Resource& resource : job.resources) {
    const Description& place = resource.description;
    if (place.type == render_target) continue;
    by_set.resize(std::max<std::size_t>(by_set.size(), place.set + 1));
    by_set[place.set].push_back({place.binding, place.type, 1, VK_SHADER_STAGE_ALL, nullptr});
    sizes.push_back({place.type, 1});
  }
  for (const auto& bindings : by_set) {
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                               .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device, &info, nullptr, &set_layouts_.emplace_back()));
  }
  const auto count = static_cast<std::uint32_t>(by_set.size());
  const VkDescriptorPoolCreateInfo pool{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr,     0, count,
                                        static_cast<std::uint32_t>(sizes.size()),      sizes.data()};
  check(vkCreateDescriptorPool(device, &pool, nullptr, &pool_));
  const VkDescriptorSetAllocateInfo allocate{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool_, count,
                                             set_layouts_.data()};
  sets.resize(count);
  check(vkAllocateDescriptorSets(device, &allocate, sets.data()));
  for (const Resource& resource : job.resources) {
    if (resource.description.type == render_target) continue;
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = sets[resource.description.set],
                                     .dstBinding = resource.description.binding,
                                     .descriptorCount = 1,
                                     .descriptorType = resource.description.type,
                                     .pImageInfo = &resource.image,
                                     .pBufferInfo = &resource.buffer};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
  const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, static_cast<std::uint32_t>(job.push_constants.size() * 4)};
  const VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, count, set_layouts_.data(), range.size != 0, &range};
  check(vkCreatePipelineLayout(device, &info, nullptr, &layout));
}

VkShaderModuleCreateInfo module_of(const Words& code) {
  return {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size() * 4, .pCode = code.data()};
}

VkPipelineShaderStageCreateInfo stage_of(const VkShaderModuleCreateInfo& module, VkShaderStageFlagBits stage,
                                         const void* name) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .pNext = &module,
          .stage = stage,
          .pName = static_cast<const char*>(name)};
}

VkPipeline compute_pipeline(VkDevice device, const Job& job, VkPipelineLayout layout) {
  const VkShaderModuleCreateInfo module = module_of(job.code);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stage_of(module, VK_SHADER_STAGE_COMPUTE_BIT, job.name.data()),
                                         .layout = layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, &pipeline));
  return pipeline;
}

VkRect2D area_of(const Resource& target) {
  return {{}, {target.description.extent.width, target.description.extent.height}};
}

VkPipeline graphics_pipeline(VkDevice device, const Job& job, VkPipelineLayout layout) {
  const VkShaderModuleCreateInfo modules[] = {module_of(job.vertex_code), module_of(job.code)};
  const VkPipelineShaderStageCreateInfo stages[] = {
      stage_of(modules[0], VK_SHADER_STAGE_VERTEX_BIT, "main"),
      stage_of(modules[1], VK_SHADER_STAGE_FRAGMENT_BIT, job.name.data())};
  const VkRect2D area = area_of(job.resources.back());
  const VkViewport whole{0, 0, static_cast<float>(area.extent.width), static_cast<float>(area.extent.height), 0, 1};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &whole, 1, &area};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .frontFace = VK_FRONT_FACE_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState all_channels{.colorWriteMask = 0xf};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = 1,
                                                  .pAttachments = &all_channels};
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = 1,
                                                .pColorAttachmentFormats = &job.resources.back().description.format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = 2,
                                          .pStages = stages,
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &samples,
                                          .pColorBlendState = &blend,
                                          .layout = layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline));
  return pipeline;
}

void draw(VkCommandBuffer commands, const Resource& target) {
  const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = target.image.imageView,
                                         .imageLayout = target.image.imageLayout};
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = area_of(target),
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &colour};
  vkCmdBeginRendering(commands, &rendering);
  vkCmdDraw(commands, 3, 1, 0, 0);
  vkCmdEndRendering(commands);
}

}  // namespace

std::uint32_t run(const Device& device, const Job& job) {
  const Bindings bindings(device.handle, job);
  const bool draws = !job.vertex_code.empty();
  const VkPipelineBindPoint point = draws ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
  VkPipeline pipeline = (draws ? graphics_pipeline : compute_pipeline)(device.handle, job, bindings.layout);
  const auto record = [&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, point, pipeline);
    vkCmdBindDescriptorSets(commands, point, bindings.layout, 0, bindings.sets.size(), bindings.sets.data(), 0,
                            nullptr);
    if (!job.push_constants.empty()) {
      vkCmdPushConstants(commands, bindings.layout, VK_SHADER_STAGE_ALL, 0, job.push_constants.size() * 4,
                         job.push_constants.data());
    }
    if (draws) return draw(commands, job.resources.back());
    vkCmdDispatch(commands, job.workgroups[0], job.workgroups[1], job.workgroups[2]);
  };
  std::uint32_t least = UINT32_MAX;
  for (std::uint32_t repeat = 0; repeat < job.repeats; ++repeat) least = std::min(least, device.submit(record));
  vkDestroyPipeline(device.handle, pipeline, nullptr);
  return least;
}
