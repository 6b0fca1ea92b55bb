#include "run_types.h"

#include "semantics/type_name.h"

namespace spirv::bindings {
namespace {

std::string_view run_kind(Type type) {
  if (type.depth() > run::deepest_type) return "opaque";
  switch (type.kind()) {
    case TypeKind::Bool: return "bool";
    case TypeKind::Int: return !scalar_format(type) ? "opaque" : type.is_signed() ? "int" : "uint";
    // A float of 8 bits is given as its bits.
    case TypeKind::Float: return !scalar_format(type) ? "opaque" : type.width() > 8 ? "float" : "uint";
    case TypeKind::Pointer: return "pointer";
    case TypeKind::Vector: return "vector";
    case TypeKind::Matrix: return "matrix";
    case TypeKind::Array:
    case TypeKind::RuntimeArray: return "array";
    case TypeKind::Struct: return "struct";
    default: return "opaque";
  }
}

}  // namespace

std::uint32_t RunTypes::number_of(const run::Placed& placed) {
  const std::uint32_t form =
      placed.type.index() << 3 | std::to_underlying(placed.packing) << 1 | placed.matrix.is_row_major;
  const auto [found, is_new] =
      numbers_.try_emplace(std::uint64_t{placed.matrix.stride.value_or(0)} << 32 | form, all_.size());
  if (is_new) all_.push_back(placed);
  return found->second;
}

void RunTypes::write_one(Json& json, const run::Placed& placed) {
  const Type type = placed.type;
  const std::string_view kind = run_kind(type);
  json.object()
      .text("kind", kind)
      .text("name", handle_.with_labels(type_name(handle_.facts().types(), type)))
      .number("size", shapes_.size(placed));
  if (kind == "struct") {
    json.array("members");
    for (std::uint32_t member = 0; member < type.count(); ++member) {
      json.object()
          .text("name", handle_.facts().annotations().name(type.id(), member).value_or(""))
          .number("offset", shapes_.offset(placed, member))
          .number("type", number_of(shapes_.part(placed, member)))
          .end();
    }
    json.end();
  } else if (kind != "opaque" && type.is_composite()) {
    json.number("count", shapes_.count(type))
        .number("stride", shapes_.stride(placed))
        .number("element", number_of(shapes_.part(placed, 0)));
  } else if (kind != "opaque") {
    json.number("width", type.is_pointer() ? 64 : std::max(type.width(), 8U));
    if (kind == "float") json.number("fractionBits", scalar_format(type)->layout->fraction_bits);
  }
  json.end();
}

void RunTypes::write(Json& json) {
  json.array("types");
  // Writing one adds its parts to the list.
  for (std::size_t done = 0; done < all_.size();) write_one(json, run::Placed(all_[done++]));
  json.end();
}

}  // namespace spirv::bindings
