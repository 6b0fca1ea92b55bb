// This follows the table "Shader Resource and Descriptor Type Correspondence" of the Vulkan specification.
#include "reflect/descriptors.h"

namespace spirv::reflect {
namespace {

std::string_view of_image(const Annotations& annotations, Id variable, Type type) {
  const ImageType image = type.image();
  const bool is_storage = image.sampled == 2;
  if (image.dim == Dim::Buffer) return is_storage ? "STORAGE_TEXEL_BUFFER" : "UNIFORM_TEXEL_BUFFER";
  if (image.dim == Dim::SubpassData) return "INPUT_ATTACHMENT";
  if (type.is(TypeKind::SampledImage)) return "COMBINED_IMAGE_SAMPLER";
  if (annotations.has(variable, Decoration::WeightTextureQCOM)) return "SAMPLE_WEIGHT_IMAGE_QCOM";
  if (annotations.has(variable, Decoration::BlockMatchTextureQCOM)) return "BLOCK_MATCH_IMAGE_QCOM";
  return is_storage ? "STORAGE_IMAGE" : "SAMPLED_IMAGE";
}

}  // namespace

std::string_view descriptor_type(const Annotations& annotations, Instruction variable, Type type) {
  // A descriptor heap is a built-in.
  if (annotations.has(variable.result(), Decoration::BuiltIn)) return {};
  const Type element = type.without_arrays();
  switch (storage_class(variable)) {
    case StorageClass::StorageBuffer: return "STORAGE_BUFFER";
    case StorageClass::Uniform:
      return annotations.has(element.id(), Decoration::BufferBlock) ? "STORAGE_BUFFER" : "UNIFORM_BUFFER";
    case StorageClass::UniformConstant: break;
    default: return {};
  }
  switch (element.kind()) {
    case TypeKind::Sampler: return "SAMPLER";
    case TypeKind::Image:
    case TypeKind::SampledImage: return of_image(annotations, variable.result(), element);
    case TypeKind::AccelerationStructure: return "ACCELERATION_STRUCTURE_KHR";
    case TypeKind::Tensor: return "TENSOR_ARM";
    default: return annotations.has(variable.result(), Decoration::DescriptorSet) ? "UNKNOWN" : "";
  }
}

}  // namespace spirv::reflect
