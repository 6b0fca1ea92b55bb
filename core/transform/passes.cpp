#include "transform/passes.h"

#include <algorithm>
#include <bit>

#include "module/adjacency.h"

namespace spirv {
namespace {

constexpr Pass passes[] = {
    {"order-globals", "Put types, constants and variables after what they need.", order_globals},
    {"order-blocks", "Write each function's blocks in structured order.", order_blocks},
    {"merge-types", "Keep one of each type that may be declared only once.", merge_types},
    {"fix-access-chains", "Give each access chain the pointer type that its indexes lead to.", fix_access_chains},
    {"declare-requirements", "Declare the capabilities and extensions that the module lacks.", declare_requirements},
    {"declare-for-vulkan", "Declare those, and the capabilities that only Vulkan asks for.", declare_for_vulkan},
    {"fix-interfaces", "Give each entry point the interface list that its version requires.", fix_interfaces},
    {"strip-debug", "Drop names, source text, lines and debug information.", strip_debug},
    {"inline", "Replace each call with the body of its function.", inline_calls},
    {"to-ssa", "Turn local variables into values, with phis where paths meet.", to_ssa},
    {"fold-constants", "Work out what is known before the shader runs, branches too.", fold_constants},
    {"share-values", "Compute each common subexpression once.", share_values},
    {"remove-dead-code", "Drop instructions and blocks that have no effect.", remove_dead_code},
    {"merge-blocks", "Join each block to the only one that leads to it.", merge_blocks},
    {"remove-unused", "Drop declarations that no entry point or export reaches.", remove_unused},
    {"private-to-local", "Move a Private variable that one function uses into that function.", private_to_local},
    {"tidy", "Drop instructions that do nothing, and recompute the id bound.", tidy},
    {"compact-ids", "Renumber the ids from 1, leaving no gaps.", compact_ids},
};

constexpr std::string_view optimize_sequence[] = {"inline",       "private-to-local", "to-ssa",       "fold-constants",
                                                  "share-values", "remove-dead-code", "merge-blocks", "remove-unused"};

/// Those that are about no instruction come last.
std::vector<Decision> in_module_order(const Module& module, std::vector<Decision> decisions) {
  if (decisions.size() < 2) return decisions;
  std::vector<Adjacency::Pair> pairs;
  pairs.reserve(decisions.size());
  for (std::uint32_t at = 0; at < decisions.size(); ++at) {
    pairs.push_back({std::min(decisions[at].instruction, module.size()), at});
  }
  const Adjacency by_instruction(module.size() + 1, pairs);
  std::vector<Decision> ordered;
  ordered.reserve(decisions.size());
  for (InstructionIndex index = 0; index <= module.size(); ++index) {
    for (const std::uint32_t at : by_instruction[index]) ordered.push_back(decisions[at]);
  }
  return ordered;
}

}  // namespace

std::span<const Pass> all_passes() { return passes; }

std::span<const std::string_view> optimizing_passes() { return optimize_sequence; }

Result<Step> run_pass(const Pass& pass, const Facts& facts) {
  const Module& input = facts.module();
  Result<Outcome> outcome = pass.run(facts);
  if (!outcome) {
    outcome.error().message = sentence("{} cannot run: {}.", {pass.name, outcome.error().message});
    return std::unexpected(std::move(outcome.error()));
  }
  Step step{.decisions = in_module_order(input, std::move(outcome->decisions))};
  if (!outcome->rewrite) {
    if (input.size() > 0) step.changes.push_back({ChangeKind::Same, 0, 0, input.size()});
    return step;
  }
  std::vector<Word>& words = outcome->rewrite->words;
  step.origins = std::move(outcome->rewrite->origins);
  if (input.byte_order() == ByteOrder::Big) {
    for (Word& word : words) word = std::byteswap(word);
  }
  step.module = *Module::read(std::move(words));
  step.changes = find_changes(input, *step.module, step.origins);
  return step;
}

}  // namespace spirv
