#include "analysis/declaration_order.h"

#include <algorithm>

#include "analysis/checks/checks.h"

namespace spirv {
namespace {

void report_cycle(const Module& module, const std::vector<Id>& cycle, Report& report) {
  const auto pointer = std::ranges::find(cycle, Op::TypePointer, [&](Id id) { return module.definition(id).opcode(); });
  const std::string advice = pointer == cycle.end()
                                 ? "Remove one of these uses."
                                 : sentence("Declare {} ahead of them with OpTypeForwardPointer.", {Ref{*pointer}});
  Diagnostic& diagnostic =
      report.error("dependency-cycle", module.index_of(cycle[0]),
                   "No order can define each of these before its use: {}. {}", {Path{cycle}, advice});
  diagnostic.path = cycle;
  diagnostic.ids.assign(cycle.begin(), cycle.end() - 1);
}

/// A decorated declaration needs the ids that its decorations take.
void check_decoration_parameters(const Module& module, Report& report) {
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::DecorateId) continue;
    const Id target = module[index].argument(0);
    module[index].for_each_use([&](Id id) {
      if (module.index_of(id) == none || module.index_of(id) <= module.index_of(target)) return;
      report
          .error("use-before-definition", module.index_of(target),
                 "A decoration of {} needs {}, which comes later. Move that ahead of it.", {Ref{target}, Ref{id}})
          .fix = "order-globals";
    });
  }
}

}  // namespace

void check_declaration_order(const Module& module, Report& report) {
  check_decoration_parameters(module, report);
  const OrderConstraints constraints = find_order_constraints(module);
  const DeclarationOrder order = order_declarations(module, constraints);
  if (order.cycles.empty() && order.order == constraints.instructions) return;

  std::vector<bool> is_in_cycle(module.size());
  for (const std::vector<Id>& cycle : order.cycles) {
    report_cycle(module, cycle, report);
    for (const Id id : cycle) {
      if (module.index_of(id) != none) is_in_cycle[module.index_of(id)] = true;
    }
  }
  std::vector<std::uint32_t> last_reported_for(constraints.instructions.size(), none);
  for (std::uint32_t node = 0; node < constraints.instructions.size(); ++node) {
    const Instruction user = module[constraints.instructions[node]];
    for (const std::uint32_t need : constraints.needs[node]) {
      const Instruction needed = module[constraints.instructions[need]];
      if (need <= node || (is_in_cycle[user.index()] && is_in_cycle[needed.index()])) continue;
      if (std::exchange(last_reported_for[need], node) == node) continue;
      const bool is_forward = needed.opcode() == Op::TypeForwardPointer;
      Diagnostic& diagnostic = report.error(
          "use-before-definition", user.index(), "{} needs {}{}, which comes later. Move that ahead of it.",
          {user.result() != 0 ? Part(Ref{user.result()}) : Part(user.opcode()),
           is_forward ? "the OpTypeForwardPointer of " : "", Ref{is_forward ? needed.argument(0) : needed.result()}});
      if (order.cycles.empty()) diagnostic.fix = "order-globals";
    }
  }
}

}  // namespace spirv
