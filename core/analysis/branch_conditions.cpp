#include "analysis/branch_conditions.h"

#include <algorithm>

#include "module/number_format.h"
#include "module/sentence.h"

namespace spirv {
namespace {

std::string condition_text(const Module& module, Instruction terminator, std::size_t operand) {
  if (terminator.opcode() == Op::Branch) return "";
  if (terminator.opcode() == Op::BranchConditional) return operand == 1 ? "true" : "false";
  if (operand == 1) return "default";
  const std::span<const Word> literal = terminator.words(terminator.operands()[operand - 1]);
  const bool is_negative =
      literal_format(module, terminator).kind == NumberFormat::Kind::Signed && literal.back() >> 31 != 0;
  const Word high = literal.size() > 1 ? literal[1] : is_negative ? UINT32_MAX : 0;
  const std::uint64_t bits = std::uint64_t{high} << 32 | literal[0];
  return is_negative ? sentence("-{}", {0 - bits}) : sentence("{}", {bits});
}

}  // namespace

std::vector<BranchCondition> branch_conditions(const Module& module, const FlowGraph& graph, BlockIndex source) {
  std::vector<BranchCondition> conditions;
  std::vector<std::uint64_t> place_by_block;
  for (const BlockIndex target : graph.successors[source]) {
    place_by_block.push_back(std::uint64_t{target} << 32 | conditions.size());
    conditions.push_back({target});
  }
  if (conditions.empty()) return conditions;
  std::ranges::sort(place_by_block);
  const Instruction terminator = module[graph.blocks[source].terminator];
  for_each_target(terminator, [&](Id label, std::size_t operand) {
    const BlockIndex target = block_labelled(module, graph.function, label);
    if (target == none) return;
    const auto place =
        static_cast<std::uint32_t>(*std::ranges::lower_bound(place_by_block, std::uint64_t{target} << 32));
    std::string& when = conditions[place].when;
    when += when.empty() ? "" : ", ";
    when += condition_text(module, terminator, operand);
  });
  return conditions;
}

}  // namespace spirv
