#pragma once

#include "validate/codes.h"

// The codes of the rules about what a module declares for the whole of itself.

namespace spirv::validate::code {

inline constexpr const char* entry_point_instruction = "SPIR-V 3.3, Instructions: OpEntryPoint";

inline constexpr Code removed_from_version{"removed-from-version", "SPIR-V 2.22, Unified SPIR-V"};
inline constexpr Code wrong_memory_model{"wrong-memory-model"};
inline constexpr Code invalid_execution_mode{"invalid-execution-mode", "SPIR-V 3.2, Enumerants: Execution Mode"};
inline constexpr Code conflicting_execution_modes{"conflicting-execution-modes",
                                                  "SPIR-V 3.2, Enumerants: Execution Mode"};
inline constexpr Code invalid_graph{"invalid-graph", "SPV_ARM_graph"};
inline constexpr Code invalid_entry_point{"invalid-entry-point", entry_point_instruction};
inline constexpr Code duplicate_entry_point{"duplicate-entry-point", entry_point_instruction};
inline constexpr Code missing_interface_variable{"missing-interface-variable", entry_point_instruction};
inline constexpr Code duplicate_interface_variable{"duplicate-interface-variable", entry_point_instruction};
inline constexpr Code forbidden_interface_variable{"forbidden-interface-variable", entry_point_instruction};

}  // namespace spirv::validate::code
