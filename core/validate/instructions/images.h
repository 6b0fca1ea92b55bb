#pragma once

#include "validate/instructions/subject.h"

// This is what the rules about images share.

namespace spirv::validate {

/// How an instruction gets at texels.
struct TexelAccess {
  enum class Kind : std::uint8_t { None, ImplicitLod, ExplicitLod, Gather, Fetch, Read, Write };

  Kind kind = Kind::None;
  bool is_projective = false;
  /// It compares with a depth reference.
  bool has_reference = false;
  bool is_sparse = false;

  bool samples() const { return kind == Kind::ImplicitLod || kind == Kind::ExplicitLod; }
  bool has_sampler() const { return samples() || kind == Kind::Gather; }
};

/// `Kind::None` for a query, a vendor's filter, or any other opcode.
TexelAccess texel_access(Op opcode);

/// The image that an instruction works on. Its checks are true if all is well, and otherwise report what the image has
/// and what `user` needs: the instruction, or one of its image operands.
class ImageUse {
 public:
  ImageUse(const Subject& subject, Position position, Type image)
      : subject_(subject),
        position_(position),
        type_(image.is(TypeKind::SampledImage) ? image.element() : image),
        traits_(type_.image()) {}
  explicit ImageUse(const Subject& subject) : ImageUse(subject, 0, subject.type(0)) {}

  const ImageType* operator->() const { return &traits_; }
  Type sampled_type() const { return type_.element(); }
  /// How many coordinates choose a texel within one layer.
  Word plane_size() const;

  bool expect_dim(std::initializer_list<Dim> allowed, const char* user = nullptr) const;
  bool forbid_dim(Dim forbidden, const char* user = nullptr) const;
  bool expect_multisampled(Word wanted, const char* user = nullptr) const;
  /// "The Image operand %i has {parameter} {found} in its type %t, where {user} needs {wanted}."
  bool expect(bool holds, const char* parameter, Term found, Term wanted, const char* user = nullptr) const;

 private:
  const Subject& subject_;
  Position position_;
  Type type_;
  ImageType traits_;
};

/// The optional operands of an instruction that gets at texels. `texel` is the type that it reads or writes.
void check_image_operands(const Subject& subject, const ImageUse& image, TexelAccess access, Type texel);
void check_sampled_image(const Subject& subject);
/// That the textures of Qualcomm's filters are decorated for them, and that no other instruction uses such a texture.
void check_texture_decorations(const Subject& subject);

/// What the components of a format are read as.
enum class FormatClass : std::uint8_t { Unknown, Float, Signed, Unsigned };
FormatClass format_class(ImageFormat format);

}  // namespace spirv::validate
