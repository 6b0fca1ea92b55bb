#pragma once

#include "analysis/facts.h"
#include "module/error.h"
#include "semantics/constants.h"
#include "text/name_table.h"
#include "wgsl/features.h"

namespace spirv::wgsl {

/// The caller's format for a storage image whose type leaves it open.
struct GivenFormat {
  Id variable;
  /// As WGSL spells it.
  std::string name;
};

/// What a translation takes from its caller. The lists outlive it.
struct Options {
  /// Those that the device has.
  Features features;
  /// The names that were written for ids in assembly, or null.
  const NameTable* written_names = nullptr;
  /// These constants are fixed at these values. A `SpecId` that the module lacks is ignored, as Vulkan ignores it.
  std::span<const SpecializedValue> specialization;
  std::span<const GivenFormat> image_formats;

  /// Without `shader-f16`, 16-bit floats are computed in `f32`.
  bool has_f16() const { return features.has(Feature::F16); }
};

/// Why a value or a format does not suit what it is given for, if one does not.
std::optional<Error> find_unsuitable(const Facts& facts, const Options& options);

}  // namespace spirv::wgsl
