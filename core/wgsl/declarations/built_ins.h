#pragma once

#include "wgsl/program/program.h"

namespace spirv::wgsl {

/// How WGSL has one of SPIR-V's built-in variables.
struct BuiltInSpec {
  BuiltIn built_in;
  std::string_view name;
  std::uint8_t stages;
  bool is_output;
  Scalar scalar;
  /// Its components, or 0 for an array.
  std::uint8_t count;
  enum class Source : std::uint8_t { Varying, Uniform, Host } source = Source::Varying;
  std::optional<Feature> feature;
  std::optional<Directive> directive;
};

/// Null if WGSL has no such input or output in that stage.
const BuiltInSpec* find_built_in(BuiltIn built_in, std::uint8_t stage, bool is_output);

}  // namespace spirv::wgsl
