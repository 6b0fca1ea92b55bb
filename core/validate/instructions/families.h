#pragma once

#include "validate/instructions/subject.h"
#include "validate/rules.h"

// These hold the rules that are too particular for a row of the table of operations. Each is called for the
// instructions of one topic, and only for one whose types fit its row.

namespace spirv::validate {

void check_arithmetic(const Subject& subject);
void check_bits(const Subject& subject);
void check_select(const Subject& subject);
void check_derivative(const Subject& subject);
void check_conversion(const Subject& subject);
void check_composite_operation(const Subject& subject);
void check_image_operation(const Subject& subject);
void check_group_operation(const Subject& subject);
void check_mesh_outputs(const Subject& subject);
void check_ray_operation(const Subject& subject);
void check_clock(const Subject& subject);
void check_kernel_operation(const Subject& subject);
void check_cooperative_operation(const Subject& subject);
void check_tensor_operation(const Subject& subject);
void check_extended_operation(const Subject& subject);

/// That the cooperative matrix at a position has the scope, size and use of the result, as far as constants tell.
void check_shaped_like_result(const Subject& subject, Position matrix);
/// The loads, stores and products of cooperative matrices and vectors that are in memory.
void check_cooperative_access(const Subject& subject);
/// That an operand or the result is the integer that the module's addresses are as wide as, OpenCL's `size_t`.
bool expect_size_type(const Subject& subject, Position position);

/// These do not depend on the types being right.
void add_stage_limits(Rules& rules);
void add_image_type_rules(Rules& rules);

}  // namespace spirv::validate
