#pragma once

#include <array>

#include "reflect/fields.h"

namespace spirv::reflect {

struct WorkgroupSize {
  /// With the defaults of specialization constants.
  std::array<Word, 3> extent{};
  /// The constant that gives each, or 0 for a literal.
  std::array<Id, 3> constants{};
  /// The execution mode or the constant that states it.
  InstructionIndex instruction = none;
};

/// For each entry point, in order. One that has no size has no `instruction`.
std::vector<WorkgroupSize> find_workgroup_sizes(const Facts& facts);

/// The bytes that a Workgroup variable takes: as decorated for a block, and otherwise by the std430 rule.
ByteCount shared_size(const Facts& facts, Type type);

/// The bytes that these Workgroup variables take together, which Vulkan holds against its limit. Blocks overlap.
ByteCount shared_total(const Facts& facts, std::span<const Field> fields, std::span<const FieldIndex> variables);

}  // namespace spirv::reflect
