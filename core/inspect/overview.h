#pragma once

#include "module/sections.h"

namespace spirv {

struct SectionSize {
  Section section;
  /// Its first instruction.
  InstructionIndex instruction;
  std::uint32_t instructions;
  std::uint32_t words;
};

/// What a module asks of its consumer, and where its size goes.
struct Overview {
  /// Empty if the module has no `OpMemoryModel`. An enumerant that is not known is given as its number.
  std::string addressing_model;
  std::string memory_model;
  std::vector<std::string> capabilities;
  std::vector<std::string_view> extensions;
  std::vector<InstructionIndex> imports;
  /// Those that have instructions, in logical order.
  std::vector<SectionSize> sections;
};

Overview find_overview(const Module& module);

}  // namespace spirv
