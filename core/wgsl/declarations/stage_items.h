#pragma once

#include "wgsl/declarations/built_ins.h"
#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// A scalar or a vector that passes into or out of a stage. WGSL has no others, so blocks, arrays and matrices are
/// taken apart into these.
struct StageItem {
  Instruction variable;
  std::string name;
  /// Where the module's functions find it. Null for an input that is a parameter of the entry point.
  Expression place;
  const Type* type;
  const BuiltInSpec* built_in = nullptr;
  std::uint32_t location = none;
  std::uint32_t component = 0;
  /// `@interpolate` or `@invariant`.
  std::string_view attribute;
  /// 1 for the second source of dual-source blending.
  std::uint32_t blend_source = 0;
  /// How many components the location has, counting those of inputs that are declared there and never read.
  std::uint32_t declared_size = 0;
};

/// The built-in ones first, then by location, blend source and component. Inputs that nothing reads are left out, as
/// are built-in outputs that nothing writes.
std::vector<StageItem> stage_items(Body& body, const EntryPoint& entry_point, StorageClass direction,
                                   bool replaces_depth = false);

}  // namespace spirv::wgsl
