#pragma once

#include "validate/codes.h"

// The codes of the rules about types and constants.

namespace spirv::validate::code {

inline constexpr Code invalid_type{"invalid-type"};
inline constexpr Code duplicate_type{"duplicate-type", "SPIR-V 2.8, Types and Variables"};
inline constexpr Code invalid_constant{"invalid-constant"};
inline constexpr Code storage_only_type{"storage-only-type", "SPIR-V 2.16.2, Validation Rules for Shader Capabilities"};

}  // namespace spirv::validate::code
