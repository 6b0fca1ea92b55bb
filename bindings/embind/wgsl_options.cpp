#include "wgsl_options.h"

namespace spirv::bindings {

using emscripten::val;

WgslRequest::WgslRequest(const Handle& handle, const val& given)
    : handle_(handle), options_{.written_names = &handle.written_names()} {
  if (given.isUndefined()) return;
  for (const wgsl::FeatureSpec& spec : wgsl::feature_specs) {
    if (given["features"].call<bool>("includes", std::string(spec.name))) options_.features.add(spec.feature);
  }
  for (const val& pair : given["specialization"])
    specialization_.emplace_back(pair[0].as<Word>(), pair[1].as<double>());
  for (const val& pair : given["imageFormats"])
    image_formats_.emplace_back(pair[0].as<Id>(), pair[1].as<std::string>());
  options_.specialization = specialization_;
  options_.image_formats = image_formats_;
}

std::optional<Error> WgslRequest::problem() const {
  std::optional<Error> error = find_unsuitable(handle_.facts(), options_);
  if (error) error->message = handle_.with_labels(error->message);
  return error;
}

}  // namespace spirv::bindings
