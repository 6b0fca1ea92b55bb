#include "analysis/declaration_order.h"

#include <algorithm>

#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

void report_cycle(Context& context, const std::vector<Id>& cycle) {
  const Module& module = context.module();
  const auto pointer = std::ranges::find(cycle, Op::TypePointer, [&](Id id) { return module.definition(id).opcode(); });
  const std::string advice = pointer == cycle.end()
                                 ? "Remove one of these uses."
                                 : sentence("Declare {} ahead of them with OpTypeForwardPointer.", {Ref{*pointer}});
  const Finding finding =
      context.error(code::dependency_cycle, module.definition(cycle[0]),
                    "No order can define each of these before its use: {}. {}", {Path{cycle}, advice});
  finding.path(cycle);
  for (const Id id : cycle) {
    if (module.definition(id)) context.set_unsound(module.definition(id));
  }
}

/// A decorated declaration needs the ids that its decorations take.
void check_decoration_parameters(Context& context) {
  const Module& module = context.module();
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::DecorateId) continue;
    const Id target = module[index].argument(0);
    if (module.definition(target).opcode() == Op::DecorationGroup) continue;
    module[index].for_each_use([&](Id id) {
      if (module.index_of(id) == none || module.index_of(id) <= module.index_of(target)) return;
      context
          .error(code::use_before_definition, module.definition(target),
                 "A decoration of {} needs {}, which comes later. Move that ahead of it.", {Ref{target}, Ref{id}})
          .fix("order-globals");
    });
  }
}

}  // namespace

void check_declaration_order(Context& context) {
  const Module& module = context.module();
  check_decoration_parameters(context);
  const OrderConstraints constraints = find_order_constraints(module);
  const DeclarationOrder order = order_declarations(module, constraints);
  if (order.cycles.empty() && order.order == constraints.instructions) return;

  std::vector<bool> is_in_cycle(module.size());
  for (const std::vector<Id>& cycle : order.cycles) {
    report_cycle(context, cycle);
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
      // Code that is outside every function branches forward, and has been reported.
      if (!context.is_sound(user) && !context.is_sound(needed)) continue;
      if (std::exchange(last_reported_for[need], node) == node) continue;
      const bool is_forward = needed.opcode() == Op::TypeForwardPointer;
      const Finding finding = context.error(
          code::use_before_definition, user, "{} needs {}{}, which comes later. Move that ahead of it.",
          {user.result() != 0 ? Term(Ref{user.result()}) : Term(user.opcode()),
           is_forward ? "the OpTypeForwardPointer of " : "", Ref{is_forward ? needed.argument(0) : needed.result()}});
      if (order.cycles.empty()) finding.fix("order-globals");
    }
  }
}

}  // namespace spirv::validate
