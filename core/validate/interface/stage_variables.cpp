#include <algorithm>

#include "validate/interface/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {
namespace {

/// The storage classes of which an entry point may list one variable.
struct Single {
  StorageClass storage;
  const char* vuid_subject;
  /// 0 for a rule of SPIR-V itself.
  std::uint16_t vuid;
};

constexpr Single singles[] = {
    {StorageClass::TaskPayloadWorkgroupEXT, "", 0},
    {StorageClass::PushConstant, "OpVariable", 6673},
    {StorageClass::IncomingRayPayloadKHR, "IncomingRayPayloadKHR", 4700},
    {StorageClass::HitAttributeKHR, "HitAttributeKHR", 4702},
    {StorageClass::IncomingCallableDataKHR, "IncomingCallableDataKHR", 4706},
};

Finding report_second(Context& context, const Listed& first, const Listed& second, const char* what) {
  return context
      .error(code::repeated_interface, context.module()[first.entry.instruction],
             "The entry point {} lists {} and {}, and may have only one {} {}.",
             {Quoted{first.entry.name}, first.variable, second.variable, first.storage, what})
      .mark(second.id());
}

/// Reports the second variable in `storage`, or the second block of built-ins there.
Finding check_single(Context& context, std::span<const Listed> listed, StorageClass storage, bool is_block) {
  const Listed* first = nullptr;
  for (const Listed& one : listed) {
    if (one.storage != storage || (is_block && (one.built_ins.empty() || !one.type.is_struct()))) continue;
    if (first) return report_second(context, *first, one, is_block ? "block of built-ins" : "variable");
    first = &one;
  }
  return {};
}

void check_built_ins_differ(Context& context, std::span<const Listed> listed, StorageClass storage) {
  std::vector<const Decorated*> seen;
  for (const Listed& one : listed) {
    if (one.storage != storage) continue;
    for (const Decorated& built_in : one.built_ins) {
      const auto first = std::ranges::find(seen, built_in.value, &Decorated::value);
      if (first == seen.end()) {
        seen.push_back(&built_in);
        continue;
      }
      const Target other = (*first)->target;
      // spirv-val does not look into arrays of blocks, except for this one.
      const bool is_checked =
          BuiltIn{built_in.value} == BuiltIn::CullPrimitiveEXT || !built_in.target.is_member() || one.type.is_struct();
      context
          .error(code::repeated_interface, built_in.at, "The entry point {} has the {} {} twice: as {}{} and as {}{}.",
                 {Quoted{one.entry.name}, storage, BuiltIn{built_in.value}, member_of(context, other), Ref{other.id},
                  member_of(context, built_in.target), Ref{built_in.target.id}})
          .related((*first)->at)
          .standalone("OpEntryPoint", one.is_input() ? 9658 : 9659)
          .as_warning(!is_checked);
    }
  }
}

/// Blocks in workgroup memory are all views of the same bytes.
void check_workgroup_blocks(Context& context, std::span<const Listed> listed) {
  const Listed* block = nullptr;
  const Listed* plain = nullptr;
  const Listed* unaliased = nullptr;
  std::size_t blocks = 0;
  for (const Listed& one : listed) {
    if (one.storage != StorageClass::Workgroup) continue;
    if (context.has_block(one.type)) {
      block = &one;
      ++blocks;
      if (!context.annotations().has(one.id(), Decoration::Aliased)) unaliased = &one;
      continue;
    }
    plain = &one;
    if (one.variable.opcode() != Op::UntypedVariableKHR || !context.has(Capability::Shader)) continue;
    context.error(code::missing_decoration, one.variable,
                  "{} is an untyped Workgroup variable, so it has to hold a struct with the decoration Block.",
                  {one.variable});
  }
  if (!block ||
      !context.require(Capability::WorkgroupMemoryExplicitLayoutKHR, block->variable, "A Block in Workgroup storage")) {
    return;
  }
  if (context.has(Capability::UntypedPointersKHR)) return;
  if (plain) {
    context.error(code::missing_decoration, plain->variable,
                  "The entry point {} has the Workgroup block {}, so {} has to hold a Block too.",
                  {Quoted{block->entry.name}, block->variable, plain->variable});
  } else if (blocks > 1 && unaliased) {
    context.error(code::missing_decoration, unaliased->variable,
                  "The entry point {} has {} Workgroup blocks, which share their memory, so {} needs Aliased.",
                  {Quoted{block->entry.name}, blocks, unaliased->variable});
  }
}

/// Reports a decoration that the variable has, unless it `is_allowed`.
Finding limit_decoration(Context& context, const Listed& one, Decoration kind, bool is_allowed) {
  const Instruction at = is_allowed ? Instruction() : annotation(context, {one.id()}, kind);
  if (!context.is_sound(at)) return {};
  return context
      .error(code::decoration_target, at, "{} cannot be on {}, which is in {} storage for the {} entry point {}.",
             {kind, one.variable, one.storage, one.entry.model, Quoted{one.entry.name}})
      .related(context.module()[one.entry.instruction]);
}

void check_struct(Context& context, const Listed& one) {
  if (!one.built_ins.empty() && !context.annotations().has(one.type.id(), Decoration::Block)) {
    context.error(code::built_in_block, one.variable,
                  "{} holds built-ins, so its struct {} needs the decoration Block.",
                  {one.variable, Ref{one.type.id()}});
  }
  if (one.is_output() && context.has(Capability::TransformFeedback)) return;
  // NVIDIA's task shaders pass their payload as an output that has a layout.
  if (context.has(Capability::MeshShadingNV) || !context.has_on_member(one.type, Decoration::Offset)) return;
  context
      .error(code::decoration_target, one.variable,
             "{} is an {}, and its struct {} has members with an Offset. Between stages, that is only for an output "
             "with the capability TransformFeedback.",
             {one.variable, one.storage, Ref{one.type.id()}})
      .standalone("Offset", one.is_input() ? 12509 : 4716);
}

void check_mesh_variable(Context& context, const Listed& one) {
  limit_decoration(context, one, Decoration::PerPrimitiveEXT,
                   !one.is_in(one.is_input() ? stage::mesh_ext : stage::fragment));
  if (!one.is_in(stage::mesh_ext) || !one.is_output() || !one.type || one.type.is(TypeKind::Array)) return;
  if (context.annotations().has(one.id(), Decoration::BuiltIn)) return;
  context.error(code::interface_type, one.variable,
                "{} holds {}, where a mesh shader's output is an array, with an element for each vertex or primitive.",
                {one.variable, Described{one.type.id()}});
}

void check_vulkan_variable(Context& context, const Listed& one) {
  using enum Decoration;
  const Annotations& annotations = context.annotations();
  const bool is_fragment_input = one.is_input() && one.is_in(stage::fragment);
  const bool is_interpolated = !one.is_in(one.is_input() ? stage::vertex : stage::fragment);
  for (const Decoration kind : {Flat, NoPerspective, Sample, Centroid}) {
    limit_decoration(context, one, kind, is_interpolated).standalone("Flat", one.is_input() ? 6202 : 6201);
  }
  const bool is_built_in = annotations.has(one.id(), BuiltIn) || (one.type.is_struct() && !one.built_ins.empty());
  for (const Decoration kind : {Location, Component}) {
    const Instruction at = is_built_in ? annotation(context, {one.id()}, kind) : Instruction();
    if (!at) continue;
    context.error(code::conflicting_decoration, at, "{} is built in, so it cannot have a {}.", {one.variable, kind})
        .standalone("Location", 4915);
  }
  const bool is_exact = one.type.component().is_int() || (one.type.is_float() && one.type.width() == 64);
  if (is_fragment_input && is_exact && !annotations.has(one.id(), Flat)) {
    context
        .error(code::missing_decoration, one.variable,
               "The fragment input {} holds {}, which cannot be interpolated, so it needs the decoration Flat.",
               {one.variable, Described{one.type.id()}})
        .standalone("Flat", 4744);
  }
  if (is_built_in || !one.is_in(stage::vertex | stage::tessellation | stage::geometry | stage::fragment)) return;
  // On the other storage class, each of these two is reported whatever the stage.
  limit_decoration(context, one, Index, one.is_input() || one.is_in(stage::fragment));
  limit_decoration(context, one, PerVertexKHR, one.is_output() || is_fragment_input).standalone("PerVertexKHR", 6777);
  if (is_fragment_input && one.type && !one.type.is_array() && annotations.has(one.id(), PerVertexKHR)) {
    context
        .error(code::interface_type, one.variable, "{} is PerVertexKHR, so it has to hold an array, and holds {}.",
               {one.variable, Described{one.type.id()}})
        .standalone("Input", 6778);
  }
}

}  // namespace

void check_stage_variables(Context& context, std::span<const Listed> listed) {
  for (const Single& single : singles) {
    if (single.vuid != 0 && !context.is_vulkan()) continue;
    if (single.storage == StorageClass::PushConstant && context.has(Capability::PushConstantBanksNV)) continue;
    check_single(context, listed, single.storage, false).standalone(single.vuid_subject, single.vuid);
  }
  for (const StorageClass storage : {StorageClass::Input, StorageClass::Output}) {
    if (!check_single(context, listed, storage, true) && context.is_vulkan()) {
      check_built_ins_differ(context, listed, storage);
    }
  }
  check_workgroup_blocks(context, listed);
  for (const Listed& one : listed) {
    if (!one.is_input() && !one.is_output()) {
      if (context.has(Capability::MeshShadingEXT))
        limit_decoration(context, one, Decoration::PerPrimitiveEXT, !one.is_in(stage::mesh_ext | stage::fragment));
      continue;
    }
    if (one.type.is_struct()) check_struct(context, one);
    if (context.has(Capability::MeshShadingEXT)) check_mesh_variable(context, one);
    if (context.is_vulkan()) check_vulkan_variable(context, one);
  }
}

}  // namespace spirv::validate
