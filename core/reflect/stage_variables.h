#pragma once

#include <string>

#include "reflect/fields.h"

namespace spirv::reflect {

/// One input or output that is no struct: a variable, or a member of one.
struct StageItem {
  FieldIndex field;
  /// Without the array that has an element for each vertex or primitive.
  Type type;
  /// What follows the variable's name to get here, as `.lights[1].colour`.
  std::string path;
  std::optional<Word> location;
  std::optional<Word> component;
  /// Which of the two sources of blending it is.
  std::optional<Word> index;
  std::optional<Word> built_in;
  std::uint64_t location_count = 0;
  bool is_arrayed = false;
  /// The rest of its decorations, of those that a member takes from its variable.
  bool is_flat = false;
  bool is_linear = false;
  bool is_centroid = false;
  bool is_per_sample = false;
  bool is_per_patch = false;
  bool is_per_primitive = false;
  bool is_captured = false;
};

/// Appends the items of one variable, with the locations that Vulkan's rules give them.
void add_stage_items(const Facts& facts, std::span<const Field> fields, FieldIndex root, ExecutionModel model,
                     Allowance& room, std::vector<StageItem>& items);

/// The `VkFormat` of one location of it, without the prefix. Empty if it is not made of ordinary numbers.
std::string attribute_format(Type type);

}  // namespace spirv::reflect
