#pragma once

#include "handle.h"
#include "wgsl/options.h"

namespace spirv::bindings {

/// The options of a translation as JavaScript gave them. It owns the lists to which `wgsl::Options` points.
class WgslRequest {
 public:
  /// `given` is what `packOptions` in the API makes, or undefined.
  WgslRequest(const Handle& handle, const emscripten::val& given);
  WgslRequest(const WgslRequest&) = delete;

  const wgsl::Options& options() const { return options_; }
  /// The refusal for options that do not suit the module, if they do not.
  std::optional<Error> problem() const;

 private:
  const Handle& handle_;
  std::vector<SpecializedValue> specialization_;
  std::vector<wgsl::GivenFormat> image_formats_;
  wgsl::Options options_;
};

}  // namespace spirv::bindings
