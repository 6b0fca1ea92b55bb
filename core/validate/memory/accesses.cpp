// These are the rules for loads, stores and copies.
#include <algorithm>

#include "semantics/type_comparison.h"
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"
#include "validate/memory/operands.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

bool may_be_dereferenced(const Context& context, Op source) {
  switch (source) {
    using enum Op;
    case Variable:
    case AccessChain:
    case InBoundsAccessChain:
    case FunctionParameter:
    case ImageTexelPointer:
    case CopyObject: return true;
    case Select:
    case Phi:
    case FunctionCall:
    case PtrAccessChain:
    case UntypedPtrAccessChainKHR:
    case Load:
    case ConstantNull:
      return context.has(Capability::VariablePointersStorageBuffer) ||
             context.has_reported(Capability::VariablePointersStorageBuffer) ||
             context.has_reported(Capability::VariablePointers);
    // The extensions' own instructions say what they give.
    default: return std::to_underlying(source) >= 4096 && source != PoisonKHR;
  }
}

void check_is_moved_whole(Context& context, Instruction at, Type moved) {
  if (moved.is_aggregate() && is_storage_only(context, moved))
    report_storage_only(context, at, moved, "What is loaded or stored whole");
}

/// With descriptor heaps, a variable need not have a binding, so the load has to show where its descriptor is.
void check_descriptor_source(Context& context, Instruction at, Type loaded) {
  const bool is_sampler = loaded.is(TypeKind::Sampler);
  if (!is_sampler && !loaded.is(TypeKind::Image) && !loaded.is(TypeKind::AccelerationStructure)) return;
  const Instruction origin = pointer_origin(context, at.argument(0));
  const BuiltIn heap = is_sampler ? BuiltIn::SamplerHeapEXT : BuiltIn::ResourceHeapEXT;
  if (origin.opcode() != Op::UntypedVariableKHR || is_heap(context, origin, heap) ||
      context.annotations().has(origin.result(), Decoration::Binding)) {
    return;
  }
  context
      .error(code::forbidden_access, at, "{} loads {} from {}, which has no binding and is not the {}.",
             {at, Described{loaded.id()}, origin, heap})
      .standalone("Result", is_sampler                   ? 11336
                            : loaded.is(TypeKind::Image) ? 11337
                                                         : 11339);
}

bool has_memory_operands(Instruction at, std::size_t argument, Type pointer) {
  return at.arguments().size() > argument || pointer.storage_class() == StorageClass::PhysicalStorageBuffer;
}

void check_load(Context& context, Instruction at) {
  const Id id = at.argument(0);
  const Type pointer = expect_pointer(context, at, id, "operand");
  if (!pointer) return;
  const Type loaded = context.result_type(at);
  if (pointer.pointee() && pointer.pointee() != loaded) {
    context
        .error(code::result_type, at, "The result type of {} is {}, where its pointer {} points to {}.{}",
               {at, Described{at.type()}, Ref{id}, Described{pointer.pointee().id()},
                Difference{at.type(), pointer.pointee().id()}})
        .mark_result_type();
    return;
  }
  if (loaded.contains(TypeKind::RuntimeArray) && !context.options().before_hlsl_legalization) {
    context
        .error(code::forbidden_access, at, "{} loads {}, whose size is not known. Load its parts.",
               {at, Described{at.type()}})
        .mark(id);
  }
  if (has_memory_operands(at, 1, pointer)) check_memory_operands(context, at, 1, {.read = id});
  check_is_moved_whole(context, at, loaded);
  if (loaded.is_pointer()) check_pointer_result(context, at);
  if (pointer.storage_class() == StorageClass::Output) {
    context.limit_to_stages(at, stage::all & ~stage::mesh_ext, "Reading an output")
        .mark(id)
        .standalone("MeshEXT", 7107);
  }
  if (context.is_vulkan() && context.has(Capability::DescriptorHeapEXT)) check_descriptor_source(context, at, loaded);
}

void check_is_writable(Context& context, Instruction at, Id id, Type pointer) {
  switch (const StorageClass storage = pointer.storage_class()) {
    using enum StorageClass;
    case Uniform:
      if (!context.is_vulkan() || !leads_into_uniform_block(context, id)) return;
      context
          .error(code::forbidden_access, at, "{} points into a uniform buffer, which is read-only in Vulkan.",
                 {Ref{id}})
          .standalone("Uniform", 6925)
          // spirv-val does not look at what an untyped variable holds.
          .as_warning(pointer_origin(context, id).opcode() == Op::UntypedVariableKHR);
      return;
    case UniformConstant:
    case Input:
    case PushConstant:
    case ShaderRecordBufferKHR:
      context.error(code::forbidden_access, at, "{} points into {} storage, which is read-only.", {Ref{id}, storage});
      return;
    case HitAttributeKHR:
      context.limit_to_stages(at, stage::all & ~(stage::any_hit | stage::closest_hit), "Writing a hit attribute")
          .mark(id)
          .standalone("HitAttributeKHR", 4703);
      return;
    default: return;
  }
}

/// What `relax_struct_store` allows: members of one type or of such structs, and no two offsets that disagree.
bool have_one_layout(const Context& context, Type left, Type right, int& budget) {
  if (!left.is_struct() || !right.is_struct() || left.members().size() != right.members().size()) return false;
  for (std::uint32_t member = 0; member < left.members().size() && --budget > 0; ++member) {
    const std::optional<Word> offset = context.annotations().find(left.id(), Decoration::Offset, member);
    if (offset && offset != context.annotations().find(right.id(), Decoration::Offset, member).value_or(*offset))
      return false;
    const Type part = left.members()[member];
    if (part != right.members()[member] && !have_one_layout(context, part, right.members()[member], budget))
      return false;
  }
  return true;
}

void check_store(Context& context, Instruction at) {
  const Id id = at.argument(0);
  const Id value = at.argument(1);
  const Type pointer = expect_pointer(context, at, id, "target");
  const Type stored = context.type_of(value);
  if (!pointer || !context.expect_operand(!stored.is_void(), at, value, "object", "a value")) return;
  check_is_writable(context, at, id, pointer);
  int budget = 1000;
  if (pointer.pointee() && pointer.pointee() != stored &&
      !(context.options().relax_struct_store && have_one_layout(context, pointer.pointee(), stored, budget))) {
    context
        .error(code::operand_type, at, "{} points to {}, and the stored value {} is {}.{}",
               {Ref{id}, Described{pointer.pointee().id()}, Ref{value}, Described{value},
                Difference{stored.id(), pointer.pointee().id()}})
        .mark_argument(1);
    return;
  }
  if (has_memory_operands(at, 2, pointer)) check_memory_operands(context, at, 2, {.written = id});
  check_is_moved_whole(context, at, stored);
  if (!context.is_vulkan() || context.options().before_hlsl_legalization) return;

  for (const TypeKind kind :
       {TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage, TypeKind::AccelerationStructure}) {
    if (!stored.contains(kind)) continue;
    context
        .error(code::forbidden_access, at, "The stored value {} holds {}, which Vulkan does not let a shader store.",
               {Ref{value}, Described{Types::find_within(stored, kind).id()}})
        .standalone("OpTypeImage", 6924);
    return;
  }
}

void check_predicated_access(Context& context, Instruction at) {
  constexpr std::size_t mask = 3;
  const Id id = at.argument(0);
  if (!expect_pointer(context, at, id, "operand")) return;
  check_memory_operands(context, at, mask, at.type() != 0 ? Accessed{.read = id} : Accessed{.written = id});
  if (at.argument(mask) & std::to_underlying(MemoryAccess::Volatile)) {
    context.error(code::memory_operands, at, "{} cannot be Volatile.", {at.opcode()}).mark_argument(mask);
  }
}

/// The fewest bytes that a shader can move in this storage.
Word smallest_unit(const Context& context, StorageClass storage) {
  const auto unit = [&](Capability for_8, Capability for_16) -> Word {
    return context.has(for_8) ? 1 : context.has(for_16) ? 2 : 4;
  };
  switch (storage) {
    using enum Capability;
    case StorageClass::StorageBuffer: return unit(StorageBuffer8BitAccess, StorageBuffer16BitAccess);
    case StorageClass::Uniform: return unit(UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess);
    case StorageClass::PushConstant: return unit(StoragePushConstant8, StoragePushConstant16);
    case StorageClass::Workgroup:
      return unit(WorkgroupMemoryExplicitLayout8BitAccessKHR, WorkgroupMemoryExplicitLayout16BitAccessKHR);
    case StorageClass::Input:
    case StorageClass::Output: return context.has(StorageInputOutput16) ? 2 : 4;
    default: return 4;
  }
}

void check_size(Context& context, Instruction at, Type target, Type source) {
  const Id id = at.argument(2);
  const Constant size = context.constants().plain_scalar(id);
  if (!size.type().is_int()) return;
  if (size.bits() == 0 || (size.type().is_signed() && size.signed_bits() < 0)) {
    context.error(code::operand_value, at, "The size {} is {}, where a copy needs at least 1.",
                  {Ref{id}, size.signed_bits()});
    return;
  }
  const Word computed = context.has(Capability::Int8) ? 1 : context.has(Capability::Int16) ? 2 : 4;
  const Word unit = std::min(computed, std::max(smallest_unit(context, target.storage_class()),
                                                smallest_unit(context, source.storage_class())));
  if (!context.has(Capability::Shader) || size.bits() % unit == 0) return;
  context
      .error(code::operand_value, at,
             "The size {} is {}, where the module's capabilities allow only multiples of {} from {} to {} storage.",
             {Ref{id}, size.bits(), unit, source.storage_class(), target.storage_class()})
      .standalone("Size", 11165);
}

void check_copied_types(Context& context, Instruction at, Type target, Type source) {
  const Id from = at.argument(1);
  if (!context.expect_operand(!target.pointee().is_void(), at, at.argument(0), "target",
                              "a pointer to something with a size") ||
      !context.expect_operand(!source.pointee().is_void(), at, from, "source", "a pointer to something with a size") ||
      !context.expect_operand(!target.is_untyped_pointer() || !source.is_untyped_pointer(), at, from, "source",
                              "one of its two pointers to be typed")) {
    return;
  }
  if (!target.pointee() || !source.pointee() || target.pointee() == source.pointee()) return;
  context.error(code::operand_type, at, "The source {} points to {}, and the target {} to {}.{}",
                {Ref{from}, Described{source.pointee().id()}, Ref{at.argument(0)}, Described{target.pointee().id()},
                 Difference{source.pointee().id(), target.pointee().id()}});
}

/// One mask is for both pointers. Of two, the first is for the target and the second for the source.
void check_copy_operands(Context& context, Instruction at, std::size_t first) {
  const Accessed both{at.argument(1), at.argument(0)};
  const std::size_t second = check_memory_operands(context, at, first, both);
  if (second >= at.arguments().size()) return;
  if (!context.is_at_least(4)) {
    context.error(code::needs_newer_version, at, "A second set of memory operands needs SPIR-V 1.4.")
        .mark_argument(second);
    return;
  }
  check_memory_operands(context, at, second, both);
  if (at.argument(first) & std::to_underlying(MemoryAccess::MakePointerVisible)) {
    context.error(code::memory_operands, at, "MakePointerVisible is for a read, and these operands are the target's.")
        .mark_argument(first);
  }
  if (at.argument(second) & std::to_underlying(MemoryAccess::MakePointerAvailable)) {
    context
        .error(code::memory_operands, at, "MakePointerAvailable is for a write, and these operands are the source's.")
        .mark_argument(second);
  }
}

void check_copy(Context& context, Instruction at) {
  const bool is_sized = at.opcode() == Op::CopyMemorySized;
  const Type target = context.type_of(at.argument(0));
  const Type source = context.type_of(at.argument(1));
  if (!context.expect_operand(target.is_pointer(), at, at.argument(0), "target", "a pointer") ||
      !context.expect_operand(source.is_pointer(), at, at.argument(1), "source", "a pointer")) {
    return;
  }
  (is_sized ? check_size : check_copied_types)(context, at, target, source);
  check_copy_operands(context, at, is_sized ? 3 : 2);
  if (is_storage_only(context, target.pointee())) report_storage_only(context, at, target.pointee(), "What is copied");
}

}  // namespace

Type expect_pointer(Context& context, Instruction at, Id id, const char* role) {
  const Instruction source = context.definition(id);
  const Type type = context.result_type(source);
  if (!context.expect_operand(type.is_pointer(), at, id, role, "a pointer")) return {};
  if (context.addressing_model() != AddressingModel::Logical || may_be_dereferenced(context, source.opcode()) ||
      context.is_faulted(source))
    return type;
  context.error(code::logical_pointer, at,
                "The pointer {} comes from an {}, which with Logical addressing leads to no memory.",
                {source, source.opcode()});
  return {};
}

void add_access_rules(Rules& rules) {
  rules.on(Op::Load, check_load);
  rules.on(Op::Store, check_store);
  rules.on({Op::PredicatedLoadINTEL, Op::PredicatedStoreINTEL}, check_predicated_access);
  rules.on({Op::CopyMemory, Op::CopyMemorySized}, check_copy);
}

}  // namespace spirv::validate
