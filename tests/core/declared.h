#pragma once

#include "analysis/facts.h"
#include "semantics/constants.h"
#include "support.h"

namespace spirv {

/// A module of declarations, whose types and constants a test finds by the names in its text. It has a few scalar and
/// vector types to begin with.
class Declared {
 public:
  explicit Declared(const std::string& text) : assembly_(assembled(std::string(common_types) + text)) {}

  Id id(std::string_view name) const { return id_named(assembly_, name); }
  Type type(std::string_view name) const { return facts_.types()[id(name)]; }
  Constant value(std::string_view name) const { return facts_.constants().value(id(name)); }
  const Facts& facts() const { return facts_; }

 private:
  static constexpr std::string_view common_types = R"(
    %bool = OpTypeBool
    %u8 = OpTypeInt 8 0
    %i32 = OpTypeInt 32 1
    %u32 = OpTypeInt 32 0
    %u64 = OpTypeInt 64 0
    %f16 = OpTypeFloat 16
    %f32 = OpTypeFloat 32
    %uvec2 = OpTypeVector %u32 2
    %vec2 = OpTypeVector %f32 2
    %vec3 = OpTypeVector %f32 3
    %one = OpConstant %u32 1
    %three = OpConstant %u32 3
  )";

  Assembly assembly_;
  Facts facts_{assembly_.module};
};

/// Lines that define `%{stem}1` to `%{stem}{length}`, each as `before %previous after`.
inline std::string chain(const std::string& stem, int length, const std::string& before, const std::string& after) {
  std::string text;
  for (int link = 1; link <= length; ++link) {
    text.append("%").append(stem).append(std::to_string(link)).append(" = ").append(before);
    text.append(" %").append(stem).append(std::to_string(link - 1)).append(" ").append(after).append("\n");
  }
  return text;
}

}  // namespace spirv
