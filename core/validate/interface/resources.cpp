#include "validate/interface/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {
namespace {

void check_binding(Context& context, Instruction variable) {
  const Id id = variable.result();
  const bool has_set = context.annotations().has(id, Decoration::DescriptorSet);
  const bool has_binding = context.annotations().has(id, Decoration::Binding);
  if ((has_set && has_binding) || (variable.opcode() == Op::UntypedVariableKHR && is_descriptor_heap(context, id)))
    return;
  if (context.options().before_hlsl_legalization && context.stages_reaching(variable) == 0) return;
  const bool is_attachment = storage_class(variable) == StorageClass::TileAttachmentQCOM;
  context
      .error(code::missing_decoration, variable,
             "{} is in {} storage, so it needs a DescriptorSet and a Binding, and has {}.",
             {variable, storage_class(variable),
              has_set       ? "no Binding"
              : has_binding ? "no DescriptorSet"
                            : "neither"})
      .standalone(is_attachment ? "TileAttachmentQCOM" : "UniformConstant", is_attachment ? 10695 : 6677);
}

void check_block(Context& context, Instruction variable) {
  const Type type = without_outer_array(held_type(context, variable));
  // Any other type is refused where the variable is declared.
  if (!type.is_struct()) return;
  const StorageClass storage = storage_class(variable);
  const bool is_uniform = storage == StorageClass::Uniform;
  const Instruction buffer_block = annotation(context, {type.id()}, Decoration::BufferBlock);
  if (context.annotations().has(type.id(), Decoration::Block) || (is_uniform && buffer_block)) return;
  context
      .error(code::missing_decoration, variable,
             "{} is in {} storage, so its struct {} needs the decoration {}, and has {}.",
             {variable, storage, Ref{type.id()}, is_uniform ? "Block or BufferBlock" : "Block",
              buffer_block ? "BufferBlock" : "none"})
      .related(buffer_block)
      .standalone(is_uniform ? "Uniform" : "PushConstant", is_uniform ? 6676 : 6675);
}

/// What cannot pass from one stage to another.
void check_stage_type(Context& context, Instruction variable) {
  const Type type = held_type(context, variable);
  const auto refuse = [&](Type part, const char* subject, std::uint32_t vuid) {
    context
        .error(code::interface_type, variable, "{} holds {}, which Vulkan does not allow in {} storage.",
               {variable, Described{part.id()}, storage_class(variable)})
        .standalone(subject, vuid);
  };
  if (type.contains(Trait::BFloat16)) {
    refuse(Types::find_within(type, Trait::BFloat16), "OpTypeFloat", 10370);
  } else if (type.contains(Trait::Float8)) {
    refuse(Types::find_within(type, Trait::Float8), "OpTypeFloat", 10823);
  } else if (type.contains(TypeKind::Pointer) && !type.contains(Trait::LogicalPointer)) {
    refuse(Types::find_within(type, TypeKind::Pointer), "Input", 9557);
  }
}

bool is_push_constant(Instruction at) {
  return is_variable(at.opcode()) && storage_class(at) == StorageClass::PushConstant;
}

}  // namespace

void check_resource(Context& context, Instruction variable) {
  switch (storage_class(variable)) {
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer: check_block(context, variable); [[fallthrough]];
    case StorageClass::UniformConstant:
    case StorageClass::TileAttachmentQCOM: check_binding(context, variable); break;
    case StorageClass::PushConstant: check_block(context, variable); break;
    case StorageClass::Input:
    case StorageClass::Output: check_stage_type(context, variable); break;
    case StorageClass::TileImageEXT:
      if (context.annotations().has(variable.result(), Decoration::Location)) break;
      context.error(code::missing_decoration, variable, "The tile image {} needs a Location.", {variable})
          .standalone("TileImageEXT", 8723);
      break;
    default: break;
  }
}

// From SPIR-V 1.4 an entry point lists all that it uses, and its list is checked instead.
void check_push_constants(Context& context) {
  const Module& module = context.module();
  std::size_t declared = 0;
  for (const InstructionIndex index : module.globals()) declared += is_push_constant(module[index]);
  if (declared < 2 || context.is_at_least(4) || context.has(Capability::PushConstantBanksNV)) return;
  const DeclarationGraph& graph = context.facts().declarations();
  ReachWalker walker(module, graph);
  for (const EntryPoint& entry : context.entry_points()) {
    Instruction first;
    for (const DeclarationIndex node : walker.walk(entry.function)) {
      const Instruction variable = module[graph.nodes[node].instruction];
      if (!is_push_constant(variable)) continue;
      if (!first) {
        first = variable;
        continue;
      }
      context
          .error(code::repeated_interface, module[entry.instruction],
                 "The entry point {} uses {} and {}, and may use only one PushConstant variable.",
                 {Quoted{entry.name}, first, variable})
          .standalone("OpEntryPoint", 6674);
      break;
    }
  }
}

}  // namespace spirv::validate
