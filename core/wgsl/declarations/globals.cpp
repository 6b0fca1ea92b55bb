// Which globals the text needs. An unused one is left out, so that it cannot make a module unsupported.
#include <ranges>

#include "grammar/opcodes.h"
#include "wgsl/declarations/declarations.h"
#include "wgsl/operations/operation.h"
#include "wgsl/program/helpers.h"

namespace spirv::wgsl {
namespace {

bool is_value(Op opcode) { return is_constant(opcode) || opcode == Op::Undef; }

/// What the host or the next stage can see, whether or not a function uses it.
bool is_visible_outside(const Program& program, Instruction global) {
  if (is_variable(global.opcode())) return storage_class(global) == StorageClass::Output;
  const bool sets_size = program.annotations.has(global.result(), Decoration::BuiltIn);
  return (sets_size || program.annotations.has(global.result(), Decoration::SpecId)) &&
         !program.types[global.type()].problem;
}

std::vector<bool> find_needed(const Program& program) {
  const Module& module = program.module;
  std::vector<bool> is_needed(module.size());
  const auto need_operands = [&](Instruction instruction) {
    instruction.for_each_use([&](Id id) {
      if (module.index_of(id) != none) is_needed[module.index_of(id)] = true;
    });
  };
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) == Op::ExecutionModeId) need_operands(module[index]);
  }
  for (const InstructionIndex index : module.globals() | std::views::reverse) {
    if (!is_value(module.opcode(index)) && !is_variable(module.opcode(index))) continue;
    const Instruction global = module[index];
    if (program.usage.global(global.result()).is_used() || is_visible_outside(program, global)) is_needed[index] = true;
    if (is_needed[index]) need_operands(global);
  }
  return is_needed;
}

/// The text need not mention such a constant, and cannot if it has 64 bits.
void note_fixed_default(Program& program, Id constant) {
  if (!program.specialization.rests_on_default(constant)) return;
  const std::optional<Word> number = program.annotations.find(constant, Decoration::SpecId);
  if (!number) return;
  program.report.note("fixed-specialization",
                      sentence("{} decides the length of an array, so it is fixed at its default. To change it, give "
                               "SpecId {} a value with the specialization option.",
                               {Ref{constant}, *number}));
}

}  // namespace

Expression declare_globals(Program& program) {
  const std::vector<bool> is_needed = find_needed(program);
  Bindings bindings(program);
  Statements startup;
  for (const InstructionIndex index : program.module.globals()) {
    const Instruction global = program.module[index];
    if (is_constant(global.opcode())) note_fixed_default(program, global.result());
    if (!is_needed[index]) continue;
    if (is_value(global.opcode())) declare_constant(program, global);
    if (is_variable(global.opcode()) && !is_entry_parameter(program, global))
      declare_variable(program, bindings, global, startup);
  }
  declare_subgroup_place(program);
  if (startup.empty()) return nullptr;
  const std::string_view name = program.names.global("initialize");
  declare_function(program, name, "()", startup);
  return program.syntax.invoke(name, {});
}

}  // namespace spirv::wgsl
