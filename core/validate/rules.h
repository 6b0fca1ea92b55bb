#pragma once

#include "validate/context.h"

namespace spirv::validate {

/// Judges one instruction, which is sound: its operands fit the grammar, each id in it is defined, its result type is a
/// type, and an id that has to be a value is one. A declaration's operands have been judged before it.
using InstructionRule = void (*)(Context& context, Instruction instruction);
/// Judges whatever no one instruction shows. These run after all instruction rules.
using ModuleRule = void (*)(Context& context);

/// The list of all rules, which is made once. One pass over a module calls, for each instruction, those of its opcode.
class Rules {
 public:
  void on(Op opcode, InstructionRule rule);
  void on(std::initializer_list<Op> opcodes, InstructionRule rule);
  /// For every opcode that the grammar files under this class.
  void on(OpClass op_class, InstructionRule rule);
  void on_module(ModuleRule rule) { module_rules_.push_back(rule); }

  /// Call once, after the last rule is added.
  void finish();
  void apply(Context& context) const;

 private:
  void judge(Context& context, Instruction instruction) const;

  std::vector<InstructionRule> rules_;
  std::vector<Adjacency::Pair> registered_;
  /// By opcode: indices into `rules_`, in the order in which they were added.
  Adjacency by_opcode_;
  std::vector<ModuleRule> module_rules_;
};

}  // namespace spirv::validate
