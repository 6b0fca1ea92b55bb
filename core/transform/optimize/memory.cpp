#include "transform/optimize/memory.h"

#include "module/named_operands.h"
#include "module/sections.h"

namespace spirv::optimize {
namespace {

bool changes_unseen(Decoration decoration) {
  return decoration == Decoration::Volatile || decoration == Decoration::Coherent;
}

}  // namespace

bool is_plain_access(Instruction access) {
  constexpr Word harmless = std::to_underlying(MemoryAccess::Aligned) | std::to_underlying(MemoryAccess::Nontemporal);
  const Word mask =
      access.opcode() == Op::Load ? as<ops::Load>(access).memory_access() : as<ops::Store>(access).memory_access();
  return (mask & ~harmless) == 0;
}

Instruction root_of(Draft& draft, Id pointer) {
  constexpr int longest_walk = 16;
  Instruction root = draft.definition(draft.resolve(pointer));
  for (int step = 0; step < longest_walk && is_plain_chain(root.opcode()) && !draft.is_global(root.result()); ++step) {
    root = draft.definition(draft.resolve(as<ops::AccessChain>(root).base()));
  }
  return root;
}

Memory::Memory(Draft& draft) : draft_(draft), known_(end_of_declarations(draft.module())) {
  for (const InstructionIndex index : draft.module().globals()) {
    const Instruction global = draft.module()[index];
    has_volatile_members_ |=
        global.opcode() == Op::MemberDecorate && changes_unseen(as<ops::MemberDecorate>(global).decoration());
    has_volatile_ids_ |= global.opcode() == Op::Decorate && changes_unseen(as<ops::Decorate>(global).decoration());
  }
}

Stability Memory::of_variable(Instruction variable) const {
  const Annotations& annotations = draft_.facts().annotations();
  bool is_written_implicitly = false;
  for (const AppliedDecoration& decoration : annotations.decorations(variable.result())) {
    if (changes_unseen(decoration.kind)) return Stability::Volatile;
    // Demoting an invocation changes the first, and reporting a hit the second.
    const BuiltIn built_in{decoration.value};
    is_written_implicitly |= decoration.kind == Decoration::BuiltIn &&
                             (built_in == BuiltIn::HelperInvocation || built_in == BuiltIn::RayTmaxKHR);
  }
  const StorageClass storage = storage_class(variable);
  const Type block = draft_.types()[variable.type()].pointee().without_arrays();
  if (storage == StorageClass::UniformConstant || storage == StorageClass::PushConstant ||
      (storage == StorageClass::Uniform && annotations.has(block.id(), Decoration::Block)) ||
      (storage == StorageClass::Input && !is_written_implicitly)) {
    return Stability::Constant;
  }
  const bool is_own = storage == StorageClass::Function || storage == StorageClass::Private;
  return has_volatile_members_ && !is_own ? Stability::Volatile : Stability::Ordinary;
}

Stability Memory::stability_of(Instruction load) {
  if (!is_plain_access(load)) return Stability::Volatile;
  const Instruction root = root_of(draft_, as<ops::Load>(load).pointer());
  if (root.opcode() == Op::Variable && root.index() < known_.size()) {
    if (known_[root.index()] == Stability::Unknown) known_[root.index()] = of_variable(root);
    return known_[root.index()];
  }
  if (root.opcode() == Op::Variable && !draft_.node(root.index()).is_pinned) return Stability::Ordinary;
  return has_volatile_members_ || has_volatile_ids_ ? Stability::Volatile : Stability::Ordinary;
}

}  // namespace spirv::optimize
