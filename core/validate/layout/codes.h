#pragma once

#include "validate/codes.h"

// The codes of the rules about how types are laid out in memory.

namespace spirv::validate::code {

inline constexpr const char* offset_assignment = "Vulkan, Shader Interfaces: Offset and Stride Assignment";

/// A type in a buffer lacks an offset, a stride or the order of a matrix.
inline constexpr Code missing_layout{"missing-layout", offset_assignment};
/// A type has offsets or strides in storage whose layout is the driver's to choose.
inline constexpr Code forbidden_layout{"forbidden-layout", offset_assignment};
/// An offset or a stride is not aligned as the layout rule asks, or a vector crosses a 16-byte boundary.
inline constexpr Code misaligned_layout{"misaligned-layout", offset_assignment};
/// Members, elements or columns overlap.
inline constexpr Code overlapping_layout{"overlapping-layout", offset_assignment};

}  // namespace spirv::validate::code
