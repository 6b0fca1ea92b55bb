#pragma once

#include "validate/rules.h"

// The rules of this folder are about variables, pointers, and the instructions that read, write and order memory.

namespace spirv::validate {

void add_memory_rules(Rules& rules);

void add_variable_rules(Rules& rules);
void add_access_rules(Rules& rules);
void add_access_chain_rules(Rules& rules);
void add_atomic_rules(Rules& rules);
void add_logical_pointer_rules(Rules& rules);
void check_variable_pointers(Context& context);

/// What a variable's storage class allows it to hold, and which stages may use it. `held` may be unknown.
void check_storage_class(Context& context, Instruction variable, Type held);

/// Whether pointers into this storage are abstract, so that they cannot be handled as other values are.
bool is_logical(const Context& context, StorageClass storage);
/// That a logical pointer may be chosen at run time, which only some storage allows, and only with a capability.
/// `what` is the subject of the message: "OpPhi of pointers".
bool expect_variable_pointer(Context& context, Instruction at, StorageClass storage, Term what);
/// That an instruction whose result is a pointer may give one.
void check_pointer_result(Context& context, Instruction at);

/// The operand that an access chain or a copy takes its pointer from, or 0 for any other instruction.
Id base_pointer(Instruction derived);
/// What a pointer comes from, through access chains and copies.
Instruction pointer_origin(const Context& context, Id pointer);
/// Whether a pointer leads into a Uniform variable that is a Block, and so no storage buffer of the older kind.
bool leads_into_uniform_block(const Context& context, Id pointer);
bool is_heap(const Context& context, Instruction variable, BuiltIn heap);

/// The parts of any of the eight access chains.
struct ChainParts {
  /// 0 unless the chain is untyped.
  Id base_type = 0;
  Id base = 0;
  /// 0 unless it first steps over whole objects, as `OpPtrAccessChain` does.
  Id element = 0;
  std::span<const Id> indexes;
};
/// `base` is 0 for any other instruction.
ChainParts access_chain(Instruction instruction);

}  // namespace spirv::validate
