#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace spirv::wgsl {

/// An optional feature of a WebGPU device that a translation can use.
enum class Feature : std::uint8_t {
  F16,
  Subgroups,
  ClipDistances,
  DualSourceBlending,
  PrimitiveIndex,
  FormatsTier1,
  FormatsTier2,
  Bgra8Storage,
};

struct FeatureSpec {
  Feature feature;
  /// As WebGPU names it.
  std::string_view name;
  /// What the text has to `enable`, if anything.
  std::string_view extension;
};

/// In the order of the enumeration.
inline constexpr FeatureSpec feature_specs[] = {
    {Feature::F16, "shader-f16", "f16"},
    {Feature::Subgroups, "subgroups", "subgroups"},
    {Feature::ClipDistances, "clip-distances", "clip_distances"},
    {Feature::DualSourceBlending, "dual-source-blending", "dual_source_blending"},
    {Feature::PrimitiveIndex, "primitive-index", "primitive_index"},
    {Feature::FormatsTier1, "texture-formats-tier1", ""},
    {Feature::FormatsTier2, "texture-formats-tier2", ""},
    {Feature::Bgra8Storage, "bgra8unorm-storage", ""},
};

constexpr std::string_view name_of(Feature feature) { return feature_specs[std::to_underlying(feature)].name; }

class Features {
 public:
  void add(Feature feature) { bits_ |= 1U << std::to_underlying(feature); }
  bool has(Feature feature) const { return (bits_ >> std::to_underlying(feature) & 1) != 0; }
  /// Whether a device that was asked for these has that one. The second tier of formats brings the first.
  bool grant(Feature feature) const {
    return has(feature) || (feature == Feature::FormatsTier1 && has(Feature::FormatsTier2));
  }

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace spirv::wgsl
