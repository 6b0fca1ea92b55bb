#pragma once

#include "validate/codes.h"

// The codes of the rules about functions and control flow.

namespace spirv::validate::code {

inline constexpr const char* structured_flow = "SPIR-V 2.11, Structured Control Flow";

inline constexpr Code function_signature{"function-signature"};
inline constexpr Code wrong_arguments{"wrong-arguments"};
inline constexpr Code wrong_return{"wrong-return"};
inline constexpr Code illegal_call{"illegal-call", universal_rules};
inline constexpr Code illegal_branch{"illegal-branch"};
inline constexpr Code conflicting_controls{"conflicting-controls"};

inline constexpr Code missing_terminator{"missing-terminator", universal_rules};
inline constexpr Code branch_out_of_function{"branch-out-of-function", universal_rules};
inline constexpr Code branch_to_entry_block{"branch-to-entry-block", universal_rules};
inline constexpr Code block_before_dominator{"block-before-dominator", universal_rules};
inline constexpr Code use_not_dominated{"use-not-dominated", universal_rules};
inline constexpr Code wrong_phi_parents{"wrong-phi-parents"};

inline constexpr Code missing_merge{"missing-merge", structured_flow};
inline constexpr Code merge_block_claimed_twice{"merge-block-claimed-twice", structured_flow};
inline constexpr Code back_edge_to_non_header{"back-edge-to-non-header", structured_flow};
inline constexpr Code illegal_back_edge{"illegal-back-edge", structured_flow};
inline constexpr Code illegal_construct_entry{"illegal-construct-entry", structured_flow};
inline constexpr Code illegal_construct_exit{"illegal-construct-exit", structured_flow};
inline constexpr Code illegal_fallthrough{"illegal-fallthrough", structured_flow};
inline constexpr Code illegal_reconvergence{"illegal-reconvergence", "SPV_KHR_maximal_reconvergence"};
inline constexpr Code nesting_too_deep{"nesting-too-deep", universal_limits};

}  // namespace spirv::validate::code
