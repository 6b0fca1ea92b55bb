#include "semantics/type.h"

#include "module/named_operands.h"

namespace spirv {

Type Type::part(std::uint64_t index) const {
  if (is_struct()) return index < members().size() ? members()[index] : Type();
  return is_composite() ? element() : Type();
}

ImageType Type::image() const {
  const Type type = is(TypeKind::SampledImage) ? element() : *this;
  if (!type.is(TypeKind::Image)) return {};
  const auto image = as<ops::TypeImage>(type.declaration());
  return {image.dim(),
          image.depth(),
          image.arrayed(),
          image.ms(),
          image.sampled(),
          image.image_format(),
          image.has_access_qualifier() ? std::optional(image.access_qualifier()) : std::nullopt};
}

CooperativeMatrixType Type::cooperative_matrix() const {
  if (!is(TypeKind::CooperativeMatrix)) return {};
  const auto matrix = as<ops::TypeCooperativeMatrixKHR>(declaration());
  return {matrix.scope(), matrix.rows(), matrix.columns(), matrix.use()};
}

TensorType Type::tensor() const {
  if (!is(TypeKind::Tensor)) return {};
  const auto tensor = as<ops::TypeTensorARM>(declaration());
  return {tensor.rank(), tensor.shape()};
}

}  // namespace spirv
