// These rules say what each storage class may hold, and which stages have it.
#include <algorithm>

#include "validate/memory/codes.h"
#include "validate/memory/memory.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

using enum StorageClass;

struct StorageStages {
  StorageClass storage;
  Stages stages;
  bool is_only_in_vulkan;
  const char* vuid_subject = "";
  std::uint32_t vuid = 0;
};

constexpr Stages tracing = stage::ray_generation | stage::closest_hit | stage::miss;

constexpr StorageStages storage_stages[] = {
    {Output, stage::all & ~(stage::compute | stage::ray_tracing), true, "None", 4644},
    {Workgroup, stage::compute | stage::task | stage::mesh, true, "None", 4645},
    {TileImageEXT, stage::fragment, true, "None", 8720},
    {CallableDataKHR, tracing | stage::callable, false, "CallableDataKHR", 4704},
    {IncomingCallableDataKHR, stage::callable, false, "IncomingCallableDataKHR", 4705},
    {RayPayloadKHR, tracing, false, "RayPayloadKHR", 4698},
    {IncomingRayPayloadKHR, stage::any_hit | stage::closest_hit | stage::miss, false, "IncomingRayPayloadKHR", 4699},
    {HitAttributeKHR, stage::intersection | stage::any_hit | stage::closest_hit, false, "HitAttributeKHR", 4701},
    {ShaderRecordBufferKHR, stage::ray_tracing, false, "ShaderRecordBufferKHR", 7119},
    {TaskPayloadWorkgroupEXT, stage::task_ext | stage::mesh_ext, false},
    {HitObjectAttributeNV, tracing, false},
    {HitObjectAttributeEXT, tracing, false},
};

bool is_among(StorageClass storage, std::initializer_list<StorageClass> some) {
  return std::ranges::contains(some, storage);
}

/// One variable. Each check is true if it found nothing, and the first that reports ends them.
class StorageCheck {
 public:
  StorageCheck(Context& context, Instruction variable, Type held)
      : context_(context), at_(variable), storage_(storage_class(variable)), held_(held) {}

  void run() const {
    check_stages();
    if (!held_ || !check_booleans() || !check_is_own(TypeKind::CooperativeMatrix) || !check_is_own(Trait::Float4Or6) ||
        !check_narrow_numbers())
      return;
    if (!context_.is_vulkan()) {
      if (storage_ == TileImageEXT || storage_ == TileAttachmentQCOM) check_resource();
      return;
    }
    if (check_resource() && check_runtime_array() && check_long_vectors()) check_invariant();
  }

 private:
  /// "%v is in Uniform storage and holds a Boolean (%bool), {why}."
  bool refuse(Type part, const char* why, const char* vuid_subject = "", std::uint32_t vuid = 0) const {
    context_
        .error(code::invalid_variable, at_, "{} is in {} storage and holds {}, {}.",
               {at_, storage_, Described{part.id()}, why})
        .standalone(vuid_subject, vuid);
    return false;
  }

  void check_stages() const {
    const auto* row = std::ranges::find(storage_stages, storage_, &StorageStages::storage);
    if (row == std::end(storage_stages) || (row->is_only_in_vulkan && !context_.is_vulkan())) return;
    if ((context_.stages_reaching(at_) & ~row->stages) == 0) return;
    const std::string_view name = enumerant_name(OperandKind::StorageClass, std::to_underlying(storage_));
    context_.limit_to_stages(at_, row->stages, sentence("The {} variable {}", {name, Ref{at_.result()}}))
        .standalone(row->vuid_subject, row->vuid);
  }

  /// A Boolean has no bits, so it cannot be where anything but the shader looks.
  bool check_booleans() const {
    if (!held_.contains(TypeKind::Bool) || storage_ == Function || storage_ == Private) return true;
    const Type boolean = Types::find_within(held_, TypeKind::Bool);
    if (storage_ == Input || storage_ == Output) {
      return context_.annotations().has(at_.result(), Decoration::BuiltIn) ||
             context_.has_on_member(held_.without_arrays(), Decoration::BuiltIn) ||
             refuse(boolean, "which only a built-in may. Use an integer", "Input", 7290);
    }
    return is_among(storage_, {Workgroup, CrossWorkgroup, UniformConstant, RayPayloadKHR, IncomingRayPayloadKHR,
                               HitAttributeKHR, CallableDataKHR, IncomingCallableDataKHR, TaskPayloadWorkgroupEXT,
                               HitObjectAttributeNV, HitObjectAttributeEXT, NodePayloadAMDX}) ||
           refuse(boolean, "which has no layout in memory. Use an integer");
  }

  /// `part` is a kind or a trait of type that has no layout for others to see.
  template <typename Part>
  bool check_is_own(Part part) const {
    return !held_.contains(part) || storage_ == Function || storage_ == Private ||
           refuse(Types::find_within(held_, part), "which is only for Function or Private storage");
  }

  /// The capability that lets this storage have numbers of 8 or 16 bits without the means to compute with them.
  std::optional<Capability> storage_capability(bool is_16) const {
    using enum Capability;
    const bool is_buffer_block = context_.annotations().has(held_.without_arrays().id(), Decoration::BufferBlock);
    switch (storage_ == Uniform && is_buffer_block ? StorageBuffer : storage_) {
      case StorageBuffer: return is_16 ? StorageBuffer16BitAccess : StorageBuffer8BitAccess;
      case Uniform: return is_16 ? UniformAndStorageBuffer16BitAccess : UniformAndStorageBuffer8BitAccess;
      case PushConstant: return is_16 ? StoragePushConstant16 : StoragePushConstant8;
      case Workgroup:
        return is_16 ? WorkgroupMemoryExplicitLayout16BitAccessKHR : WorkgroupMemoryExplicitLayout8BitAccessKHR;
      case Input:
      case Output: return is_16 ? std::optional(StorageInputOutput16) : std::nullopt;
      default: return std::nullopt;
    }
  }

  bool check_narrow_numbers() const {
    if (!is_storage_only(context_, held_)) return true;
    for (const auto [trait, lifting] : {std::pair{Trait::Float16, Capability::Float16},
                                        {Trait::Int16, Capability::Int16},
                                        {Trait::Int8, Capability::Int8}}) {
      if (!held_.contains(trait) || context_.has(lifting)) continue;
      const std::optional<Capability> needed = storage_capability(trait != Trait::Int8);
      if (needed && context_.has(*needed)) continue;
      if (context_.has_reported(lifting)) return false;
      const std::string_view name = enumerant_name(OperandKind::StorageClass, std::to_underlying(storage_));
      const Capability asked = storage_ == Workgroup ? lifting : needed.value_or(lifting);
      return context_.require(
          asked, at_, sentence("{} number in {} storage", {trait == Trait::Int8 ? "An 8-bit" : "A 16-bit", name}));
    }
    return true;
  }

  bool check_tile_attachment(Type one) const {
    if (!one.is(TypeKind::Image)) return true;
    if (one.image().dim != Dim{1}) return refuse(one, "where a tile attachment is 2D", "OpTypeImage", 10693);
    return one.image().sampled != 0 || refuse(one, "where a tile attachment has Sampled 1 or 2", "OpTypeImage", 10694);
  }

  bool check_resource() const {
    const Type one = held_.is_array() ? held_.element() : held_;
    switch (storage_) {
      case PushConstant: return held_.is_struct() || refuse(held_, "where Vulkan needs a struct", "PushConstant", 6808);
      case Uniform:
      case StorageBuffer:
        return one.is_struct() || refuse(held_, "where Vulkan needs a struct or an array of structs", "Uniform", 6807);
      case UniformConstant:
        return one.is_image_or_sampler() || one.is(TypeKind::AccelerationStructure) || one.is(TypeKind::Tensor) ||
               refuse(held_,
                      "where Vulkan needs an image, a sampler, an acceleration structure, a tensor or an array of them",
                      "UniformConstant", 4655);
      case TileImageEXT:
        return (one.is(TypeKind::Image) && one.image().dim == Dim::TileImageDataEXT) ||
               refuse(held_, "where that storage is only for tile images", "None", 8724);
      case TileAttachmentQCOM:
        if (check_tile_attachment(one)) return true;
        // spirv-val does not look into an array.
        context_.last().as_warning(held_.is_array());
        return false;
      default: return true;
    }
  }

  bool check_runtime_array() const {
    const bool is_buffer = storage_ == Uniform || storage_ == StorageBuffer;
    if (held_.is(TypeKind::RuntimeArray)) {
      if (!is_buffer && storage_ != UniformConstant)
        return refuse(held_, "which in Vulkan is only for descriptors", "OpTypeRuntimeArray", 4680);
      if (context_.require(Capability::RuntimeDescriptorArray, at_, "A runtime array of descriptors")) return true;
      context_.last().standalone("OpTypeRuntimeArray", 4680);
      return false;
    }
    return is_buffer || held_.members().empty() || !held_.members().back().is(TypeKind::RuntimeArray) ||
           refuse(held_.members().back(), "which in Vulkan is only for the end of a buffer", "OpTypeRuntimeArray",
                  4680);
  }

  bool check_long_vectors() const {
    if (storage_ == Function || storage_ == Private ||
        !context_.has_any({Capability::LongVectorEXT, Capability::CooperativeVectorNV}))
      return true;
    const bool is_laid_out = is_among(storage_, {Uniform, StorageBuffer, PushConstant, ShaderRecordBufferKHR}) ||
                             (storage_ == Workgroup && is_block(context_, held_));
    // A type may hold one struct a great many times, so only so many of its parts are looked at.
    constexpr std::size_t most_parts = 256;
    std::vector<Type> parts{held_};
    for (std::size_t next = 0; next < parts.size(); ++next) {
      const Type part = parts[next].without_arrays();
      for (const Type member : part.members().first(std::min(part.members().size(), most_parts - parts.size())))
        parts.push_back(member);
      if (!part.is_vector()) continue;
      if (!context_.has(Capability::LongVectorEXT)) {
        if (part.length_id() != 0)
          return refuse(part, "and a cooperative vector is only for Function or Private storage");
      } else if (part.count() == 0 && is_laid_out) {
        return refuse(part, "whose length has to be fixed where memory has a layout", "Function", 12294);
      } else if (part.count() > 4 && !is_laid_out && storage_ != Workgroup) {
        return refuse(part, "and Vulkan has no long vectors there", "Type", 12297);
      }
    }
    return true;
  }

  void check_invariant() const {
    if (storage_ == Input || storage_ == Output) return;
    if (!context_.annotations().has(at_.result(), Decoration::Invariant) &&
        !context_.has_on_member(held_, Decoration::Invariant))
      return;
    context_
        .error(code::wrong_storage_class, at_,
               "{} is in {} storage, and in Vulkan Invariant is only for Input and Output.", {at_, storage_})
        .standalone("Invariant", 4677);
  }

  Context& context_;
  Instruction at_;
  StorageClass storage_;
  Type held_;
};

}  // namespace

void check_storage_class(Context& context, Instruction variable, Type held) {
  StorageCheck(context, variable, held).run();
}

}  // namespace spirv::validate
