#include <algorithm>

#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

// The rules for the types that are built on other types of any kind: arrays, structs, pointers and functions.

namespace spirv::validate {
namespace {

void check_array(Context& context, Instruction at) {
  const Type element = expect_part(context, at, at.argument(0), "element");
  if (context.is_vulkan() && element.is(TypeKind::RuntimeArray)) {
    context
        .error(code::invalid_type, at, "The elements of {} are the runtime array {}, which Vulkan does not allow.",
               {at, Ref{element.id()}})
        .standalone("OpTypeRuntimeArray", 4680);
  }
  if (context.has(Capability::Shader) && is_block(context, element) &&
      (context.annotations().has(at.result(), Decoration::ArrayStride) ||
       context.annotations().has(at.result(), Decoration::ArrayStrideIdEXT))) {
    context.error(code::invalid_type, at,
                  "{} has a stride, and its element {} is a block, each of which is a buffer of its own.",
                  {at, Ref{element.id()}});
  }
  if (at.opcode() == Op::TypeArray && expect_integer_constant(context, at, at.argument(1), "length")) {
    expect_positive(context, at, at.argument(1), "length");
  }
}

void check_runtime_member(Context& context, Instruction at, std::size_t member) {
  const bool is_last = member + 1 == at.arguments().size();
  if (is_last && is_block(context, context.type(at.result()))) return;
  context
      .error(code::invalid_type, at, "Member {} of {} is the runtime array {}, which in Vulkan has to be {}.",
             {member, at, Ref{at.argument(member)}, is_last ? "in a Block or BufferBlock" : "the last member"})
      .mark_argument(member)
      .standalone("OpTypeRuntimeArray", 4680);
}

/// What a struct may not hold in Vulkan, where the member is not itself a struct.
bool is_forbidden_opaque(const Context& context, Type type) {
  if (type.is_image_or_sampler()) {
    // A heap holds images and samplers, and no pair of them.
    const bool is_in_heap = context.has(Capability::DescriptorHeapEXT) && !type.is(TypeKind::SampledImage);
    return !is_in_heap && !context.has(Capability::BindlessTextureNV);
  }
  return type.opcode() == Op::TypeOpaque || (type.opcode() >= Op::TypeEvent && type.opcode() <= Op::TypePipe);
}

void check_struct(Context& context, Instruction at) {
  const std::span<const Id> members = at.arguments();
  if (members.size() > context.options().max_struct_members) {
    context.error(code::over_limit, at, "{} has {} members, and the limit is {}.",
                  {at, members.size(), context.options().max_struct_members});
  }
  for (std::size_t member = 0; member < members.size(); ++member) {
    const Type type = expect_part(context, at, members[member], "member");
    if (!context.is_vulkan()) continue;
    if (type.is(TypeKind::RuntimeArray)) check_runtime_member(context, at, member);
    const Type element = type.without_arrays();
    const Type held = element.is_pointer() ? element.pointee().without_arrays() : element;
    if (!context.options().before_hlsl_legalization && is_forbidden_opaque(context, held)) {
      const bool has_heaps = context.has(Capability::DescriptorHeapEXT);
      context
          .error(code::invalid_type, at, "Member {} of {} holds {}, and Vulkan allows no opaque type in a struct.",
                 {member, at, Described{element.id()}})
          .mark_argument(member)
          .standalone(has_heaps ? "DescriptorHeapEXT" : "None", has_heaps ? 11482 : 4667);
    }
  }
}

/// What depends on all the structs inside a struct.
void check_nesting(Context& context) {
  struct Nest {
    std::uint32_t depth = 0;
    /// Itself, or a block at any depth inside it.
    Id block = 0;
  };
  std::vector<Nest> nests(context.types().all().size());
  for (const Type type : context.types().all()) {
    if (!type.is_struct()) continue;
    const Instruction at = type.declaration();
    const bool is_judged = context.is_sound(at);
    Nest nest{.depth = 1};
    for (const Type member : type.members()) {
      if (!member.without_arrays().is_struct()) continue;
      const Nest& inner = nests[member.without_arrays().index()];
      if (member.is_struct()) nest.depth = std::max(nest.depth, inner.depth + 1);
      if (nest.block == 0) nest.block = inner.block;
    }
    if (is_block(context, type)) {
      if (nest.block != 0 && is_judged) {
        context.error(code::invalid_type, at, "The block {} holds the block {}, and blocks may not nest.",
                      {at, Ref{nest.block}});
      }
      nest.block = type.id();
    }
    if (nest.depth - 1 == context.options().max_struct_depth) {
      context.error(code::over_limit, at, "{} nests structs deeper than the limit of {}.", {at, nest.depth - 1});
    }
    nests[type.index()] = nest;
  }
}

void check_pointer(Context& context, Instruction at) {
  if (at.opcode() == Op::TypePointer) expect_part(context, at, at.argument(1), "pointee", true);
  using enum StorageClass;
  const StorageClass storage{at.argument(0)};
  if (context.is_vulkan() &&
      (storage == CrossWorkgroup || storage == Generic || storage == AtomicCounter || storage >= CodeSectionINTEL)) {
    context.error(code::not_in_target, at, "Vulkan does not have {} storage.", {storage})
        .mark_argument(0)
        .standalone("None", 4643);
  }
}

void check_untyped_pointer(Context& context, Instruction at) {
  if (!context.is_vulkan()) return;
  switch (const StorageClass storage{at.argument(0)}) {
    using enum StorageClass;
    case StorageBuffer:
    case PhysicalStorageBuffer:
    case Uniform:
    case PushConstant: return;
    case Workgroup:
      context.require(Capability::WorkgroupMemoryExplicitLayoutKHR, at, "An untyped pointer into Workgroup storage");
      return;
    case UniformConstant:
    case Image:
      context.require(Capability::DescriptorHeapEXT, at, "An untyped pointer to a descriptor or a texel");
      return;
    default:
      context
          .error(code::not_in_target, at,
                 "Vulkan has no untyped pointers into {} storage, which has no explicit layout.", {storage})
          .mark_argument(0)
          .standalone("OpTypeUntypedPointerKHR", 11417);
  }
}

Instruction first_forward_declaration(const Context& context, Id pointer) {
  for (const InstructionIndex user : context.facts().users(pointer)) {
    if (context.module().opcode(user) == Op::TypeForwardPointer) return context.module()[user];
  }
  return {};
}

void check_forward_pointer(Context& context, Instruction at) {
  const Id id = at.argument(0);
  const Type pointer = context.type(id);
  const StorageClass storage{at.argument(1)};
  if (pointer.opcode() != Op::TypePointer) {
    context.error(code::invalid_type, at, "{} is declared ahead as an OpTypePointer, and is an {}.",
                  {Ref{id}, context.definition(id).opcode()});
  } else if (const Instruction first = first_forward_declaration(context, id); first.index() != at.index()) {
    context.error(code::invalid_type, at, "{} is declared ahead twice. Keep one.", {Ref{id}}).related(first);
  } else if (pointer.storage_class() != storage) {
    context
        .error(code::invalid_type, at, "{} is declared ahead with {} storage, and has {}.",
               {Ref{id}, storage, pointer.storage_class()})
        .mark_argument(1);
  } else if (pointer.pointee() && !pointer.pointee().is_struct()) {
    context.error(code::invalid_type, at, "{} points to {}, and only a pointer to a struct may be declared ahead.",
                  {Ref{id}, Described{pointer.pointee().id()}});
  } else if (context.is_vulkan() && storage != StorageClass::PhysicalStorageBuffer) {
    context
        .error(code::not_in_target, at,
               "In Vulkan, only a pointer into PhysicalStorageBuffer may be declared ahead, and {} is not one.",
               {Ref{id}})
        .standalone("OpTypeForwardPointer", 4711);
  }
}

void check_function_type(Context& context, Instruction at) {
  expect_part(context, at, at.argument(0), "return", true);
  const std::span<const Id> parameters = at.arguments().subspan(1);
  for (const Id parameter : parameters) expect_part(context, at, parameter, "parameter");
  if (parameters.size() > context.options().max_function_args) {
    context.error(code::over_limit, at, "{} has {} parameters, and the limit is {}.",
                  {at, parameters.size(), context.options().max_function_args});
  }
}

void check_buffer(Context& context, Instruction at) {
  const StorageClass storage{at.argument(0)};
  if (storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer) return;
  context.error(code::invalid_type, at, "A buffer is in Uniform or StorageBuffer storage, not {}.", {storage})
      .mark_argument(0);
}

}  // namespace

void add_aggregate_type_rules(Rules& rules) {
  rules.on({Op::TypeArray, Op::TypeRuntimeArray}, check_array);
  rules.on(Op::TypeStruct, check_struct);
  rules.on(Op::TypePointer, check_pointer);
  rules.on(Op::TypeUntypedPointerKHR, check_untyped_pointer);
  rules.on(Op::TypeForwardPointer, check_forward_pointer);
  rules.on(Op::TypeFunction, check_function_type);
  rules.on(Op::TypeBufferEXT, check_buffer);
  rules.on_module(check_nesting);
}

}  // namespace spirv::validate
