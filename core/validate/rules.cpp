#include "validate/rules.h"

#include <algorithm>

namespace spirv::validate {
namespace {

bool uses_distrusted_id(const Context& context, Instruction instruction) {
  return std::ranges::any_of(instruction.operands(), [&](const Operand& operand) {
    return operand.is_use() && !context.is_trusted(instruction.word(operand));
  });
}

}  // namespace

void Rules::on(Op opcode, InstructionRule rule) {
  registered_.push_back({std::to_underlying(opcode), static_cast<std::uint32_t>(rules_.size())});
  rules_.push_back(rule);
}

void Rules::on(std::initializer_list<Op> opcodes, InstructionRule rule) {
  for (const Op opcode : opcodes) on(opcode, rule);
}

void Rules::on(OpClass op_class, InstructionRule rule) {
  for (const InstructionSpec& spec : core_instructions().instructions) {
    if (spec.op_class == op_class) on(Op{spec.opcode}, rule);
  }
}

void Rules::finish() {
  by_opcode_ = Adjacency(core_instructions().instructions.back().opcode + 1, registered_);
  registered_ = {};
}

void Rules::judge(Context& context, Instruction instruction) const {
  const std::size_t first = context.diagnostics().size();
  for (const std::uint32_t rule : by_opcode_[std::to_underlying(instruction.opcode())]) {
    rules_[rule](context, instruction);
  }
  if (context.diagnostics().size() == first) return;
  context.drop_repeats_from(first);
  for (const Diagnostic& diagnostic : context.diagnostics().subspan(first)) {
    if (diagnostic.instruction != instruction.index() || diagnostic.severity != Severity::Error) continue;
    context.set_faulted(instruction);
    if (diagnostic.operand == 0 && instruction.type() != 0) context.distrust(instruction);
  }
}

void Rules::apply(Context& context) const {
  for (const Instruction instruction : context.module()) {
    if (!context.is_sound(instruction)) continue;
    if (context.has_distrust() && uses_distrusted_id(context, instruction)) {
      context.set_unsound(instruction);
    } else {
      judge(context, instruction);
    }
  }
  for (const ModuleRule rule : module_rules_) rule(context);
}

}  // namespace spirv::validate
