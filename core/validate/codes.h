#pragma once

#include "validate/report.h"

// The codes that rules of every kind report. Each folder has a table like this one for its own.

namespace spirv::validate {

/// The pass that declares a missing capability or extension. A pass has no options, so Vulkan has its own.
inline const char* requirements_pass(const ValidationOptions& options) {
  return options.target.client == Client::Vulkan ? "declare-for-vulkan" : "declare-requirements";
}
/// The pass that gives an access chain the pointer type that its base and indexes lead to.
inline constexpr const char* fix_access_chains = "fix-access-chains";
/// The pass that keeps one of each type that may be declared only once.
inline constexpr const char* merge_types = "merge-types";

}  // namespace spirv::validate

namespace spirv::validate::code {

inline constexpr const char* universal_rules = "SPIR-V 2.16.1, Universal Validation Rules";
inline constexpr const char* universal_limits = "SPIR-V 2.17, Universal Limits";

inline constexpr Code operand_type{"wrong-operand-type"};
inline constexpr Code result_type{"wrong-result-type"};
inline constexpr Code operand_value{"wrong-operand-value"};
inline constexpr Code not_constant{"operand-not-constant"};
inline constexpr Code missing_capability{"missing-capability", "SPIR-V 2.1, Language Capabilities"};
inline constexpr Code missing_extension{"missing-extension", "SPIR-V 1.3, Extendability"};
inline constexpr Code needs_newer_version{"needs-newer-version", "SPIR-V 2.22, Unified SPIR-V"};
inline constexpr Code wrong_stage{"wrong-stage"};
inline constexpr Code missing_execution_mode{"missing-execution-mode"};
inline constexpr Code not_in_target{"not-in-target", "The SPIR-V environment specification of the target"};
inline constexpr Code over_limit{"over-limit", universal_limits};

}  // namespace spirv::validate::code
