#include "reflect/entry_code.h"

#include "module/named_operands.h"
#include "semantics/operation.h"

namespace spirv::reflect {

std::vector<Instruction> EntryCode::users(Id id) const {
  std::vector<Instruction> found;
  reached.for_each_user(id, [&](Instruction user) {
    const ExtSet set = AppliedOperation(facts.module(), user).set().value_or(ExtSet::Unknown);
    if (!is_non_semantic(set) && !is_debug_info(set)) found.push_back(user);
  });
  steps.spend(found.size());
  return found;
}

std::vector<Id> EntryCode::forwarded_by(Instruction instruction) const {
  std::vector<Id> found;
  if (!instruction) return found;
  const AppliedOperation operation(facts.module(), instruction);
  for (std::size_t position = 0; position < operation.operands().size(); ++position) {
    const OperandRule* rule = operation.rule(position);
    const Id operand = instruction.word(operation.operands()[position]);
    // The blocks of a phi have no type.
    if (rule && rule->use == Use::Forwarded && facts.types().of_value(operand)) found.push_back(operand);
  }
  steps.spend(operation.operands().size());
  return found;
}

std::vector<Instruction> EntryCode::calls_that_give(Instruction parameter) const {
  const FunctionIndex function = facts.module().function_of(parameter.index());
  if (function == none) return {};
  std::vector<Instruction> calls = users(facts.module().functions()[function].id);
  std::erase_if(calls, [](Instruction user) { return user.opcode() != Op::FunctionCall; });
  return calls;
}

Id EntryCode::argument_for(Instruction call, Id value) const {
  const FunctionIndex callee = facts.module().find_function(as<ops::FunctionCall>(call).function());
  if (callee == none) return value;
  const std::span<const InstructionIndex> listed = parameters[callee];
  const auto found = std::ranges::lower_bound(listed, facts.module().index_of(value));
  const bool is_parameter = found != listed.end() && *found == facts.module().index_of(value);
  return is_parameter ? call.argument(1 + (found - listed.begin())) : value;
}

}  // namespace spirv::reflect
