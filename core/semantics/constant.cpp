#include "semantics/constant.h"

#include "module/float_layout.h"

namespace spirv {

Constant Constant::scalar(Type type, std::uint64_t bits) {
  if (type.is_bool()) return {type, Form::Scalar, bits != 0};
  if (!type.is_number() || type.width() == 0 || type.width() > 64) return {};
  return {type, Form::Scalar, bits & UINT64_MAX >> (64 - type.width())};
}

Constant Constant::wide(Type type, std::span<const Word> words) {
  return {type, Form::Wide, words.size(), words.data()};
}

Constant Constant::null(Type type) {
  if (!type) return {};
  return type.is_scalar() && type.width() <= 64 ? scalar(type, 0) : Constant(type, Form::Null, 0);
}

Constant Constant::composite(Type type, std::span<const Constant> parts) {
  return type.is_composite() ? Constant(type, Form::Composite, parts.size(), parts.data()) : Constant();
}

Constant Constant::replicated(Type type, const Constant& part) {
  return type.is_composite() ? Constant(type, Form::Replicated, 1, &part) : Constant();
}

std::int64_t Constant::signed_bits() const {
  const std::uint32_t unused = is_scalar() && type_.is_number() ? 64 - type_.width() : 0;
  return static_cast<std::int64_t>(bits() << unused) >> unused;
}

double Constant::number() const {
  if (!type_.is_float()) return type_.is_signed() ? static_cast<double>(signed_bits()) : static_cast<double>(bits());
  const FloatLayout* layout = float_layout(type_.format());
  return layout ? float_value(bits(), *layout) : 0;
}

std::span<const Word> Constant::wide_words() const {
  return {static_cast<const Word*>(items_), form_ == Form::Wide ? static_cast<std::size_t>(bits_) : 0};
}

Constant Constant::part(std::uint64_t index) const {
  const auto* parts = static_cast<const Constant*>(items_);
  if (form_ == Form::Composite) return index < bits_ ? parts[index] : Constant();
  if (type_.count() != 0 && index >= type_.count()) return {};
  if (form_ == Form::Replicated) return *parts;
  return form_ == Form::Null ? null(type_.part(index)) : Constant();
}

}  // namespace spirv
