#include "reflect/stage_variables.h"

#include "module/sentence.h"

namespace spirv::reflect {
namespace {

void take_decorations(const Annotations& annotations, const Field& field, StageItem& item) {
  for (const AppliedDecoration& decoration : annotations.decorations(field.owner, field.member)) {
    switch (decoration.kind) {
      case Decoration::Component: item.component = decoration.value; break;
      case Decoration::Index: item.index = decoration.value; break;
      case Decoration::BuiltIn: item.built_in = decoration.value; break;
      case Decoration::Flat: item.is_flat = true; break;
      case Decoration::NoPerspective: item.is_linear = true; break;
      case Decoration::Centroid: item.is_centroid = true; break;
      case Decoration::Sample: item.is_per_sample = true; break;
      case Decoration::Patch: item.is_per_patch = true; break;
      case Decoration::PerPrimitiveEXT: item.is_per_primitive = true; break;
      case Decoration::Offset: item.is_captured = true; break;
      default: break;
    }
  }
}

/// Whether the variable has an element for each vertex or primitive, which all share their locations.
bool is_arrayed(const Facts& facts, const Field& variable, ExecutionModel model) {
  const Annotations& annotations = facts.annotations();
  if (!variable.type.is_array() || annotations.has(variable.owner, Decoration::BuiltIn)) return false;
  const bool is_input = storage_class(facts.module().definition(variable.owner)) == StorageClass::Input;
  const bool is_per_patch = annotations.has(variable.owner, Decoration::Patch) ||
                            annotations.has(variable.type.without_arrays().id(), Decoration::Patch, 0);
  switch (model) {
    case ExecutionModel::TessellationControl: return !is_per_patch;
    case ExecutionModel::TessellationEvaluation: return is_input && !is_per_patch;
    case ExecutionModel::Geometry: return is_input;
    case ExecutionModel::MeshEXT:
    case ExecutionModel::MeshNV: return !is_input;
    default: return is_input && annotations.has(variable.owner, Decoration::PerVertexKHR);
  }
}

struct Flattener {
  const Facts& facts;
  std::span<const Field> fields;
  Allowance& room;
  std::vector<StageItem>& items;
  /// The next one that is free.
  ByteCount location;

  void add_field(StageItem item, std::uint32_t depth) {
    const Field& field = fields[item.field];
    take_decorations(facts.annotations(), field, item);
    if (const auto stated = facts.annotations().find(field.owner, Decoration::Location, field.member))
      location = stated;
    add(std::move(item), depth);
  }

  void add(StageItem item, std::uint32_t depth) {
    const Field& field = fields[item.field];
    if (!room.spend(1 + item.path.size() / 128)) return;
    if (depth > deepest_nesting) room.left = 0;
    if (field.member_count == 0 || room.is_spent()) return add_leaf(std::move(item));
    const bool is_array = item.type.is_array();
    const std::uint64_t count = is_array ? facts.constants().count(item.type).value_or(1) : field.member_count;
    for (std::uint32_t index = 0; index < count && !room.is_spent(); ++index) {
      StageItem part = item;
      part.type = item.type.part(index);
      if (is_array) {
        part.path += sentence("[{}]", {index});
        add(std::move(part), depth + 1);
      } else {
        const std::string_view name = facts.annotations().name(item.type.id(), index).value_or("");
        part.path += name.empty() ? sentence(".{}", {index}) : sentence(".{}", {name});
        part.field = field.first_member + index;
        add_field(std::move(part), depth + 1);
      }
    }
  }

  void add_leaf(StageItem item) {
    if (location && *location <= UINT32_MAX && !item.built_in) {
      const Type element = item.type.without_arrays();
      const Type vector = element.is_matrix() ? element.element() : element;
      const std::uint64_t each = vector.width() == 64 && vector.component_count() > 2 ? 2 : 1;
      const std::uint64_t elements = std::max<std::uint64_t>(element_count(facts.constants(), item.type), 1);
      item.location = location;
      item.location_count = times(each * std::max(element.columns(), 1U), elements).value_or(0);
      location = plus(location, item.location_count);
    }
    items.push_back(std::move(item));
  }
};

}  // namespace

void add_stage_items(const Facts& facts, std::span<const Field> fields, FieldIndex root, ExecutionModel model,
                     Allowance& room, std::vector<StageItem>& items) {
  const bool arrayed = is_arrayed(facts, fields[root], model);
  const Type type = arrayed ? fields[root].type.element() : fields[root].type;
  Flattener{facts, fields, room, items}.add_field({.field = root, .type = type, .is_arrayed = arrayed}, 0);
}

std::string attribute_format(Type type) {
  const Type element = type.without_arrays();
  const std::uint32_t components = element.is_matrix() ? element.rows() : element.component_count();
  if (!element.scalar().is_number() || element.format().encoding || components == 0 || components > 4) return {};
  std::string format;
  for (const char& channel : std::string_view("RGBA").substr(0, components))
    format += sentence("{}{}", {std::string_view(&channel, 1), element.width()});
  return format + (element.scalar().is_float() ? "_SFLOAT" : element.is_signed() ? "_SINT" : "_UINT");
}

}  // namespace spirv::reflect
