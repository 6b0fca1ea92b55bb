#pragma once

#include "wgsl/operations/body.h"

namespace spirv::wgsl {

/// A row of the table of built-in variables.
struct BuiltInSpec {
  BuiltIn built_in;
  std::string_view name;
  Stage stage;
  bool is_output;
  Scalar scalar;
  std::uint8_t count;
  enum class Source : std::uint8_t { Varying, Uniform, Host } source = Source::Varying;
};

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
};

/// The built-in ones first, then by location and component. Inputs that nothing reads are left out, as are built-in
/// outputs that nothing writes.
std::vector<StageItem> stage_items(Body& body, const EntryPoint& entry_point, StorageClass direction);

}  // namespace spirv::wgsl
