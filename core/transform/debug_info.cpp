#include "transform/debug_info.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"

namespace spirv {

using enum ShaderDebugOp;

bool is_debug_instruction(const Module& module, Instruction instruction, ShaderDebugOp number) {
  return ShaderDebugOp{instruction.argument(1)} == number && instruction.arguments().size() >= 2 &&
         is_debug_info(extended_set_of(module, instruction));
}

std::size_t described_word(const Module& module, Instruction instruction) {
  const std::size_t size = instruction.words().size();
  if (size > debug_variable_word + 1 && is_debug_instruction(module, instruction, DebugGlobalVariable)) {
    return debug_variable_word;
  }
  // The non-semantic set links the two from inside the function instead.
  const bool names_function = size > debug_function_word && is_debug_instruction(module, instruction, DebugFunction) &&
                              extended_set_of(module, instruction) != ExtSet::ShaderDebug;
  return names_function ? debug_function_word : 0;
}

SharedDebugInstruction::SharedDebugInstruction(Edits& edits, ShaderDebugOp number) : edits_(edits), number_(number) {
  const Module& module = edits.module();
  for (const InstructionIndex index : module.globals()) {
    const Instruction instruction = module[index];
    if (instruction.arguments().size() != 2 || !is_debug_instruction(module, instruction, number)) continue;
    if (known_[slot(instruction)].id == 0) known_[slot(instruction)] = {instruction.result(), index + 1};
  }
}

std::size_t SharedDebugInstruction::slot(Instruction instruction) const {
  return std::to_underlying(extended_set_of(edits_.module(), instruction));
}

bool SharedDebugInstruction::exists(Instruction user, InstructionIndex before) const {
  return known_[slot(user)].usable_from <= before;
}

Id SharedDebugInstruction::get(Instruction user, InstructionIndex before) {
  if (!exists(user, before)) {
    const Word operands[] = {user.type(), edits_.new_id(), user.argument(0), std::to_underlying(number_)};
    edits_.insert(Place::before(before), Op::ExtInst, operands);
    known_[slot(user)] = {operands[1], before};
  }
  return known_[slot(user)].id;
}

DebugLocals::DebugLocals(const Facts& facts, Edits& edits)
    : facts_(facts),
      edits_(edits),
      empty_expression_(edits, DebugExpression),
      scopes_(facts.module().functions().size()) {
  const Module& module = facts.module();
  for (const InstructionIndex index : module.globals()) {
    if (described_word(module, module[index]) != debug_function_word) continue;
    const FunctionIndex function = module.find_function(module[index].word(debug_function_word));
    if (function != none) scopes_[function].id = module[index].result();
  }
}

const DebugLocals::Scope& DebugLocals::scope_of(FunctionIndex function) {
  const Module& module = facts_.module();
  Scope& scope = scopes_[function];
  if (scope.prologue_end != none) return scope;
  const Block& entry = module.blocks(module.functions()[function]).front();
  scope.prologue_end = entry.begin;
  for (const Instruction instruction : module.instructions(entry)) {
    // Inlining may leave the definitions of other functions behind.
    const bool is_definition = is_debug_instruction(module, instruction, DebugFunctionDefinition) &&
                               instruction.argument(3) == module.functions()[function].id;
    if (is_definition) scope.id = instruction.argument(2);
    if (is_definition || is_variable(instruction.opcode())) scope.prologue_end = instruction.index();
  }
  return scope;
}

std::uint32_t DebugLocals::ids_needed(Instruction global) const {
  return empty_expression_.exists(global, end_of_declarations(facts_.module())) ? 1 : 2;
}

void DebugLocals::make_local(Instruction global, FunctionIndex function) {
  const Module& module = facts_.module();
  const ExtSet set = extended_set_of(module, global);
  const Scope& scope = scope_of(function);

  // Both kinds start with the name, type, source, line, column and parent.
  std::vector<Word> local(global.words().begin() + 1, global.words().begin() + 11);
  local[3] = std::to_underlying(DebugLocalVariable);
  const Instruction parent = module.definition(scope.id);
  if (extended_set_of(module, parent) == set) {
    const auto needs_it_in_place = [&](InstructionIndex user) {
      return user <= parent.index() && !only_annotates(module, module[user], global.result());
    };
    const bool is_in_order = parent.index() < global.index();
    if (is_in_order || std::ranges::none_of(facts_.users(global.result()), needs_it_in_place)) {
      local.back() = scope.id;
      if (!is_in_order) edits_.move(global.index(), Place::after(parent.index()));
    }
  }
  if (set != ExtSet::Debug) local.push_back(global.word(debug_variable_word + 1));
  edits_.replace(global.index(), global.opcode(), local);

  const Id expression = empty_expression_.get(global, end_of_declarations(module));
  const Word declare[] = {global.type(),      edits_.new_id(),
                          global.argument(0), std::to_underlying(DebugDeclare),
                          global.result(),    global.word(debug_variable_word),
                          expression};
  edits_.insert(Place::before(scope.prologue_end + 1), Op::ExtInst, declare);
}

}  // namespace spirv
