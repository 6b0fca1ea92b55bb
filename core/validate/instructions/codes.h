#pragma once

#include "validate/codes.h"

// The codes of the rules about what instructions compute with.

namespace spirv::validate::code {

inline constexpr Code operand_count{"wrong-operand-count"};
inline constexpr Code no_such_part{"no-such-part"};
inline constexpr Code operand_origin{"wrong-operand-origin"};
inline constexpr Code operand_flags{"wrong-operand-flags"};
inline constexpr Code unusable_instruction{"unusable-instruction"};
inline constexpr Code invalid_image_type{"invalid-image-type"};
inline constexpr Code wrong_image{"wrong-image"};
inline constexpr Code misused_sampled_image{"misused-sampled-image", universal_rules};
inline constexpr Code misused_texture{"misused-texture", "SPV_QCOM_image_processing"};

}  // namespace spirv::validate::code
