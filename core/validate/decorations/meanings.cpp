#include <algorithm>

#include "validate/decorations/codes.h"
#include "validate/decorations/decoration_rules.h"
#include "validate/memory/operands.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

using enum StorageClass;

constexpr StorageClass stage_interface[] = {Input, Output};
constexpr StorageClass located[] = {
    Input,
    Output,
    RayPayloadKHR,
    IncomingRayPayloadKHR,
    HitAttributeKHR,
    CallableDataKHR,
    IncomingCallableDataKHR,
    ShaderRecordBufferKHR,
    HitObjectAttributeNV,
    HitObjectAttributeEXT,
    TileImageEXT,
};
constexpr StorageClass descriptors[] = {UniformConstant, Uniform, StorageBuffer, TileAttachmentQCOM};

/// The storage classes to which Vulkan limits a decoration.
struct StorageRow {
  Decoration kind;
  std::span<const StorageClass> allowed;
  const char* vuid_subject = "";
  std::uint16_t vuid = 0;
};

constexpr StorageRow storage_rows[] = {
    {Decoration::Location, located, "Location", 6672},
    {Decoration::Component, located, "Location", 6672},
    {Decoration::Index, std::span(stage_interface).last(1)},
    {Decoration::Binding, descriptors, "DescriptorSet", 6491},
    {Decoration::DescriptorSet, descriptors, "DescriptorSet", 6491},
    {Decoration::InputAttachmentIndex, std::span(descriptors).first(1), "InputAttachmentIndex", 6678},
    {Decoration::Flat, stage_interface, "Flat", 4670},
    {Decoration::NoPerspective, stage_interface, "Flat", 4670},
    {Decoration::Centroid, stage_interface, "Flat", 4670},
    {Decoration::Sample, stage_interface, "Flat", 4670},
    {Decoration::PerVertexKHR, std::span(stage_interface).first(1), "PerVertexKHR", 6777},
};

std::string_view name_of(StorageClass storage) {
  return enumerant_name(OperandKind::StorageClass, std::to_underlying(storage));
}

bool check_storage(Context& context, const Decorated& one, const StorageRow& row) {
  const StorageClass storage = context.type_of(one.target.id).storage_class();
  if (one.target.is_member() || std::ranges::contains(row.allowed, storage)) return true;
  std::vector<std::string_view> names;
  for (const StorageClass allowed : row.allowed) names.push_back(name_of(allowed));
  report_wrong_target(context, one, sentence("a variable in {} storage", {either(names)}),
                      name_of(storage).empty() ? "no variable" : sentence("in {} storage", {name_of(storage)}))
      .standalone(row.vuid_subject, row.vuid)
      // spirv-val reads the storage class of a typed pointer alone.
      .as_warning(one.is_through_group() ||
                  (context.type_of(one.target.id).is_untyped_pointer() && row.allowed.data() == descriptors));
  return false;
}

Finding report_value(Context& context, const Decorated& one, const char* pattern, Terms terms) {
  return context.error(code::decoration_value, one.at, pattern, terms).mark_argument(one.kind_argument() + 1);
}

void check_component(Context& context, const Decorated& one) {
  const bool is_on_variable = is_variable(context.definition(one.target.id).opcode());
  if (is_on_variable && !check_storage(context, one, {one.kind, stage_interface})) return;
  const Type type = held_type(context, one.target).without_arrays();
  if (!context.is_vulkan() || !type) return;
  if (!type.component().is_number()) {
    report_wrong_target(context, one, "numbers, vectors of them and arrays of either", Described{type.id()})
        .standalone("Component", 10583);
    return;
  }
  const bool is_wide = type.width() == 64;
  const std::uint32_t taken = type.count() * (is_wide ? 2 : 1);
  if (one.value > 3) {
    report_value(context, one, "The Component is {}, where a location has only components 0 to 3.", {one.value})
        .standalone("Component", 4920);
  } else if (is_wide && type.count() > 2) {
    report_wrong_target(context, one, "what fits in one location", Described{type.id()}).standalone("Component", 7703);
  } else if (is_wide && one.value % 2 != 0) {
    report_value(context, one, "The Component is {}, where a 64-bit number starts at 0 or 2.", {one.value})
        .standalone("Component", 4923);
  } else if (one.value + taken > 4 && type.width() >= 16) {
    report_value(context, one, "From Component {}, {} runs to component {}, and a location ends at 3.",
                 {one.value, Described{type.id()}, one.value + taken - 1})
        .standalone("Component", is_wide ? 4922 : 4921);
  }
}

/// Whether a pointer leads to memory for which an API grants reading and writing.
bool points_to_resource(const Context& context, Instruction pointer) {
  const Type type = without_outer_array(held_type(context, pointer));
  const bool is_block = !type || context.annotations().has(type.id(), Decoration::Block);
  switch (context.result_type(pointer).storage_class()) {
    case Uniform: return is_block || context.annotations().has(type.id(), Decoration::BufferBlock);
    case StorageBuffer:
    case PhysicalStorageBuffer: return is_block;
    case UniformConstant: return type.is(TypeKind::Tensor) || (type.is(TypeKind::Image) && type.image().sampled == 2);
    case TileAttachmentQCOM: return true;
    default: return false;
  }
}

void check_access_limit(Context& context, const Decorated& one) {
  const Instruction target = context.definition(one.target.id);
  if (one.target.is_member() || target.opcode() == Op::RawAccessChainNV) return;
  const StorageClass storage = context.result_type(target).storage_class();
  const bool forbids_writes = one.kind == Decoration::NonWritable;
  if (target.opcode() == Op::BufferPointerEXT) {
    if (forbids_writes && storage == Uniform) report_wrong_target(context, one, "a storage buffer", "a uniform buffer");
    return;
  }
  const bool takes_own_memory = forbids_writes && context.is_at_least(4);
  const bool is_own_memory = is_variable(target.opcode()) && (storage == Function || storage == Private);
  if ((takes_own_memory && is_own_memory) || points_to_resource(context, target)) return;
  report_wrong_target(context, one,
                      takes_own_memory ? "a storage image, a tensor, a buffer block or a Function or Private variable"
                                       : "a storage image, a tensor or a buffer block",
                      Described{one.target.id});
}

/// A shader may choose the rounding only of a value that it narrows in order to store it in 16 bits.
bool may_use_rounded(const Context& context, Instruction user, Id value) {
  constexpr StorageClass narrow[] = {StorageBuffer, PhysicalStorageBuffer, Uniform, PushConstant, Input, Output};
  if (user.opcode() == Op::FConvert || !context.module().block_of(user.index())) return true;
  if (is_extended(user.opcode())) return is_non_semantic(context.module().extended_set(user.argument(0)));
  const Type pointer = context.type_of(user.argument(0));
  const Type stored = context.type_of(value).component();
  return user.opcode() == Op::Store && stored.is_float() && stored.width() == 16 &&
         std::ranges::contains(narrow, pointer.storage_class());
}

void check_shader_rounding(Context& context, const Decorated& one, Instruction target) {
  if (target.opcode() != Op::FConvert) {
    report_wrong_target(context, one, "an OpFConvert in a shader", sentence("an {}", {target.opcode()}));
    return;
  }
  if (context.is_vulkan() && one.value > std::to_underlying(FPRoundingMode::RTZ)) {
    report_value(context, one, "The rounding mode is {}, where Vulkan has only RTE and RTZ.",
                 {Named{OperandKind::FPRoundingMode, one.value}})
        .standalone("FPRoundingMode", 4675);
  } else if (context.is_vulkan()) {
    using enum Capability;
    constexpr Capability narrow_storage[] = {StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess,
                                             StoragePushConstant16, StorageInputOutput16};
    context.require_any(narrow_storage, one.at, "In Vulkan, FPRoundingMode");
  }
  for (const InstructionIndex index : context.facts().users(target.result())) {
    const Instruction user = context.module()[index];
    if (!context.is_sound(user) || may_use_rounded(context, user, target.result())) continue;
    report_wrong_target(context, one, "a value that a shader only stores, as 16-bit floats in a buffer or an interface",
                        sentence("used otherwise by an {}", {user.opcode()}))
        .related(user);
    return;
  }
}

void check_kernel_rounding(Context& context, const Decorated& one, Instruction target) {
  const Op opcode = target.opcode();
  const bool is_root = is_extended(opcode) && context.module().extended_set(target.argument(0)) == ExtSet::OpenCl &&
                       OpenClOp{target.argument(1)} == OpenClOp::sqrt;
  if (opcode == Op::FConvert || (opcode >= Op::ConvertFToU && opcode <= Op::ConvertUToF)) return;

  if (is_root || opcode == Op::FDiv) {
    context.require(Capability::RoundedDivideSqrtINTEL, one.at, "A rounding mode on a division or a square root");
    return;
  }
  report_wrong_target(context, one, "a conversion to or from floats", sentence("an {}", {opcode}));
}

void check_fast_math(Context& context, const Decorated& one) {
  constexpr Word needed =
      std::to_underlying(FPFastMathMode::AllowContract) | std::to_underlying(FPFastMathMode::AllowReassoc);
  if ((one.value & std::to_underlying(FPFastMathMode::AllowTransform)) == 0 || (one.value & needed) == needed) return;
  report_value(context, one, "AllowTransform needs both AllowContract and AllowReassoc beside it.", {});
}

/// An offset or a stride is given by an id only where it depends on the size of a descriptor.
void check_descriptor_layout(Context& context, const Decorated& one) {
  const Type type = context.type_of(one.value);
  if (!context.is_trusted(one.value)) return;
  if (!type.is_int() || type.width() != 32) {
    report_value(context, one, "{} needs a 32-bit integer, and {} is {}.",
                 {one.kind, Ref{one.value}, Described{one.value}});
  } else if (one.kind == Decoration::ArrayStrideIdEXT && context.constants().fixed_integer(one.value) == 0U) {
    report_value(context, one, "The stride {} is 0.", {Ref{one.value}});
  } else if (!context.type(one.target.id).contains(Trait::Opaque)) {
    report_wrong_target(context, one, "a type with a descriptor in it", "in a type with none")
        // spirv-val looks only at the instructions that are meant for ids.
        .as_warning(one.at.opcode() == Op::MemberDecorate);
  }
}

}  // namespace

void check_decoration_meaning(Context& context, const Decorated& one) {
  if (context.is_vulkan()) {
    const StorageRow* row = std::ranges::find(storage_rows, one.kind, &StorageRow::kind);
    if (row != std::end(storage_rows) && !check_storage(context, one, *row)) return;
  }
  const auto forbid = [&](const char* pattern) {
    return context.error(code::conflicting_decoration, one.at, pattern, {one.kind}).mark_argument(one.kind_argument());
  };
  const Instruction target = context.definition(one.target.id);
  switch (one.kind) {
    case Decoration::GLSLShared:
    case Decoration::GLSLPacked:
      if (context.is_vulkan() && !one.is_through_group())
        forbid("Vulkan has no {} layout. Give each member an Offset.").standalone("GLSLShared", 4669);
      break;
    case Decoration::Coherent:
    case Decoration::Volatile:
      if (context.memory_model() != MemoryModel::Vulkan) break;
      forbid("The Vulkan memory model has no {} decoration. Say it in the operands of each access.");
      break;
    case Decoration::FPRoundingMode:
      if (context.has(Capability::Shader)) {
        check_shader_rounding(context, one, target);
      } else {
        check_kernel_rounding(context, one, target);
      }
      break;
    case Decoration::Component: check_component(context, one); break;
    case Decoration::NonReadable:
    case Decoration::NonWritable: check_access_limit(context, one); break;
    case Decoration::UniformId:
      if (context.is_trusted(one.value)) check_execution_scope(context, one.at, one.value);
      break;
    case Decoration::FPFastMathMode: check_fast_math(context, one); break;
    case Decoration::ArrayStrideIdEXT:
    case Decoration::OffsetIdEXT: check_descriptor_layout(context, one); break;
    default: break;
  }
}

}  // namespace spirv::validate
