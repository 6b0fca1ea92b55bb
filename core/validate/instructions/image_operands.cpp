// These are the rules for the optional operands of an image instruction: its level of detail, offsets, sample and
// flags.
#include <bit>

#include "validate/instructions/codes.h"
#include "validate/instructions/images.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

class ImageOperandCheck {
  using enum ImageOperands;
  using Access = TexelAccess::Kind;

 public:
  ImageOperandCheck(const Subject& subject, const ImageUse& image, TexelAccess access)
      : subject_(subject),
        context_(subject.context()),
        image_(image),
        kind_(access.kind),
        position_(subject.find(OperandKind::ImageOperands)),
        mask_(subject[position_]) {}

  void check(Type texel) const {
    check_signedness(texel);
    check_sample();
    if (kind_ == Access::ExplicitLod && !has_bit(mask_, Lod, Grad))
      reject("needs the image operand Lod or Grad").as_warning();
    if (position_ == none) return;
    if (context_.is_opencl() && (kind_ == Access::Write || has_bit(mask_, ConstOffset))) {
      reject(kind_ == Access::Write ? "takes no image operands in OpenCL"
                                    : "does not take the image operand ConstOffset in OpenCL");
      return;
    }
    check_level_of_detail();
    check_gradients();
    check_offsets();
    check_visibility(MakeTexelAvailable, Access::Write, "a write");
    check_visibility(MakeTexelVisible, Access::Read, "a read");
  }

 private:
  static Named name_of(ImageOperands bit) { return {OperandKind::ImageOperands, std::to_underlying(bit)}; }

  Finding reject(const char* complaint, Terms terms = {}) const {
    const Finding finding = subject_.reject(code::operand_flags, complaint, terms);
    return position_ == none ? finding : finding.mark_argument(position_);
  }

  /// Where the bit's parameter is. It is `none` if the bit is clear, or with a report if it is not allowed here.
  Position taken(ImageOperands bit, bool is_allowed, const char* meant_for) const {
    if (!has_bit(mask_, bit)) return none;
    if (is_allowed) return subject_.parameter(position_, bit);
    reject("does not take the image operand {}, which is for {}", {name_of(bit), meant_for});
    return none;
  }

  void expect_levels(const char* user) const {
    if (image_.expect_dim({Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::Cube}, user)) image_.expect_multisampled(0, user);
  }

  void check_level_of_detail() const {
    const bool is_biased_gather = kind_ == Access::Gather && context_.has(Capability::ImageGatherBiasLodAMD) &&
                                  !texel_access(subject_.opcode()).has_reference;
    const bool is_leveled_storage = kind_ >= Access::Read && context_.has(Capability::ImageReadWriteLodAMD);
    const bool has_float_level = kind_ == Access::ExplicitLod || is_biased_gather;
    if (const Position bias =
            taken(Bias, kind_ == Access::ImplicitLod || is_biased_gather, "an implicit level of detail");
        bias != none) {
      subject_.expect_float32(bias);
      expect_levels("a Bias");
    }
    if (const Position level = taken(Lod, has_float_level || kind_ == Access::Fetch || is_leveled_storage,
                                     "explicit sampling and fetching");
        level != none) {
      if (has_bit(mask_, Grad)) reject("has both Lod and Grad, where only one may choose the level of detail");
      has_float_level ? subject_.expect_float32(level) : subject_.expect_int32(level);
      expect_levels("a Lod");
    }
    if (const Position least =
            taken(MinLod, kind_ == Access::ImplicitLod || has_bit(mask_, Grad), "an implicit level of detail or Grad");
        least != none) {
      subject_.expect_float32(least);
      expect_levels("a MinLod");
    }
  }

  bool expect_in_plane(Position position, bool is_float) const {
    const Type type = subject_.type(position);
    const Word size = image_.plane_size();
    const bool fits = is_float ? is_ieee_float_of(type.component(), 32) : is_int_of(type.component(), 32);
    return subject_.expect(fits && may_count(type.count(), size), position, "{} 32-bit {}{} for an image with Dim {}",
                           {size, is_float ? "float" : "integer", size == 1 ? "" : "s", image_->dim});
  }

  void check_gradients() const {
    const Position first = taken(Grad, kind_ == Access::ExplicitLod, "explicit sampling");
    if (first != none && expect_in_plane(first, true)) expect_in_plane(first + 1, true);
  }

  void check_offsets() const {
    const int offsets =
        has_bit(mask_, ConstOffset) + has_bit(mask_, Offset) + has_bit(mask_, ConstOffsets) + has_bit(mask_, Offsets);
    if (offsets > 1) reject("may have only one of the image operands ConstOffset, Offset, ConstOffsets and Offsets");
    if (offsets != 1 || has_bit(mask_, Offsets) || !image_.forbid_dim(Dim::Cube, "an offset")) return;
    if (const Position offset = subject_.parameter(position_, ConstOffset);
        offset != none && expect_in_plane(offset, false)) {
      subject_.expect_constant(offset);
    }
    if (const Position offset = subject_.parameter(position_, Offset);
        offset != none && expect_in_plane(offset, false)) {
      const ValidationOptions& options = context_.options();
      if (context_.is_vulkan() && kind_ != Access::Gather && !options.allow_offset_texture_operand &&
          !options.before_hlsl_legalization) {
        reject("does not take the image operand Offset in Vulkan without the maintenance8 feature. Use ConstOffset")
            .vuid("RuntimeSpirv-Offset-10213");
      }
    }
    if (const Position four = taken(ConstOffsets, kind_ == Access::Gather, "gathering"); four != none) {
      const Type type = subject_.type(four);
      const bool fits = type.is(TypeKind::Array) && type.count() == 4 && type.element().is_vector() &&
                        type.element().count() == 2 && is_int_of(type.element().element(), 32);
      if (subject_.expect(fits, four, "an array of 4 elements, each a 2-component vector of 32-bit integers"))
        subject_.expect_constant(four);
    }
  }

  void check_sample() const {
    if (image_->multisampled == 1 && !has_bit(mask_, Sample)) {
      reject("needs the image operand Sample, since {} is multisampled", {Ref{subject_[0]}});
    } else if (const Position sample = taken(Sample, kind_ >= Access::Fetch, "fetching, reading and writing");
               sample != none) {
      image_.expect_multisampled(1, "a Sample");
      subject_.expect_int32(sample);
    }
  }

  void check_visibility(ImageOperands bit, Access meant_for, const char* noun) const {
    const Position scope = taken(bit, kind_ == meant_for, noun);
    if (scope == none) return;
    if (!has_bit(mask_, NonPrivateTexel))
      reject("has the image operand {}, so it needs NonPrivateTexel too", {name_of(bit)});
    check_memory_scope(context_, subject_.instruction(), subject_[scope]);
  }

  void check_signedness(Type texel) const {
    const bool extends = has_bit(mask_, SignExtend, ZeroExtend);
    if (extends && kind_ != Access::Write && texel.scalar().is_float()) {
      reject("has the image operand {}, which is for integer texels",
             {name_of(has_bit(mask_, SignExtend) ? SignExtend : ZeroExtend)});
    } else if (has_bit(mask_, ZeroExtend) && kind_ != Access::Write && subject_.result().is_signed()) {
      subject_.wrong_type(the_result, "unsigned integers with the image operand ZeroExtend");
    }
    if (!context_.is_vulkan() || !image_.sampled_type().is_int() || image_->format == ImageFormat::Unknown) return;
    const bool is_signed = extends ? has_bit(mask_, SignExtend) : image_.sampled_type().is_signed();
    const bool agrees = is_signed == (format_class(image_->format) == FormatClass::Signed);
    const char* user = extends     ? (is_signed ? "SignExtend" : "ZeroExtend")
                       : is_signed ? "its signed sampled type"
                                   : "its unsigned sampled type";
    if (!image_.expect(agrees, "the format", image_->format, is_signed ? "a signed one" : "an unsigned one", user)) {
      context_.last().standalone("Image", 4965);
    }
  }

  const Subject& subject_;
  Context& context_;
  const ImageUse& image_;
  Access kind_;
  /// Of the mask, which may be left out.
  Position position_;
  Word mask_;
};

}  // namespace

void check_image_operands(const Subject& subject, const ImageUse& image, TexelAccess access, Type texel) {
  ImageOperandCheck(subject, image, access).check(texel);
}

}  // namespace spirv::validate
