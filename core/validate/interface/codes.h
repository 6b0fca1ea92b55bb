#pragma once

#include "validate/decorations/codes.h"

// The codes of the rules about what a shader shares with its pipeline.

namespace spirv::validate::code {

inline constexpr const char* built_in_variables = "Vulkan, Shader Interfaces: Built-In Variables";
inline constexpr const char* location_assignment = "Vulkan, Shader Interfaces: Location and Component Assignment";

/// A built-in does not have the type that Vulkan gives it.
inline constexpr Code built_in_type{"wrong-built-in-type", built_in_variables};
/// A built-in is in the wrong storage class, or is not one that Vulkan has.
inline constexpr Code built_in_storage{"wrong-built-in-storage", built_in_variables};
/// A struct of built-ins has other members too, is inside another struct, or is no block.
inline constexpr Code built_in_block{"wrong-built-in-block", universal_rules};
/// An entry point has two of something that it may have only one of.
inline constexpr Code repeated_interface{"repeated-in-interface", "Vulkan, Standalone SPIR-V Validation"};
/// An input or output has a type that cannot pass between stages.
inline constexpr Code interface_type{"wrong-interface-type", "Vulkan, Shader Interfaces: Input and Output"};
/// Two inputs or two outputs take the same component of a location.
inline constexpr Code overlapping_locations{"overlapping-locations", location_assignment};

}  // namespace spirv::validate::code
