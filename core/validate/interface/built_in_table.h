#pragma once

#include <string>

#include "semantics/type.h"
#include "validate/stages.h"

// This is Vulkan's chapter on built-in variables, as a table.

namespace spirv::validate {

/// The type of a built-in.
struct Shape {
  enum class Scalar : std::uint8_t { Bool, Float, Int, Unsigned, IntOfAnyWidth };
  static constexpr std::uint8_t any_length = UINT8_MAX;

  Scalar scalar;
  std::uint8_t components = 1;
  /// Of an array around it, or 0 for none.
  std::uint8_t length = 0;
  std::uint8_t columns = 0;

  bool fits(Type type) const;
  /// "an array of 4 32-bit floats".
  std::string words() const;
};

/// The numbers in a built-in's VUIDs, by what is wrong. 0 where Vulkan has none.
struct BuiltInVuids {
  std::uint16_t stage = 0;
  std::uint16_t storage = 0;
  std::uint16_t type = 0;
  /// For an input or an output in a stage that has the built-in only in the other direction.
  std::uint16_t input = 0;
  std::uint16_t output = 0;
};

struct BuiltInRow {
  enum Flag : std::uint8_t {
    /// A variable may have an array of it, in the stages that see many vertices at once.
    per_vertex = 1,
    /// A mesh shader has an array of it, with an element for each primitive.
    per_primitive = 2,
    /// It cannot be a member of a block.
    variable_only = 4,
    /// spirv-val does not check it, so a fault is a warning.
    advisory = 8,
  };

  BuiltIn built_in;
  Shape shape;
  /// The stages that may read it, and those that may write it.
  Stages inputs;
  Stages outputs;
  BuiltInVuids vuids;
  std::uint8_t flags = 0;

  /// "Position-Position-04318", or nothing for 0.
  std::string vuid(std::uint32_t number) const;
};

/// Null for one about which Vulkan says nothing of this kind.
const BuiltInRow* find_built_in(BuiltIn built_in);

}  // namespace spirv::validate
