#pragma once

#include <vector>

#include "semantics/type.h"
#include "wgsl/features.h"

namespace spirv::wgsl {

/// A format that a storage texture can have in WGSL, and what it asks of the device.
struct TexelFormat {
  /// Whether one shader may both read and write such a texture.
  enum class ReadWrite : std::uint8_t { Never, WithTier2, Always };

  ImageFormat format;
  std::string_view name;
  ReadWrite read_write = ReadWrite::Never;
  std::optional<Feature> feature;

  bool holds_integers() const { return name.ends_with("int"); }
};

/// These give null for a format that WGSL lacks.
const TexelFormat* find_texel_format(ImageFormat format);
const TexelFormat* find_texel_format(std::string_view name);

/// The formats that a variable of this type can be bound with: the one that it states, or else all that hold its kind
/// of number. Empty if it is no storage image, nor an array of them.
std::vector<const TexelFormat*> formats_for(spirv::Type pointer);

}  // namespace spirv::wgsl
