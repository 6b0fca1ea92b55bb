#pragma once

#include "run/program.h"

// Reading and filtering texels, by the rules of Vulkan's chapter "Image Operations".

namespace spirv::run {

/// Four floats or four integers, whatever the image's format.
using Texel = Word __attribute__((vector_size(16)));
using TexelPlace = std::array<std::int32_t, 3>;

/// An image's texels are in its region level by level, then layer by layer and row by row. A cube is six layers. The
/// samples of a texel are all the same, and are stored once.
struct ImageSize {
  std::array<std::uint32_t, 3> extent{1, 1, 1};
  std::uint32_t layers = 1;
  std::uint32_t levels = 1;
  std::uint32_t samples = 1;

  std::uint32_t along(std::size_t axis, std::uint32_t level) const { return std::max(extent[axis] >> level, 1U); }
  /// In bytes, or `none` for a texel that the image does not have.
  std::uint32_t offset_of(const TexelPlace& place, std::uint32_t layer, std::uint32_t level) const;
};

struct Sampler {
  enum class Addressing : std::uint8_t { Repeat, Mirror, Clamp, Border };
  bool is_linear = true;
  bool blends_levels = true;
  Addressing addressing = Addressing::Repeat;
  /// A `VkCompareOp`, whose bits are less, equal and greater.
  std::uint32_t comparison = 3;
};

/// The operands of one invocation's sampling.
struct Lookup {
  std::array<float, 3> place{};
  float layer = 0;
  TexelPlace offset{};
  std::array<float, 3> x_gradient{};
  std::array<float, 3> y_gradient{};
  /// The level, or the bias.
  float level = 0;
  float least_level = 0;
  float reference = 0;
  std::uint32_t component = 0;
};

/// Carries out an `ImageAccess` of the kind `Sample`, `Gather` or `Lod`.
Texel sample(const ImageAccess& access, std::span<const std::uint8_t> texels, const ImageSize& size,
             const Sampler& sampler, const Lookup& lookup);

/// What an image format keeps of a texel.
struct TexelFormat {
  enum class Channel : std::uint8_t { Float, Unorm, Snorm, Signed, Unsigned };
  explicit TexelFormat(ImageFormat format);
  /// What reading gives back after a texel is written.
  Texel keep(Texel texel) const;

  Channel channel = Channel::Float;
  /// Of each component; 0 for one that it lacks.
  std::array<std::uint8_t, 4> bits{32, 32, 32, 32};
};

}  // namespace spirv::run
