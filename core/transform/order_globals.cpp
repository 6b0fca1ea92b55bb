#include "analysis/declaration_order.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "transform/continuations.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode other_section{"moved up: an {} belongs with the {}"};
constexpr ReasonCode after_functions{"moved up: declarations come before the functions"};
constexpr ReasonCode needed{"put ahead of {}, which needs it"};
constexpr ReasonCode needed_forward{"put its forward declaration ahead of {}, which needs it"};
}  // namespace why

/// The instructions of the sections that precede the declarations, section by section.
std::vector<InstructionIndex> preamble_in_order(const Module& module) {
  std::vector<Adjacency::Pair> pairs;
  for (InstructionIndex index = 0; index < module.size(); ++index) {
    const Section section = section_of(module, index);
    if (section < Section::Declarations) pairs.push_back({std::to_underlying(section), index});
  }
  const Adjacency by_section(std::to_underlying(Section::Declarations), pairs);
  std::vector<InstructionIndex> order;
  for (std::size_t section = 0; section < by_section.size(); ++section) order.append_range(by_section[section]);
  return order;
}

/// Adds two rules to those of definition before use. A continuation stays right behind its declaration, which takes
/// over its needs. And the ids in a decoration come before what it decorates.
void add_layout_rules(const Module& module, OrderConstraints& constraints) {
  const std::size_t count = constraints.instructions.size();
  std::vector<Adjacency::Pair> pairs;
  std::vector<std::uint32_t> node_at(module.size(), none);
  for (std::uint32_t node = 0, head = 0; node < count; ++node) {
    node_at[constraints.instructions[node]] = node;
    if (!is_continuation(module, constraints.instructions[node])) head = node;
    for (const std::uint32_t need : constraints.needs[node]) pairs.push_back({head, need});
  }
  const auto node_of = [&](Id id) { return module.index_of(id) == none ? none : node_at[module.index_of(id)]; };
  for (const Instruction decoration : module) {
    if (decoration.opcode() != Op::DecorateId && decoration.opcode() != Op::MemberDecorateIdEXT) continue;
    const std::uint32_t target = node_of(as<ops::DecorateId>(decoration).target());
    decoration.for_each_use([&](Id id) {
      if (target != none && node_of(id) != none && node_of(id) != target) pairs.push_back({target, node_of(id)});
    });
  }
  constraints.needs = Adjacency(count, pairs);
}

Error cycle_error(std::span<const std::vector<Id>> cycles) {
  constexpr std::size_t most_shown = 3;
  Error error{.code = "dependency-cycle", .message = "no order can put each of these after the next, which it needs"};
  for (std::size_t at = 0; at < cycles.size(); ++at) {
    if (at < most_shown) error.message += sentence("{} {}", {at == 0 ? ":" : ", and", Path{cycles[at]}});
    error.ids.append_range(std::span(cycles[at]).subspan(1));
  }
  if (cycles.size() > most_shown) error.message += sentence(", and {} more", {cycles.size() - most_shown});
  return error;
}

/// By instruction: the first declaration in the input that needs it, or `none`.
std::vector<InstructionIndex> first_dependants(const Module& module, const OrderConstraints& constraints) {
  std::vector<InstructionIndex> dependants(module.size(), none);
  for (std::size_t node = constraints.instructions.size(); node-- > 0;) {
    for (const std::uint32_t need : constraints.needs[node]) {
      dependants[constraints.instructions[need]] = constraints.instructions[node];
    }
  }
  return dependants;
}

Decision explain_move(const Module& module, InstructionIndex index, InstructionIndex dependant) {
  const Instruction moved = module[index];
  const Section section = section_of(module, index);
  if (section < Section::Declarations) {
    return changed(moved, Reason(why::other_section, {moved.opcode(), section_name(section)}));
  }
  if (dependant == none) return changed(moved, why::after_functions);
  const Ref user{module[dependant].result()};
  if (moved.opcode() != Op::TypeForwardPointer) return changed(moved, Reason(why::needed, {user}));
  return {as<ops::TypeForwardPointer>(moved).pointer_type(), index, true, Reason(why::needed_forward, {user})};
}

}  // namespace

Result<Outcome> order_globals(const Facts& facts) {
  const Module& module = facts.module();
  const Unexplained unexplained(module);
  if (auto refusal = unexplained.refuse_if_cut_short()) return std::unexpected(std::move(*refusal));
  OrderConstraints constraints = find_order_constraints(module);
  for (const InstructionIndex index : constraints.instructions) {
    // Even without operands, an unknown opcode may belong in any section.
    if (module[index].flaw() == Flaw::UnknownOpcode || !unexplained.words_of(index).empty()) {
      return std::unexpected(unexplained.refusal(index));
    }
  }
  add_layout_rules(module, constraints);
  const DeclarationOrder declarations = order_declarations(module, constraints);
  if (!declarations.cycles.empty()) return std::unexpected(cycle_error(declarations.cycles));

  std::vector<InstructionIndex> order = preamble_in_order(module);
  for (const InstructionIndex index : declarations.order) {
    if (is_continuation(module, index)) continue;
    for (const Instruction part : module.instructions(index, declaration_end(module, index)))
      order.push_back(part.index());
  }

  Edits edits(module);
  std::vector<Decision> decisions;
  const std::vector<InstructionIndex> dependants = first_dependants(module, constraints);
  for (const InstructionIndex index : edits.reorder(order, end_of_declarations(module))) {
    if (!is_continuation(module, index)) decisions.push_back(explain_move(module, index, dependants[index]));
  }
  return Outcome{std::move(decisions), edits.commit()};
}

}  // namespace spirv
