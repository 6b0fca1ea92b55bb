#pragma once

#include "validate/rules.h"

// The rules of this folder are about the declarations of types and constants.

namespace spirv::validate {

void add_type_rules(Rules& rules);

void add_numeric_type_rules(Rules& rules);
void add_aggregate_type_rules(Rules& rules);
void add_shaped_type_rules(Rules& rules);
void add_constant_rules(Rules& rules);
void add_composite_constant_rules(Rules& rules);
void add_narrow_type_rules(Rules& rules);

/// Whether a module may declare this type more than once.
bool may_be_repeated(Type type);
/// Runs ahead of the instruction rules, which then pass over whatever uses a repeat.
void check_repeated_types(Context& context);

/// The type that a declaration names as one of its parts. If `id` is no type, or is void, this reports it, keeps what
/// uses the declaration from being judged, and gives the unknown type.
Type expect_part(Context& context, Instruction at, Id id, const char* role, bool may_be_void = false);
/// That a declaration's operand is an integer constant, of exactly `width` bits unless that is 0.
bool expect_integer_constant(Context& context, Instruction at, Id id, const char* role, Word width = 0);
/// That such a constant is at least 1, which for one that can be specialized is only a warning.
bool expect_positive(Context& context, Instruction at, Id id, const char* role);

bool is_block(const Context& context, Type type);
/// Whether a scalar, or that of a vector or matrix, is one of the OCP's microscaling floats.
inline bool is_microscaling(Type type) {
  return type.format().encoding >= FPEncoding::Float6E2M3EXT && type.format().encoding <= FPEncoding::MXInt8EXT;
}

/// Whether a shader may only load, store and convert the type: it holds 8-bit or 16-bit numbers, and the module has a
/// storage capability for them, and not Int8, Int16 or Float16.
bool is_storage_only(const Context& context, Type type);
/// Reports that `what`, such as "A constant", may not have such a type.
void report_storage_only(Context& context, Instruction at, Type type, const char* what);

}  // namespace spirv::validate
