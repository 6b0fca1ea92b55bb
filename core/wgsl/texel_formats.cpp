#include "wgsl/texel_formats.h"

#include <algorithm>

namespace spirv::wgsl {
namespace {

using enum TexelFormat::ReadWrite;

constexpr TexelFormat formats[] = {
    {ImageFormat::Rgba8, "rgba8unorm", WithTier2},
    {ImageFormat::Rgba8Snorm, "rgba8snorm", Never},
    {ImageFormat::Rgba8ui, "rgba8uint", WithTier2},
    {ImageFormat::Rgba8i, "rgba8sint", WithTier2},
    {ImageFormat::Rgba16ui, "rgba16uint", WithTier2},
    {ImageFormat::Rgba16i, "rgba16sint", WithTier2},
    {ImageFormat::Rgba16f, "rgba16float", WithTier2},
    {ImageFormat::R32ui, "r32uint", Always},
    {ImageFormat::R32i, "r32sint", Always},
    {ImageFormat::R32f, "r32float", Always},
    {ImageFormat::Rg32ui, "rg32uint", Never},
    {ImageFormat::Rg32i, "rg32sint", Never},
    {ImageFormat::Rg32f, "rg32float", Never},
    {ImageFormat::Rgba32ui, "rgba32uint", WithTier2},
    {ImageFormat::Rgba32i, "rgba32sint", WithTier2},
    {ImageFormat::Rgba32f, "rgba32float", WithTier2},
    {ImageFormat::R8, "r8unorm", WithTier2, Feature::FormatsTier1},
    {ImageFormat::R8Snorm, "r8snorm", Never, Feature::FormatsTier1},
    {ImageFormat::R8ui, "r8uint", WithTier2, Feature::FormatsTier1},
    {ImageFormat::R8i, "r8sint", WithTier2, Feature::FormatsTier1},
    {ImageFormat::Rg8, "rg8unorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rg8Snorm, "rg8snorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rg8ui, "rg8uint", Never, Feature::FormatsTier1},
    {ImageFormat::Rg8i, "rg8sint", Never, Feature::FormatsTier1},
    {ImageFormat::R16, "r16unorm", Never, Feature::FormatsTier1},
    {ImageFormat::R16Snorm, "r16snorm", Never, Feature::FormatsTier1},
    {ImageFormat::R16ui, "r16uint", WithTier2, Feature::FormatsTier1},
    {ImageFormat::R16i, "r16sint", WithTier2, Feature::FormatsTier1},
    {ImageFormat::R16f, "r16float", WithTier2, Feature::FormatsTier1},
    {ImageFormat::Rg16, "rg16unorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rg16Snorm, "rg16snorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rg16ui, "rg16uint", Never, Feature::FormatsTier1},
    {ImageFormat::Rg16i, "rg16sint", Never, Feature::FormatsTier1},
    {ImageFormat::Rg16f, "rg16float", Never, Feature::FormatsTier1},
    {ImageFormat::Rgba16, "rgba16unorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rgba16Snorm, "rgba16snorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rgb10A2, "rgb10a2unorm", Never, Feature::FormatsTier1},
    {ImageFormat::Rgb10a2ui, "rgb10a2uint", Never, Feature::FormatsTier1},
    {ImageFormat::R11fG11fB10f, "rg11b10ufloat", Never, Feature::FormatsTier1},
    {ImageFormat::Unknown, "bgra8unorm", Never, Feature::Bgra8Storage},
};

}  // namespace

const TexelFormat* find_texel_format(ImageFormat format) {
  const TexelFormat* found = std::ranges::find(formats, format, &TexelFormat::format);
  return found == std::end(formats) || format == ImageFormat::Unknown ? nullptr : found;
}

const TexelFormat* find_texel_format(std::string_view name) {
  const TexelFormat* found = std::ranges::find(formats, name, &TexelFormat::name);
  return found == std::end(formats) ? nullptr : found;
}

std::vector<const TexelFormat*> formats_for(spirv::Type pointer) {
  const spirv::Type type = pointer.pointee().without_arrays();
  const ImageType image = type.image();
  std::vector<const TexelFormat*> suitable;
  if (!type.is(TypeKind::Image) || image.sampled != 2 || image.dim == Dim::SubpassData) return suitable;
  for (const TexelFormat& format : formats) {
    const bool is_open = image.format == ImageFormat::Unknown;
    if (is_open ? format.holds_integers() == type.element().is_int() : format.format == image.format)
      suitable.push_back(&format);
  }
  return suitable;
}

}  // namespace spirv::wgsl
