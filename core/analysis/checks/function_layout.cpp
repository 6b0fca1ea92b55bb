#include "analysis/checks/checks.h"
#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/types.h"

namespace spirv {
namespace {

constexpr std::string_view misplaced = "misplaced-instruction";

/// Whether the rules about what comes first or last in a block pass over this instruction.
bool is_transparent(const Module& module, Instruction instruction) {
  if (is_line(instruction.opcode()) || instruction.flaw() == Flaw::UnknownOpcode) return true;
  const ExtSet set = extended_set_of(module, instruction);
  return is_non_semantic(set) || is_debug_info(set) || section_of(module, instruction.index()) != Section::Functions;
}

void check_outside_blocks(const Module& module, InstructionIndex begin, InstructionIndex end, Op allowed,
                          std::string_view pattern, Id after, Report& report) {
  for (const Instruction instruction : module.instructions(begin, end)) {
    if (instruction.opcode() == allowed || is_transparent(module, instruction)) continue;
    report.error(misplaced, instruction.index(), pattern, {instruction.opcode(), Ref{after}});
    return;
  }
}

void check_merge_position(const Module& module, const Block& block, Instruction merge, Report& report) {
  if (block.terminator == none) return;
  const Op branch = module.opcode(block.terminator);
  const bool is_loop = merge.opcode() == Op::LoopMerge;
  const bool suits_branch = branch == Op::BranchConditional || branch == (is_loop ? Op::Branch : Op::Switch);
  if (suits_branch && merge.index() + 1 == block.terminator) return;
  InstructionIndex next = merge.index() + 1;
  while (is_line(module.opcode(next))) ++next;
  Diagnostic& diagnostic = report.error(
      misplaced, merge.index(), "The {} of {} must come just before an OpBranchConditional or an {}. Move it there.",
      {merge.opcode(), Ref{block.label}, is_loop ? Op::Branch : Op::Switch});
  if (suits_branch && next == block.terminator) diagnostic.fix = "tidy";
}

void check_block(const Module& module, const Block& block, bool is_entry, Report& report) {
  const InstructionIndex end = block.terminator == none ? block.end : block.terminator;
  bool has_body_begun = false;
  for (const Instruction instruction : module.instructions(block.begin + 1, end)) {
    const Op opcode = instruction.opcode();
    const Ref result{instruction.result()};
    if (is_variable(opcode) && storage_class(instruction) != StorageClass::Function) {
      report.error(misplaced, instruction.index(),
                   "The variable {} is inside a function. Give it Function storage, or move it to the declarations.",
                   {result});
    } else if (is_variable(opcode)) {
      if (is_entry && !has_body_begun) continue;
      report.error(misplaced, instruction.index(), "Move the variable {} to the start of its function's first block.",
                   {result});
    } else if (opcode == Op::Phi) {
      if (!has_body_begun) continue;
      report.error(misplaced, instruction.index(), "Move the phi {} to the start of {}, ahead of all but other phis.",
                   {result, Ref{block.label}});
    } else if (opcode == Op::FunctionParameter) {
      report.error(misplaced, instruction.index(), "Move the parameter {} ahead of its function's first block.",
                   {result});
    } else if (!is_transparent(module, instruction)) {
      has_body_begun = true;
      if (is_merge(opcode)) check_merge_position(module, block, instruction, report);
    }
  }
  if (block.terminator == none) return;
  check_outside_blocks(module, block.terminator + 1, block.end, Op::Label,
                       "This {} follows the terminator of {}. Move it up, or start a block for it with OpLabel.",
                       block.label, report);
}

}  // namespace

void check_function_layout(const Module& module, const FlowGraph& graph, Report& report) {
  const Function& function = graph.function;
  const bool is_closed = module.opcode(function.end - 1) == Op::FunctionEnd;
  if (!is_closed) {
    report.error("missing-function-end", function.end - 1,
                 "The function {} is not closed. Add OpFunctionEnd after this.", {Ref{function.id}});
  }
  const InstructionIndex body = graph.blocks.empty() ? function.end - (is_closed ? 1 : 0) : graph.blocks[0].begin;
  check_outside_blocks(module, function.begin + 1, body, Op::FunctionParameter,
                       "This {} comes before the first block of {}. Put an OpLabel ahead of it.", function.id, report);
  for (const Block& block : graph.blocks) check_block(module, block, &block == graph.blocks.data(), report);
}

}  // namespace spirv
