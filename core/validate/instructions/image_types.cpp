// These are the rules for the declarations of images and sampled images, and the checks of an image's parameters.
#include <algorithm>

#include "validate/form/form.h"
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"
#include "validate/instructions/images.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

/// The operands of an `OpTypeImage`, in order.
enum class ImageParameter : std::uint8_t { SampledType, Dim, Depth, Arrayed, Multisampled, Sampled, Format };

/// Checks one `OpTypeImage`.
class ImageDeclaration {
 public:
  ImageDeclaration(Context& context, Instruction at)
      : context_(context),
        at_(at),
        sampled_type_(context.type(at.argument(0))),
        image_(context.type(at.result()).image()) {}

  void check() {
    using enum ImageParameter;
    if (!sampled_type_) return report_wrong_kind(context_, at_, at_.argument(0), "a type");
    check_sampled_type();
    expect(image_.depth <= 2, Depth, "SPIR-V", "0, 1 or 2");
    expect(image_.arrayed <= 1, Arrayed, "SPIR-V", "0 or 1");
    expect(image_.multisampled <= 1, Multisampled, "SPIR-V", "0 or 1");
    expect(image_.sampled <= 2, Sampled, "SPIR-V", "0, 1 or 2");
    check_attachment();
    if (context_.is_opencl()) check_for_opencl();
    if (context_.is_vulkan()) check_for_vulkan();
  }

 private:
  /// What uses a type that is wrong is not judged, since its parameters may not be what was meant.
  Finding expect(bool holds, ImageParameter parameter, const char* who, const char* wanted) {
    if (holds) return {};
    static constexpr const char* names[] = {"Sampled Type", "Dim", "Depth", "Arrayed", "MS", "Sampled", "Image Format"};
    const std::size_t position = std::to_underlying(parameter);
    const Term found = parameter == ImageParameter::SampledType ? Term(Described{sampled_type_.id()})
                       : parameter == ImageParameter::Dim       ? Term(image_.dim)
                       : parameter == ImageParameter::Format    ? Term(image_.format)
                                                                : Term(at_.argument(position));
    context_.distrust(at_);
    return context_
        .error(code::invalid_image_type, at_, "The {} of {} is {}, where {} needs {}.",
               {names[position], at_, found, who, wanted})
        .mark_argument(position);
  }

  void check_sampled_type() {
    using enum ImageParameter;
    const Type type = sampled_type_;
    if (is_int_of(type, 64) && !context_.has(Capability::Int64ImageEXT) &&
        !context_.has_reported(Capability::Int64ImageEXT)) {
      context_
          .warning(code::missing_capability, at_,
                   "An image of 64-bit integers needs the capability Int64ImageEXT, which is not declared.")
          .declaring(Capability::Int64ImageEXT);
    }
    if (context_.is_vulkan()) {
      expect((type.is_number() && type.width() == 32) || is_int_of(type, 64), SampledType, "Vulkan",
             "a 32-bit number or a 64-bit integer")
          .standalone("OpTypeImage", 4656);
    } else if (context_.is_opencl()) {
      expect(type.is_void(), SampledType, "OpenCL", "void");
    } else {
      expect(type.is_void() || type.is_number(), SampledType, "SPIR-V", "a number or void");
    }
  }

  void check_attachment() {
    using enum ImageParameter;
    const bool is_tile = image_.dim == spirv::Dim::TileImageDataEXT;
    if (!is_tile && image_.dim != spirv::Dim::SubpassData) {
      if (image_.multisampled != 1 || image_.sampled != 2) return;
      context_.require(Capability::StorageImageMultisample, at_, "A multisampled storage image");
      return;
    }
    const char* who = is_tile ? "Dim TileImageDataEXT" : "Dim SubpassData";
    expect(image_.sampled == 2, Sampled, who, "2").standalone("OpTypeImage", is_tile ? 0 : 6214);
    expect(image_.format == ImageFormat::Unknown, Format, who, "Unknown");
    if (is_tile || context_.is_vulkan())
      expect(image_.arrayed == 0, Arrayed, who, "0").standalone("OpTypeImage", is_tile ? 0 : 6214);
    if (!is_tile) return;
    expect(!sampled_type_.is_void(), SampledType, who, "a number");
    expect(image_.depth == 0, Depth, who, "0");
  }

  void check_for_opencl() {
    using enum ImageParameter;
    expect(image_.arrayed == 0 || image_.dim <= spirv::Dim::Dim2D, Arrayed, "OpenCL", "0 unless Dim is 1D or 2D");
    expect(image_.multisampled == 0, Multisampled, "OpenCL", "0");
    expect(image_.sampled == 0, Sampled, "OpenCL", "0");
    if (!image_.access)
      context_.error(code::invalid_image_type, at_, "{} has no access qualifier, which OpenCL needs.", {at_});
  }

  void check_for_vulkan() {
    using enum ImageParameter;
    expect(image_.sampled != 0, Sampled, "Vulkan", "1 or 2").standalone("OpTypeImage", 4657);
    expect(image_.dim != spirv::Dim::Rect, Dim, "Vulkan", "another").standalone("OpTypeImage", 9638);
    const FormatClass format = format_class(image_.format);
    if (format == FormatClass::Unknown) return;
    const bool is_long = image_.format == ImageFormat::R64i || image_.format == ImageFormat::R64ui;
    const bool fits =
        format == FormatClass::Float ? sampled_type_.is_float() : is_int_of(sampled_type_, is_long ? 64 : 32);
    expect(fits, SampledType, "its Image Format",
           format == FormatClass::Float ? "a float"
           : is_long                    ? "a 64-bit integer"
                                        : "a 32-bit integer")
        .standalone("Image", 4965);
  }

  Context& context_;
  Instruction at_;
  Type sampled_type_;
  ImageType image_;
};

void check_sampled_image_type(Context& context, Instruction at) {
  const Id id = at.argument(0);
  const ImageType image = context.type(id).image();
  if (!context.type(id).is(TypeKind::Image)) return report_wrong_kind(context, at, id, "an image type");
  if (image.sampled > 1) {
    context
        .error(code::invalid_image_type, at, "{} has Sampled {}, where the sampled image {} needs 0 or 1.",
               {Ref{id}, image.sampled, at})
        .standalone("OpTypeImage", 4657);
    context.distrust(at);
  } else if (image.dim == Dim::Buffer && context.is_at_least(6)) {
    context.error(code::invalid_image_type, at,
                  "{} has Dim Buffer, which the sampled image {} may not have from SPIR-V 1.6 on.", {Ref{id}, at});
  }
}

}  // namespace

FormatClass format_class(ImageFormat format) {
  const std::string_view name = enumerant_name(OperandKind::ImageFormat, std::to_underlying(format));
  if (format == ImageFormat::Unknown) return FormatClass::Unknown;
  if (name.ends_with("ui")) return FormatClass::Unsigned;
  return name.ends_with('i') ? FormatClass::Signed : FormatClass::Float;
}

Word ImageUse::plane_size() const {
  if (traits_.dim == Dim::Dim1D || traits_.dim == Dim::Buffer) return 1;
  return traits_.dim == Dim::Dim3D || traits_.dim == Dim::Cube ? 3 : 2;
}

bool ImageUse::expect(bool holds, const char* parameter, Term found, Term wanted, const char* user) const {
  if (holds) return true;
  subject_.complain(code::wrong_image, position_, "has {} {} in its type {}, where {} needs {}",
                    {parameter, found, Ref{type_.id()}, user ? user : subject_.name(), wanted});
  return false;
}

bool ImageUse::expect_dim(std::initializer_list<Dim> allowed, const char* user) const {
  if (std::ranges::contains(allowed, traits_.dim)) return true;
  std::vector<std::string_view> names;
  for (const Dim dim : allowed) names.push_back(enumerant_name(OperandKind::Dim, std::to_underlying(dim)));
  return expect(false, "Dim", traits_.dim, either(names), user);
}

bool ImageUse::forbid_dim(Dim forbidden, const char* user) const {
  return expect(traits_.dim != forbidden, "Dim", traits_.dim, "another", user);
}

bool ImageUse::expect_multisampled(Word wanted, const char* user) const {
  return expect(traits_.multisampled == wanted, "MS", traits_.multisampled, wanted, user);
}

void add_image_type_rules(Rules& rules) {
  rules.on(Op::TypeImage, [](Context& context, Instruction at) { ImageDeclaration(context, at).check(); });
  rules.on(Op::TypeSampledImage, check_sampled_image_type);
}

}  // namespace spirv::validate
