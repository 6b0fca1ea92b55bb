#pragma once

#include "validate/context.h"

// Checks of the operands that say how memory is shared, which instructions of many kinds have.

namespace spirv::validate {

/// That a scope or a memory semantics is a 32-bit integer, and in a shader a constant. Gives its value if that is
/// fixed.
std::optional<Word> check_constant_word(Context& context, Instruction at, Id id, const char* role);

/// These two give the scope if it is a valid constant, so that a rule can narrow it further.
std::optional<Scope> check_execution_scope(Context& context, Instruction at, Id scope);
std::optional<Scope> check_memory_scope(Context& context, Instruction at, Id scope);
/// Only that it is a 32-bit integer that names a scope, and a constant where it has to be.
std::optional<Scope> check_scope(Context& context, Instruction at, Id scope);

/// `argument` is the position of the semantics, as `Instruction::argument` counts.
void check_memory_semantics(Context& context, Instruction at, std::size_t argument, Id memory_scope);

/// Gives the type of the pointer that an instruction goes through, or the unknown type if it is at fault.
Type expect_pointer(Context& context, Instruction at, Id id, const char* role);

/// The pointers that an instruction reads and writes through. Either may be 0.
struct Accessed {
  Id read = 0;
  Id written = 0;
};

/// Checks the Memory Operands mask at `argument`, which may be just past the end, and what follows it. Gives the
/// position after them.
std::size_t check_memory_operands(Context& context, Instruction at, std::size_t argument, Accessed pointers);

}  // namespace spirv::validate
