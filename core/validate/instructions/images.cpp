// These are the rules for the instructions that sample, fetch, read, write and measure images.
#include "validate/instructions/images.h"

#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

using Access = TexelAccess::Kind;
using enum Dim;

constexpr Position texel_coordinate = 1;

bool expect_coordinate(const Subject& subject, Position position, Word size, bool is_exact = false) {
  const Type type = subject.type(position);
  const bool has_size = may_count(type.count(), size) || (!is_exact && type.count() > size);
  return subject.expect(type.width() == 32, position, "32-bit components") &&
         subject.expect(has_size, position, "{}{} component{} for this image",
                        {is_exact ? "" : "at least ", size, size == 1 ? "" : "s"});
}

/// The type of what is read or written. It is unknown, with a report, if a sparse result is not a code and a texel.
Type texel_of(const Subject& subject, TexelAccess access) {
  constexpr Position written = 2;
  const Type type = subject.type(access.kind == Access::Write ? written : the_result);
  if (!access.is_sparse) return type;
  const bool is_pair = type.members().size() == 2 && type.part(0).is_int();
  return subject.expect(is_pair, the_result, "a struct of an integer, for the residency code, and a texel")
             ? type.part(1)
             : Type();
}

void check_texel(const Subject& subject, const ImageUse& image, TexelAccess access, Type texel) {
  const Context& context = subject.context();
  const Position position = access.kind == Access::Write ? 2 : the_result;
  const char* within = access.is_sparse ? ", as its second member" : "";
  const bool is_scalar = access.samples() && access.has_reference;
  const bool is_free = access.kind == Access::Read || access.kind == Access::Write;
  const bool has_four = texel.is_vector() && may_count(texel.count(), 4);
  if (!subject.expect(texel.component().is_number() && (is_free || (is_scalar ? texel.is_scalar() : has_four)),
                      position, "{}{}",
                      {is_free     ? "a number or a vector of them"
                       : is_scalar ? "a number"
                                   : "a 4-component vector of numbers",
                       within})) {
    return;
  }
  if (access.kind == Access::Read && context.is_vulkan() && !has_four) {
    subject.wrong_type(position, "4 components in Vulkan{}", {within}).standalone("Result", 4780);
  } else if (access.kind == Access::Read && context.is_opencl()) {
    subject.expect(image->depth != 0 ? texel.is_float() : has_four, position,
                   image->depth != 0 ? "one float for a depth image in OpenCL" : "4 components in OpenCL");
  }
  if (image.sampled_type().is_void() && !access.has_reference) return;
  subject.expect(texel.component() == image.sampled_type(), position,
                 "the sampled type of {}, which is {}, in each component{}",
                 {Ref{subject[0]}, Described{image.sampled_type().id()}, within});
}

void check_gather_mode(const Subject& subject) {
  constexpr Position mode = 3;
  const std::optional<std::uint64_t> value = subject.value(mode);
  if (value > 3U) {
    subject.complain(code::operand_value, mode, "is {}, where the modes are 0 to 3", {*value});
  } else if (value) {
    subject.context().require(
        value == 0U ? Capability::ImageGatherLinearQCOM : Capability::ImageGatherExtendedModesQCOM,
        subject.instruction(), "This mode of gathering");
  }
}

void check_sampled_texels(const Subject& subject, const ImageUse& image, TexelAccess access) {
  constexpr Position gathered_component = 2;
  const Context& context = subject.context();
  image.expect_multisampled(0);
  if (access.is_projective) {
    image.expect_dim({Dim1D, Dim2D, Dim3D, Rect});
    image.expect(image->arrayed == 0, "Arrayed", image->arrayed, 0);
  }
  if (access.kind == Access::Gather) image.expect_dim({Dim2D, Cube, Rect});
  if (subject.opcode() == Op::ImageGatherQCOM) check_gather_mode(subject);
  if (!context.has(Capability::Kernel) && subject.type(texel_coordinate).scalar().is_int()) {
    subject.wrong_type(texel_coordinate, "floats outside a kernel").as_warning();
  }
  if (!context.is_vulkan()) return;
  if (access.has_reference) {
    if (!image.forbid_dim(Dim3D, "a depth comparison in Vulkan")) subject.context().last().standalone("OpImage", 4777);
  } else if (access.kind == Access::Gather && !subject.expect_constant(gathered_component)) {
    subject.context().last().standalone("OpImageGather", 4664);
  }
}

void check_storage_image(const Subject& subject, const ImageUse& image, bool is_write) {
  Context& context = subject.context();
  const auto require = [&](bool applies, Capability capability, const char* kind) {
    if (applies)
      context.require(capability, subject.instruction(),
                      sentence("{} {} storage image", {is_write ? "Writing" : "Reading", kind}));
  };
  if (!image.forbid_dim(TileImageDataEXT) || !image.expect(image->sampled != 1, "Sampled", 1, "0 or 2")) return;
  if (image->sampled == 2) {
    require(image->dim == Dim1D, Capability::Image1D, "a 1D");
    require(image->dim == Rect, Capability::ImageRect, "a Rect");
    require(image->dim == Buffer, Capability::ImageBuffer, "a Buffer");
    require(image->dim == Cube && image->arrayed == 1, Capability::ImageCubeArray, "an arrayed Cube");
    require(image->multisampled == 1 && image->arrayed == 1, Capability::ImageMSArray, "an arrayed multisampled");
  }
  require(context.is_vulkan() && image->format == ImageFormat::Unknown && image->dim != SubpassData,
          is_write ? Capability::StorageImageWriteWithoutFormat : Capability::StorageImageReadWithoutFormat,
          "an unformatted");
}

void check_subpass_read(const Subject& subject) {
  Context& context = subject.context();
  context.limit_to_stages(subject.instruction(), stage::fragment, "Reading an image with Dim SubpassData");
  const Instruction place = subject.definition(texel_coordinate);
  const auto is_zero = [&](std::size_t axis) { return subject.fixed(place.argument(axis)) == 0U; };
  if (place.opcode() == Op::ConstantNull || (place.opcode() == Op::ConstantComposite && is_zero(0) && is_zero(1)))
    return;
  subject
      .complain(code::operand_value, texel_coordinate,
                "has to be the constant (0, 0) for an image with Dim SubpassData")
      .standalone("SubpassData", 4660);
}

void check_texel_access(const Subject& subject, TexelAccess access) {
  if (access.is_sparse && access.is_projective) {
    subject.reject(code::unusable_instruction, "is reserved, and no module may use it");
    return;
  }
  const Type texel = texel_of(subject, access);
  if (!texel) return;
  const ImageUse image(subject);
  check_texel(subject, image, access, texel);

  const std::size_t reported = subject.context().diagnostics().size();
  const bool is_storage = access.kind == Access::Read || access.kind == Access::Write;
  if (access.has_sampler()) {
    check_sampled_texels(subject, image, access);
  } else if (!is_storage) {
    image.forbid_dim(Cube);
    image.expect(image->sampled == 1, "Sampled", image->sampled, 1);
  } else if (subject.opcode() == Op::ImageRead || image.forbid_dim(SubpassData)) {
    check_storage_image(subject, image, access.kind == Access::Write);
  }
  // With the wrong image, there is no saying what the other operands should be.
  for (const Diagnostic& diagnostic : subject.context().diagnostics().subspan(reported)) {
    if (diagnostic.code == std::string_view(code::wrong_image.name)) return;
  }
  // A cube that is not sampled is addressed by its face, which counts through the layers too.
  const Word size = is_storage && image->dim == Cube ? 3 : image.plane_size() + image->arrayed + access.is_projective;
  if (expect_coordinate(subject, texel_coordinate, size) && image->dim == SubpassData && is_storage)
    check_subpass_read(subject);
  check_image_operands(subject, image, access, texel);
}

void check_query(const Subject& subject) {
  constexpr Position level = 1;
  const ImageUse image(subject);
  const Op opcode = subject.opcode();
  if (opcode == Op::ImageQuerySize) {
    if (!image.expect_dim({Dim1D, Dim2D, Dim3D, Cube, Rect, Buffer})) return;
    const bool has_levels = image->dim <= Cube && image->multisampled == 0 && image->sampled == 1;
    if (!image.expect(!has_levels, "Sampled", 1, "an image without levels of detail. Use OpImageQuerySizeLod")) return;
  } else {
    if (!image.expect_dim({Dim1D, Dim2D, Dim3D, Cube})) return;
    if (subject.context().is_vulkan() && !image.expect(image->sampled == 1, "Sampled", image->sampled, "1 in Vulkan")) {
      subject.context().last().standalone("OpImageQuerySizeLod", 4659);
    }
  }
  if (opcode == Op::ImageQueryLevels) return;
  if (opcode == Op::ImageQueryLod) {
    if (subject.context().has(Capability::Kernel) || subject.expect(subject.type(texel_coordinate).scalar().is_float(),
                                                                    texel_coordinate, "floats outside a kernel")) {
      expect_coordinate(subject, texel_coordinate, image.plane_size());
    }
    return;
  }
  if (opcode == Op::ImageQuerySizeLod) {
    image.expect_multisampled(0);
    subject.expect_int32(level);
  }
  const Word size = (image->dim == Cube ? 2 : image.plane_size()) + image->arrayed;
  subject.expect(may_count(subject.result().count(), size), the_result, "{} component{} for this image",
                 {size, size == 1 ? "" : "s"});
}

/// Gives whether the result points to a vector of halves that an atomic takes whole.
bool check_texel_pointee(const Subject& subject, const ImageUse& image) {
  const Type pointee = subject.result().pointee();
  const bool is_halves = subject.context().has(Capability::AtomicFloat16VectorNV) &&
                         is_ieee_float_of(pointee.element(), 16) && image.sampled_type().is_float() &&
                         ((pointee.count() == 2 && image->format == ImageFormat::Rg16f) ||
                          (pointee.count() == 4 && image->format == ImageFormat::Rgba16f));
  subject.expect(subject.result().storage_class() == StorageClass::Image, the_result, "a pointer into Image storage");
  subject.expect(!pointee || is_halves || pointee == image.sampled_type(), the_result,
                 "a pointer to the image's sampled type, which is {}", {Described{image.sampled_type().id()}});
  return is_halves;
}

void check_texel_pointer(const Subject& subject) {
  Context& context = subject.context();
  const bool is_untyped = subject.opcode() == Op::UntypedImageTexelPointerEXT;
  const Position pointer = is_untyped ? 1 : 0;
  const Position coordinate = pointer + 1;
  const Position sample = pointer + 2;
  const Type type = is_untyped ? context.type(subject[0]) : subject.type(pointer).pointee();
  if (!subject.expect(subject.result().is_untyped_pointer() == is_untyped, the_result,
                      is_untyped ? "an untyped pointer" : "a typed pointer") ||
      !subject.expect(subject.type(pointer).is_untyped_pointer() == is_untyped, pointer,
                      is_untyped ? "an untyped pointer" : "a typed pointer") ||
      !subject.expect(type.is(TypeKind::Image), 0, "an image type")) {
    return;
  }
  const ImageUse image(subject, pointer, type);
  const bool is_halves = check_texel_pointee(subject, image);
  if (!image.forbid_dim(SubpassData) || !image.forbid_dim(TileImageDataEXT)) return;
  if (image->arrayed != 0 && !image.expect_dim({Dim1D, Dim2D, Cube}, "a pointer into an arrayed image")) return;
  expect_coordinate(subject, coordinate, image->dim == Cube ? 3 : image.plane_size() + image->arrayed, true);
  if (image->multisampled == 0 && subject.value(sample) != 0) {
    subject.complain(code::operand_value, sample, "has to be the constant 0, since the image is not multisampled");
  }
  using enum ImageFormat;
  const ImageFormat format = image->format;
  const bool is_atomic = format == R32f || format == R32i || format == R32ui || format == R64i || format == R64ui;
  if (context.is_vulkan() &&
      !image.expect(is_atomic || is_halves, "the format", format, "R32f, R32i, R32ui, R64i or R64ui in Vulkan")) {
    context.last().standalone("OpImageTexelPointer", 4658);
  }
}

void forbid_tile_attachment(const Subject& subject) {
  const Instruction load = subject.definition(0);
  if (load.opcode() != Op::Load ||
      subject.context().type_of(load.argument(0)).storage_class() != StorageClass::TileAttachmentQCOM)
    return;
  subject.complain(code::wrong_image, 0, "is a tile attachment, which cannot be queried")
      .standalone("TileAttachmentQCOM", 10697);
}

void check_attachment_read(const Subject& subject) {
  const ImageUse image(subject);
  if (!image.expect_dim({TileImageDataEXT})) return;
  subject.expect(subject.result().component() == image.sampled_type(), the_result,
                 "the sampled type of {}, which is {}, in each component",
                 {Ref{subject[0]}, Described{image.sampled_type().id()}});
}

}  // namespace

TexelAccess texel_access(Op opcode) {
  // The sparse opcodes are numbered in the order of the plain ones, from sampling through to gathering.
  constexpr int sparse_offset =
      std::to_underlying(Op::ImageSparseSampleImplicitLod) - std::to_underlying(Op::ImageSampleImplicitLod);
  const bool is_sparse = opcode >= Op::ImageSparseSampleImplicitLod && opcode <= Op::ImageSparseDrefGather;
  switch (is_sparse ? static_cast<Op>(std::to_underlying(opcode) - sparse_offset) : opcode) {
    using enum Op;
    case ImageSampleImplicitLod: return {Access::ImplicitLod, false, false, is_sparse};
    case ImageSampleExplicitLod: return {Access::ExplicitLod, false, false, is_sparse};
    case ImageSampleDrefImplicitLod: return {Access::ImplicitLod, false, true, is_sparse};
    case ImageSampleDrefExplicitLod: return {Access::ExplicitLod, false, true, is_sparse};
    case ImageSampleProjImplicitLod: return {Access::ImplicitLod, true, false, is_sparse};
    case ImageSampleProjExplicitLod: return {Access::ExplicitLod, true, false, is_sparse};
    case ImageSampleProjDrefImplicitLod: return {Access::ImplicitLod, true, true, is_sparse};
    case ImageSampleProjDrefExplicitLod: return {Access::ExplicitLod, true, true, is_sparse};
    case ImageFetch: return {.kind = Access::Fetch, .is_sparse = is_sparse};
    case ImageGather:
    case ImageGatherQCOM: return {.kind = Access::Gather, .is_sparse = is_sparse};
    case ImageDrefGather: return {.kind = Access::Gather, .has_reference = true, .is_sparse = is_sparse};
    case ImageRead: return {.kind = Access::Read};
    case ImageSparseRead: return {.kind = Access::Read, .is_sparse = true};
    case ImageWrite: return {.kind = Access::Write};
    default: return {};
  }
}

void check_image_operation(const Subject& subject) {
  check_texture_decorations(subject);
  if (subject.opcode() >= Op::ImageQueryFormat && subject.opcode() <= Op::ImageQuerySamples)
    forbid_tile_attachment(subject);
  const TexelAccess access = texel_access(subject.opcode());
  if (access.kind != Access::None) return check_texel_access(subject, access);
  switch (subject.opcode()) {
    using enum Op;
    case SampledImage: return check_sampled_image(subject);
    case Image:
      subject.expect_type(the_result, subject.type(0).element(), "the image type of {}", {Ref{subject[0]}});
      return;
    case ImageTexelPointer:
    case UntypedImageTexelPointerEXT: return check_texel_pointer(subject);
    case ImageQuerySize:
    case ImageQuerySizeLod:
    case ImageQueryLevels:
    case ImageQueryLod: return check_query(subject);
    case ImageQueryFormat:
    case ImageQueryOrder: ImageUse(subject).forbid_dim(TileImageDataEXT); return;
    case ImageQuerySamples:
      if (const ImageUse image(subject); image.expect_dim({Dim2D})) image.expect_multisampled(1);
      return;
    case ColorAttachmentReadEXT: return check_attachment_read(subject);
    default: return;
  }
}

}  // namespace spirv::validate
