#pragma once

#include "validate/codes.h"

// The codes of the checks of a module's form.

namespace spirv::validate::code {

inline constexpr const char* physical_layout = "SPIR-V 2.3, Physical Layout of a SPIR-V Module and Instruction";
inline constexpr const char* logical_layout = "SPIR-V 2.4, Logical Layout of a Module";

inline constexpr Code unknown_version{"unknown-version", physical_layout};
inline constexpr Code truncated_instruction{"truncated-instruction", physical_layout};
inline constexpr Code zero_length_instruction{"zero-length-instruction", physical_layout};
inline constexpr Code too_few_operands{"too-few-operands"};
inline constexpr Code too_many_operands{"too-many-operands"};
inline constexpr Code unterminated_string{"unterminated-string", "SPIR-V 2.2.1, Instructions"};
inline constexpr Code untyped_literal{"untyped-literal"};
inline constexpr Code malformed_literal{"malformed-literal", "SPIR-V 2.2.1, Instructions"};
inline constexpr Code unknown_opcode{"unknown-opcode", physical_layout};
inline constexpr Code unknown_enumerant{"unknown-enumerant"};
inline constexpr Code unknown_instruction_set{"unknown-instruction-set", "SPIR-V 2.10, Extended Instruction Sets"};
inline constexpr Code unknown_extended_instruction{"unknown-extended-instruction"};

inline constexpr Code undefined_id{"undefined-id", universal_rules};
inline constexpr Code duplicate_id{"duplicate-id", universal_rules};
inline constexpr Code zero_id{"zero-id", physical_layout};
inline constexpr Code id_past_bound{"id-past-bound", physical_layout};
inline constexpr Code id_bound_too_large{"id-bound-too-large", universal_limits};
inline constexpr Code wrong_kind_of_id{"wrong-kind-of-id"};
inline constexpr Code use_outside_function{"use-outside-function", universal_rules};
inline constexpr Code use_before_definition{"use-before-definition", logical_layout};
inline constexpr Code dependency_cycle{"dependency-cycle", logical_layout};
inline constexpr Code section_out_of_order{"section-out-of-order", logical_layout};
inline constexpr Code memory_model_count{"memory-model-count", logical_layout};
inline constexpr Code misplaced_instruction{"misplaced-instruction", logical_layout};
inline constexpr Code missing_function_end{"missing-function-end", logical_layout};
inline constexpr Code no_entry_point{"no-entry-point", universal_rules};

}  // namespace spirv::validate::code
