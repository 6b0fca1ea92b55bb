#pragma once

#include "wgsl/program/program.h"
#include "wgsl/texel_formats.h"

namespace spirv::wgsl {

/// The WGSL texture for an image. It depends on how the image is used as well as on its type.
struct Texture {
  Dim dimension;
  bool is_arrayed;
  bool is_multisampled;
  bool is_depth;
  bool is_storage;
  Scalar scalar;
  /// Of a storage texture. The format is null if it is unknown, or one that WGSL lacks.
  const TexelFormat* format = nullptr;
  std::string_view access;
  Reason problem;

  /// How many coordinates it has, without the layer.
  std::uint32_t coordinates() const;
  std::string type_name() const;
  /// `is_filtered` says whether a sampler is used with it.
  BindingType binding_type(bool is_filtered) const;
};

/// The type of a value, seen through a pointer and an array.
spirv::Type opaque_type_of(const Program& program, Id value);

/// For an image, a sampled image, or a pointer to one or to an array of them.
Texture texture_of(const Program& program, Id image);

/// What a value or a variable is made of in WGSL. Each is empty if it has no such part.
struct OpaqueTypes {
  std::string texture;
  std::string_view sampler;
  Reason problem;
};

OpaqueTypes opaque_types_of(Program& program, Id value);

}  // namespace spirv::wgsl
