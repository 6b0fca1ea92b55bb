#include "wgsl/program/textures.h"

#include "wgsl/program/bindings.h"

namespace spirv::wgsl {
namespace {

Reason shape_problem(const Texture& texture) {
  const bool is_flat = texture.dimension == Dim::Dim2D || texture.dimension == Dim::SubpassData;
  const bool is_cube = texture.dimension == Dim::Cube;
  if (texture.dimension > Dim::Cube && !is_flat) return why::texture_dimension;
  if (texture.scalar == Scalar::None || texture.scalar == Scalar::Bool || texture.scalar == Scalar::Half) {
    return why::texel_width;
  }
  if (texture.is_arrayed && (!(is_flat || is_cube) || texture.is_multisampled)) {
    return why::arrayed_texture;
  }
  if (texture.is_multisampled && (!is_flat || texture.is_storage)) {
    return why::multisampled_texture;
  }
  if (texture.is_depth && (!(is_flat || is_cube) || texture.scalar != Scalar::Float)) {
    return why::depth_texture;
  }
  return texture.is_storage && is_cube ? why::cube_storage : Reason();
}

/// Whether an image comes from an array that is too long to be split into its elements.
bool is_in_whole_array(const Program& program, Id image) {
  const InstructionIndex root = program.usage.root(image);
  if (root == none) return false;
  const Type& held = *program.types[program.module[root].type()].element;
  return held.kind == Type::Kind::Array && (held.count == 0 || held.count > Bindings::most_elements);
}

/// The caller's format for an image's variable. A parameter has that of its arguments.
const TexelFormat* given_format(const Program& program, Id image) {
  const TexelFormat* found = nullptr;
  for (const auto& [variable, name] : program.options.image_formats) {
    if (program.module.index_of(variable) == program.usage.root(image)) return find_texel_format(name);
    if (!found && program.usage.family(variable) == program.usage.family(image)) found = find_texel_format(name);
  }
  return found;
}

void describe_storage(Texture& texture, const TexelFormat* format, ImageFormat stated, std::uint8_t access) {
  texture.access = !(access & ReadsTexels) ? "write" : access & Written ? "read_write" : "read";
  texture.format = format;
  if (!format) {
    const std::string_view name = enumerant_name(OperandKind::ImageFormat, std::to_underlying(stated));
    texture.problem = stated == ImageFormat::Unknown ? why::open_format : Reason(why::storage_format, {name});
    return;
  }
  if (texture.access == "read_write" && format->read_write == TexelFormat::ReadWrite::Never)
    texture.problem = Reason(why::read_write_format, {format->name});
  texture.scalar = format->name.ends_with("uint")   ? Scalar::Unsigned
                   : format->name.ends_with("sint") ? Scalar::Signed
                                                    : Scalar::Float;
}

}  // namespace

spirv::Type opaque_type_of(const Program& program, Id value) {
  spirv::Type type = program.source_types.of_value(value);
  if (type.is_pointer()) type = type.pointee();
  return type.is(TypeKind::Array) ? type.element() : type;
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
  if (is_storage) return sentence("{}<{}, {}>", {name, format ? format->name : "unknown", access});
  if (is_depth) return name;
  return sentence("{}<{}>", {name, scalar == Scalar::Signed ? "i32" : scalar == Scalar::Unsigned ? "u32" : "f32"});
}

BindingType Texture::binding_type(bool is_filtered) const {
  const std::string_view view = dimension == Dim::Dim1D   ? "1d"
                                : dimension == Dim::Dim3D ? "3d"
                                : dimension == Dim::Cube  ? (is_arrayed ? "cube-array" : "cube")
                                                          : (is_arrayed ? "2d-array" : "2d");
  if (problem) return {};
  if (is_storage) {
    return {"storageTexture",
            access == "write"  ? "write-only"
            : access == "read" ? "read-only"
                               : "read-write",
            view, format->name};
  }
  const std::string_view texels = is_depth                     ? "depth"
                                  : scalar == Scalar::Signed   ? "sint"
                                  : scalar == Scalar::Unsigned ? "uint"
                                  : is_filtered                ? "float"
                                                               : "unfilterable-float";
  return {"texture", texels, view, "", is_multisampled};
}

Texture texture_of(const Program& program, Id image) {
  spirv::Type type = opaque_type_of(program, image);
  if (type.is(TypeKind::SampledImage)) type = type.element();
  const ImageType declared = type.image();
  const std::uint8_t access = program.usage.access(image);
  Texture texture{
      .dimension = declared.dim, .is_arrayed = declared.arrayed != 0, .is_multisampled = declared.multisampled != 0};
  texture.scalar = program.types[type.element()].scalar;
  texture.is_storage = declared.sampled == 2 && texture.dimension != Dim::SubpassData;
  const bool may_be_depth =
      texture.scalar == Scalar::Float && (texture.dimension == Dim::Dim2D || texture.dimension == Dim::Cube);
  texture.is_depth = !texture.is_storage && ((access & Compared) || (declared.depth == 1 && may_be_depth));
  if (texture.is_storage) {
    const bool is_open = declared.format == ImageFormat::Unknown;
    describe_storage(texture, is_open ? given_format(program, image) : find_texel_format(declared.format),
                     declared.format, access);
  }
  if (const Reason problem = shape_problem(texture)) texture.problem = problem;
  if (!type.is(TypeKind::Image)) texture.problem = why::not_an_image;
  if (is_in_whole_array(program, image)) texture.problem = why::resource_array;
  return texture;
}

OpaqueTypes opaque_types_of(Program& program, Id value) {
  const TypeKind kind = opaque_type_of(program, value).kind();
  OpaqueTypes types;
  if (kind != TypeKind::Image)
    types.sampler = program.usage.sampler_access(value) & Compared ? "sampler_comparison" : "sampler";
  if (kind == TypeKind::Sampler) return types;
  const Texture texture = texture_of(program, value);
  if (texture.access.starts_with("read")) program.report.need(Directive::ReadableStorageTextures);
  types.texture = texture.type_name();
  types.problem = texture.problem;
  return types;
}

}  // namespace spirv::wgsl
