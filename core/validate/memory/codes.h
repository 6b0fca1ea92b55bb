#pragma once

#include "validate/codes.h"

// The codes of the rules about variables, pointers and the ways to reach memory.

namespace spirv::validate::code {

inline constexpr Code invalid_variable{"invalid-variable"};
inline constexpr Code invalid_initializer{"invalid-initializer"};
inline constexpr Code wrong_storage_class{"wrong-storage-class"};
inline constexpr Code forbidden_access{"forbidden-access"};
inline constexpr Code invalid_index{"invalid-index"};
inline constexpr Code logical_pointer{"misused-logical-pointer", universal_rules};
inline constexpr Code variable_pointer{"misused-variable-pointer", universal_rules};
inline constexpr Code memory_operands{"wrong-memory-operands", "SPIR-V 3.2, Enumerants: Memory Operands"};
inline constexpr Code wrong_scope{"wrong-scope", "SPIR-V 3.2, Enumerants: Scope"};
inline constexpr Code memory_semantics{"wrong-memory-semantics", "SPIR-V 3.2, Enumerants: Memory Semantics"};

}  // namespace spirv::validate::code
