#include "analysis/reached_code.h"

namespace spirv {

ReachedCode::ReachedCode(const Facts& facts, std::span<const DeclarationIndex> reached) : facts_(facts) {
  const Module& module = facts.module();
  std::vector<std::uint64_t> by_instruction;
  by_instruction.reserve(reached.size());
  for (const DeclarationIndex node : reached) {
    by_instruction.push_back(std::uint64_t{facts.declarations().nodes[node].instruction} << 32 | by_instruction.size());
  }
  std::ranges::sort(by_instruction);
  for (const std::uint64_t key : by_instruction) {
    const auto begin = static_cast<InstructionIndex>(key >> 32);
    const FunctionIndex function = module.function_of(begin);
    extents_.push_back(
        {begin, function == none ? begin + 1 : module.functions()[function].end, static_cast<std::uint32_t>(key)});
  }
}

}  // namespace spirv
