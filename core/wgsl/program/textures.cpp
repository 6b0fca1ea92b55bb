#include "wgsl/program/textures.h"

#include "module/types.h"

namespace spirv::wgsl {
namespace {

/// The storage formats that every WebGPU device has.
constexpr std::pair<ImageFormat, std::string_view> formats[] = {
    {ImageFormat::Rgba8, "rgba8unorm"},    {ImageFormat::Rgba8Snorm, "rgba8snorm"},
    {ImageFormat::Rgba8ui, "rgba8uint"},   {ImageFormat::Rgba8i, "rgba8sint"},
    {ImageFormat::Rgba16ui, "rgba16uint"}, {ImageFormat::Rgba16i, "rgba16sint"},
    {ImageFormat::Rgba16f, "rgba16float"}, {ImageFormat::R32ui, "r32uint"},
    {ImageFormat::R32i, "r32sint"},        {ImageFormat::R32f, "r32float"},
    {ImageFormat::Rg32ui, "rg32uint"},     {ImageFormat::Rg32i, "rg32sint"},
    {ImageFormat::Rg32f, "rg32float"},     {ImageFormat::Rgba32ui, "rgba32uint"},
    {ImageFormat::Rgba32i, "rgba32sint"},  {ImageFormat::Rgba32f, "rgba32float"},
};

std::string_view shape_problem(const Texture& texture) {
  const bool is_flat = texture.dimension == Dim::Dim2D || texture.dimension == Dim::SubpassData;
  const bool is_cube = texture.dimension == Dim::Cube;
  if (texture.dimension > Dim::Cube && !is_flat) return "WGSL has no texel buffers or rectangle textures";
  if (texture.scalar == Scalar::None || texture.scalar == Scalar::Bool || texture.scalar == Scalar::Half) {
    return "WGSL's texels have 32-bit components";
  }
  if (texture.is_arrayed && (!(is_flat || is_cube) || texture.is_multisampled)) {
    return "WGSL has array textures only in 2D and as cubes, and none that is multisampled";
  }
  if (texture.is_multisampled && (!is_flat || texture.is_storage)) {
    return "WGSL's multisampled textures are 2D, and are not storage textures";
  }
  if (texture.is_depth && (!(is_flat || is_cube) || texture.scalar != Scalar::Float)) {
    return "WGSL compares depths only in 2D and cube textures of floats";
  }
  return texture.is_storage && is_cube ? "WGSL has no cube storage textures" : "";
}

void describe_storage(Texture& texture, ImageFormat format, std::uint8_t access) {
  texture.access = !(access & ReadsTexels) ? "write" : access & Written ? "read_write" : "read";
  const auto* found = std::ranges::find(formats, format, &std::pair<ImageFormat, std::string_view>::first);
  if (found == std::end(formats)) {
    texture.format = "unknown";
    texture.problem = "a storage texture must state a format, and one that WebGPU has without an optional feature";
    return;
  }
  texture.format = found->second;
  texture.scalar = texture.format.ends_with("uint")   ? Scalar::Unsigned
                   : texture.format.ends_with("sint") ? Scalar::Signed
                                                      : Scalar::Float;
}

}  // namespace

Instruction opaque_type_of(const Module& module, Id value) {
  Instruction type = type_of(module, value);
  if (is_pointer(type)) type = pointee(module, type);
  return type.opcode() == Op::TypeArray ? module.definition(type.argument(0)) : type;
}

std::uint32_t Texture::coordinates() const {
  return dimension == Dim::Dim1D || dimension == Dim::Buffer ? 1
         : dimension == Dim::Dim3D || dimension == Dim::Cube ? 3
                                                             : 2;
}

std::string Texture::type_name() const {
  static constexpr std::string_view shapes[] = {"1d", "2d", "3d", "cube", "rectangle", "buffer"};
  std::string name =
      sentence("texture_{}{}{}{}",
               {is_storage ? "storage_"
                : is_depth ? "depth_"
                           : "",
                is_multisampled ? "multisampled_" : "",
                dimension > Dim::Buffer ? "2d" : shapes[std::to_underlying(dimension)], is_arrayed ? "_array" : ""});
  if (is_storage) return sentence("{}<{}, {}>", {name, format, access});
  if (is_depth) return name;
  return sentence("{}<{}>", {name, scalar == Scalar::Signed ? "i32" : scalar == Scalar::Unsigned ? "u32" : "f32"});
}

Texture texture_of(const Program& program, Id image) {
  Instruction type = opaque_type_of(program.module, image);
  if (type.opcode() == Op::TypeSampledImage) type = program.module.definition(type.argument(0));
  const std::uint8_t access = program.usage.access(image);
  Texture texture{.dimension = Dim{type.argument(1)},
                  .is_arrayed = type.argument(3) != 0,
                  .is_multisampled = type.argument(4) != 0};
  texture.scalar = program.types[type.argument(0)].scalar;
  texture.is_storage = type.argument(5) == 2 && texture.dimension != Dim::SubpassData;
  const bool may_be_depth =
      texture.scalar == Scalar::Float && (texture.dimension == Dim::Dim2D || texture.dimension == Dim::Cube);
  texture.is_depth = !texture.is_storage && ((access & Compared) || (type.argument(2) == 1 && may_be_depth));
  if (texture.is_storage) describe_storage(texture, ImageFormat{type.argument(6)}, access);
  if (const std::string_view problem = shape_problem(texture); !problem.empty()) texture.problem = problem;
  if (type.opcode() != Op::TypeImage) texture.problem = "its operand is not an image";
  return texture;
}

OpaqueTypes opaque_types_of(Program& program, Id value) {
  const Op opcode = opaque_type_of(program.module, value).opcode();
  OpaqueTypes types;
  if (opcode != Op::TypeImage)
    types.sampler = program.usage.sampler_access(value) & Compared ? "sampler_comparison" : "sampler";
  if (opcode == Op::TypeSampler) return types;
  const Texture texture = texture_of(program, value);
  if (texture.access.starts_with("read")) program.report.need(Directive::ReadableStorageTextures);
  types.texture = texture.type_name();
  types.problem = texture.problem;
  return types;
}

}  // namespace spirv::wgsl
