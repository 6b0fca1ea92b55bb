#include "module/sections.h"

#include <algorithm>

#include "grammar/opcodes.h"

namespace spirv {

std::string_view section_name(Section section) {
  static constexpr std::string_view names[] = {"capabilities", "extensions",      "imports",      "memory model",
                                               "entry points", "execution modes", "sources",      "names",
                                               "processes",    "annotations",     "declarations", "functions"};
  return names[std::to_underlying(section)];
}

Section section_of(const Module& module, InstructionIndex index) {
  const Op opcode = module.opcode(index);
  switch (opcode) {
    case Op::Capability:
    case Op::ConditionalCapabilityINTEL: return Section::Capabilities;
    case Op::Extension:
    case Op::ConditionalExtensionINTEL: return Section::Extensions;
    case Op::ExtInstImport: return Section::Imports;
    case Op::MemoryModel:
    case Op::SamplerImageAddressingModeNV: return Section::MemoryModel;
    case Op::EntryPoint:
    case Op::ConditionalEntryPointINTEL: return Section::EntryPoints;
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return Section::ExecutionModes;
    case Op::String:
    case Op::Source:
    case Op::SourceContinued:
    case Op::SourceExtension: return Section::Sources;
    case Op::Name:
    case Op::MemberName: return Section::Names;
    case Op::ModuleProcessed: return Section::Processes;
    default: break;
  }
  const InstructionSpec* spec = find_instruction(opcode);
  const OpClass op_class = spec ? spec->op_class : OpClass::Reserved;
  if (op_class == OpClass::Annotation) return Section::Annotations;
  const bool is_global = op_class == OpClass::TypeDeclaration || op_class == OpClass::ConstantCreation;
  return is_global || module.function_of(index) == none ? Section::Declarations : Section::Functions;
}

InstructionIndex end_of_declarations(const Module& module) {
  return module.functions().empty() ? module.size() : module.functions().front().begin;
}

bool declares_capability(const Module& module, Capability capability) {
  return std::ranges::any_of(module.globals(), [&](InstructionIndex index) {
    return module.opcode(index) == Op::Capability && Capability{module[index].argument(0)} == capability;
  });
}

ExtSet extended_set_of(const Module& module, Instruction instruction) {
  return is_extended(instruction.opcode()) ? module.extended_set(instruction.argument(0)) : ExtSet::Unknown;
}

bool is_debug_marker(const Module& module, Instruction instruction) {
  if (!is_debug_info(extended_set_of(module, instruction))) return false;
  // The three debug sets number their common instructions alike.
  using enum ShaderDebugOp;
  const ShaderDebugOp number{instruction.argument(1)};
  return number == DebugLine || number == DebugNoLine || number == DebugScope || number == DebugNoScope;
}

}  // namespace spirv
