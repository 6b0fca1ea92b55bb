#include <bit>

#include "validate/memory/codes.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

bool can_be_shared(StorageClass storage) {
  using enum StorageClass;
  return storage == Uniform || storage == Workgroup || storage == CrossWorkgroup || storage == Generic ||
         storage == Image || storage == StorageBuffer || storage == PhysicalStorageBuffer;
}

/// In bytes. `budget` limits how many parts are looked at, since a type may hold one struct a great many times.
Word largest_scalar(Type type, int& budget) {
  type = type.without_arrays();
  if (type.is_pointer() || type.contains(Trait::Int64) || type.contains(Trait::Float64)) return 8;
  Word largest = type.width() / 8;
  for (const Type member : type.members()) {
    if (--budget < 0) break;
    largest = std::max(largest, largest_scalar(member, budget));
  }
  return largest;
}

/// Unknown for an instruction that moves no one value.
Type moved_type(const Context& context, Instruction at) {
  switch (at.opcode()) {
    case Op::Load: return context.result_type(at);
    case Op::Store: return context.type_of(at.argument(1));
    case Op::CopyMemory: return context.type_of(at.argument(0)).pointee();
    default: return {};
  }
}

void check_alignment(Context& context, Instruction at, std::size_t argument, bool is_physical) {
  const Word alignment = at.argument(argument);
  if (!std::has_single_bit(alignment)) {
    context.error(code::memory_operands, at, "The alignment is {}, which is no power of 2.", {alignment})
        .mark_argument(argument);
    return;
  }
  if (!is_physical) return;
  const Type moved = moved_type(context, at);
  int budget = 256;
  const Word needed = largest_scalar(moved, budget);
  if (alignment >= needed) return;
  context
      .error(code::memory_operands, at, "The alignment is {}, where {} has a scalar of {} bytes.",
             {alignment, Described{moved.id()}, needed})
      .mark_argument(argument)
      .standalone("PhysicalStorageBuffer64", 6314);
}

}  // namespace

std::size_t check_memory_operands(Context& context, Instruction at, std::size_t argument, Accessed pointers) {
  const Word mask = at.argument(argument);
  const auto has = [&](MemoryAccess bit) { return (mask & std::to_underlying(bit)) != 0; };
  const auto refuse = [&](const char* pattern, Terms terms) {
    return context.error(code::memory_operands, at, pattern, terms).mark_argument(argument);
  };
  bool is_physical = false;
  for (const Id pointer : {pointers.written, pointers.read}) {
    const Type type = context.type_of(pointer);
    if (!type.is_pointer()) continue;
    if (has(MemoryAccess::NonPrivatePointer) && !can_be_shared(type.storage_class())) {
      refuse("NonPrivatePointer is for memory that invocations share, and {} points into {} storage.",
             {Ref{pointer}, type.storage_class()});
    }
    if (type.storage_class() != StorageClass::PhysicalStorageBuffer || std::exchange(is_physical, true)) continue;
    if (has(MemoryAccess::Aligned)) continue;
    context
        .error(code::memory_operands, at,
               "{} points into PhysicalStorageBuffer storage, so this {} needs the memory operand Aligned.",
               {Ref{pointer}, at.opcode()})
        .standalone("PhysicalStorageBuffer64", 4708);
  }
  std::size_t next = argument + 1;
  if (has(MemoryAccess::Aligned)) check_alignment(context, at, next++, is_physical);
  for (const MemoryAccess bit : {MemoryAccess::MakePointerAvailable, MemoryAccess::MakePointerVisible}) {
    if (!has(bit)) continue;
    const Named name{OperandKind::MemoryAccess, std::to_underlying(bit)};
    const bool is_for_writes = bit == MemoryAccess::MakePointerAvailable;
    if ((is_for_writes ? pointers.written : pointers.read) == 0) {
      refuse("{} is for a {}, which {} is not.", {name, is_for_writes ? "write" : "read", at.opcode()});
    } else if (!has(MemoryAccess::NonPrivatePointer)) {
      refuse("{} needs NonPrivatePointer beside it.", {name});
    }
    check_memory_scope(context, at, at.argument(next++));
  }
  return next + has(MemoryAccess::AliasScopeINTELMask) + has(MemoryAccess::NoAliasINTELMask);
}

}  // namespace spirv::validate
