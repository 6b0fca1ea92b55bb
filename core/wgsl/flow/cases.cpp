#include "wgsl/flow/cases.h"

#include "module/named_operands.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

/// Chromium's limit.
constexpr std::size_t most_selectors = 16383;

/// A long run is halved, so that it nests no deeper than its logarithm.
Expression compare_with_each(Syntax& syntax, Expression selector, Expressions values, bool is_among) {
  if (values.empty()) return syntax.literal(is_among ? "false" : "true");
  if (values.size() == 1) return syntax.binary(selector, is_among ? "==" : "!=", values[0], TotalOrder);
  const std::size_t split = values.size() > 8 ? values.size() / 2 : values.size() - 1;
  return syntax.binary(compare_with_each(syntax, selector, values.first(split), is_among), is_among ? "||" : "&&",
                       compare_with_each(syntax, selector, values.subspan(split), is_among));
}

}  // namespace

std::vector<SwitchTarget> switch_targets(Body& body, const Structure& structure, Instruction choice) {
  const Scalar scalar = body.types.of_value(as<ops::Switch>(choice).selector()).scalar;
  // The target's position in the high half and its operand in the low half.
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> values;
  for_each_target(choice, [&](Id label, std::size_t operand) {
    const BlockIndex block = block_labelled(body.program.module, structure.graph.function, label);
    keys.push_back(std::uint64_t{block == none ? none : structure.position[block]} << 32 | operand);
  });
  std::ranges::sort(keys);
  std::vector<SwitchTarget> targets;
  for (const std::uint64_t key : keys) {
    const auto operand = static_cast<std::uint32_t>(key);
    const BlockIndex block = key >> 32 == none ? none : structure.order[key >> 32];
    if (targets.empty() || targets.back().block != block) targets.push_back({block});
    targets.back().is_default |= operand == 1;
    if (operand == 1) continue;
    values.push_back(choice.word(choice.operands()[operand - 1]));
    targets.back().selectors.push_back(
        scalar_literal(body.program, scalar == Scalar::Signed ? scalar : Scalar::Unsigned, values.back()));
  }
  std::ranges::sort(values);
  if (std::ranges::adjacent_find(values) != values.end()) body.refuse(why::repeated_case);
  if (values.size() >= most_selectors) body.refuse(why::many_cases);
  return targets;
}

std::string_view case_label(Syntax& syntax, std::span<const SwitchTarget> targets) {
  std::string label;
  for (const SwitchTarget& target : targets) {
    for (const Expression selector : target.selectors)
      label.append(label.empty() ? "case " : ", ").append(selector->text);
  }
  if (std::ranges::any_of(targets, &SwitchTarget::is_default)) label += label.empty() ? "default" : ", default";
  return syntax.keep(label);
}

std::vector<std::vector<SwitchTarget>> chain_cases(const Branches& branches, std::vector<SwitchTarget> targets) {
  std::vector<std::vector<SwitchTarget>> chains;
  // A case comes before the one that it falls into. By that one's first block: the chain that waits for it.
  std::unordered_map<BlockIndex, std::size_t> waiting;
  for (SwitchTarget& target : targets) {
    const auto found = waiting.find(target.block);
    const std::size_t chain = found == waiting.end() ? chains.size() : found->second;
    if (chain == chains.size()) chains.emplace_back();
    if (const BlockIndex next = branches.falls_into(target.block); next != none) waiting[next] = chain;
    chains[chain].push_back(std::move(target));
  }
  return chains;
}

Expression selects_first(Syntax& syntax, Expression selector, std::span<const SwitchTarget> targets) {
  if (!targets[0].is_default) return compare_with_each(syntax, selector, targets[0].selectors, true);
  std::vector<Expression> later;
  for (const SwitchTarget& target : targets.subspan(1))
    later.insert(later.end(), target.selectors.begin(), target.selectors.end());
  return compare_with_each(syntax, selector, later, false);
}

}  // namespace spirv::wgsl
