#pragma once

#include "validate/context.h"

// The checks of this folder ask whether a module can be read at all: its words, its ids and the order of its
// instructions. They run first, and mark as unsound the instructions that no other rule should judge.

namespace spirv::validate {

void check_encoding(Context& context);
void check_ids(Context& context);
void check_sections(Context& context);
void check_declaration_order(Context& context);
void check_function_layout(Context& context, const Function& function);

inline void check_form(Context& context) {
  check_encoding(context);
  check_ids(context);
  check_sections(context);
  check_declaration_order(context);
  for (const Function& function : context.module().functions()) check_function_layout(context, function);
}

/// Reports an id that is not the kind of thing that its place calls for: a type where a value belongs, and so on.
/// Needs calling only where `definition` is no plain value.
void check_kind_of_use(Context& context, Instruction user, const Operand& operand, Instruction definition);
/// Reports that `user` needs `wanted`, such as "a function", where it has `id`.
void report_wrong_kind(Context& context, Instruction user, Id id, const char* wanted);

}  // namespace spirv::validate
