#include "validate/memory/memory.h"

namespace spirv::validate {

void add_memory_rules(Rules& rules) {
  add_variable_rules(rules);
  add_access_rules(rules);
  add_access_chain_rules(rules);
  add_atomic_rules(rules);
  add_logical_pointer_rules(rules);
  rules.on_module(check_variable_pointers);
}

ChainParts access_chain(Instruction instruction) {
  const std::span<const Id> arguments = instruction.arguments();
  const auto from = [&](std::size_t first) { return arguments.subspan(std::min(first, arguments.size())); };
  const auto at = [&](std::size_t position) { return instruction.argument(position); };
  switch (instruction.opcode()) {
    using enum Op;
    case AccessChain:
    case InBoundsAccessChain: return {0, at(0), 0, from(1)};
    case PtrAccessChain:
    case InBoundsPtrAccessChain: return {0, at(0), at(1), from(2)};
    case UntypedAccessChainKHR:
    case UntypedInBoundsAccessChainKHR: return {at(0), at(1), 0, from(2)};
    case UntypedPtrAccessChainKHR:
    case UntypedInBoundsPtrAccessChainKHR: return {at(0), at(1), at(2), from(3)};
    default: return {};
  }
}

Id base_pointer(Instruction derived) {
  const bool is_first = derived.opcode() == Op::CopyObject || derived.opcode() == Op::RawAccessChainNV;
  return is_first ? derived.argument(0) : access_chain(derived).base;
}

Instruction pointer_origin(const Context& context, Id pointer) {
  // Compilers chain a few steps. The limit keeps the time linear, and ends a cycle in a broken module.
  constexpr int most_steps = 64;
  Instruction origin = context.definition(pointer);
  for (int step = 0; step < most_steps && base_pointer(origin) != 0; ++step) {
    origin = context.definition(base_pointer(origin));
  }
  return origin;
}

bool leads_into_uniform_block(const Context& context, Id pointer) {
  if (context.type_of(pointer).storage_class() != StorageClass::Uniform) return false;
  const Instruction origin = pointer_origin(context, pointer);
  return is_variable(origin.opcode()) &&
         context.annotations().has(held_type(context, origin).without_arrays().id(), Decoration::Block);
}

bool is_heap(const Context& context, Instruction variable, BuiltIn heap) {
  return context.annotations().find(variable.result(), Decoration::BuiltIn) == std::to_underlying(heap);
}

}  // namespace spirv::validate
