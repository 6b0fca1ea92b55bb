#include "inspect/overview.h"

#include "module/sentence.h"

namespace spirv {
namespace {

std::string enumerant_text(OperandKind kind, Word value) {
  const std::string_view name = enumerant_name(kind, value);
  return name.empty() ? sentence("{}", {value}) : std::string(name);
}

std::vector<SectionSize> section_sizes(const Module& module) {
  std::vector<SectionSize> sizes(std::to_underlying(Section::Functions) + 1);
  for (const Instruction instruction : module) {
    const Section section = section_of(module, instruction.index());
    SectionSize& size = sizes[std::to_underlying(section)];
    if (size.instructions == 0) size = {section, instruction.index()};
    ++size.instructions;
    size.words += instruction.words().size();
  }
  std::erase_if(sizes, [](const SectionSize& size) { return size.instructions == 0; });
  return sizes;
}

}  // namespace

Overview find_overview(const Module& module) {
  Overview overview{.sections = section_sizes(module)};
  for (const InstructionIndex index : module.globals()) {
    const Instruction instruction = module[index];
    switch (instruction.opcode()) {
      case Op::Capability:
        overview.capabilities.push_back(enumerant_text(OperandKind::Capability, instruction.argument(0)));
        break;
      case Op::Extension: overview.extensions.push_back(instruction.string_at(1)); break;
      case Op::ExtInstImport: overview.imports.push_back(index); break;
      case Op::MemoryModel:
        overview.addressing_model = enumerant_text(OperandKind::AddressingModel, instruction.argument(0));
        overview.memory_model = enumerant_text(OperandKind::MemoryModel, instruction.argument(1));
        break;
      default: break;
    }
  }
  return overview;
}

}  // namespace spirv
