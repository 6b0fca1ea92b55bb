#include "module/sections.h"
#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

/// Whether the rules about what comes first or last in a block pass over this instruction.
bool is_transparent(const Module& module, Instruction instruction) {
  if (is_line(instruction.opcode()) || instruction.flaw() == Flaw::UnknownOpcode) return true;
  const ExtSet set = extended_set_of(module, instruction);
  return (is_debug_info(set) && !is_non_semantic(set)) || section_of(module, instruction.index()) != Section::Functions;
}

void check_outside_blocks(Context& context, InstructionIndex begin, InstructionIndex end, Op allowed,
                          const char* pattern, Id after) {
  const Module& module = context.module();
  for (const Instruction instruction : module.instructions(begin, end)) {
    if (instruction.opcode() == allowed || is_transparent(module, instruction) ||
        is_debug_info(extended_set_of(module, instruction)))
      continue;
    context.error(code::misplaced_instruction, instruction, pattern, {instruction.opcode(), Ref{after}});
    return;
  }
}

void check_merge_position(Context& context, const Block& block, Instruction merge) {
  const Module& module = context.module();
  if (block.terminator == none) return;
  const Op branch = module.opcode(block.terminator);
  const bool is_loop = merge.opcode() == Op::LoopMerge;
  const bool suits_branch = branch == Op::BranchConditional || branch == (is_loop ? Op::Branch : Op::Switch);
  if (suits_branch && merge.index() + 1 == block.terminator) return;
  InstructionIndex next = merge.index() + 1;
  while (is_line(module.opcode(next))) ++next;
  const Finding finding =
      context.error(code::misplaced_instruction, merge,
                    "The {} of {} must come just before an OpBranchConditional or an {}. Move it there.",
                    {merge.opcode(), Ref{block.label}, is_loop ? Op::Branch : Op::Switch});
  if (suits_branch && next == block.terminator) finding.fix("tidy");
}

void check_block(Context& context, const Block& block, bool is_entry) {
  const Module& module = context.module();
  const InstructionIndex end = block.terminator == none ? block.end : block.terminator;
  bool has_body_begun = false;
  for (const Instruction instruction : module.instructions(block.begin + 1, end)) {
    const Op opcode = instruction.opcode();
    const Ref result{instruction.result()};
    if (is_variable(opcode) && StorageClass{instruction.argument(0)} != StorageClass::Function) {
      context.error(code::misplaced_instruction, instruction,
                    "The variable {} is inside a function. Give it Function storage, or move it to the declarations.",
                    {result});
    } else if (is_variable(opcode)) {
      if (is_entry && !has_body_begun) continue;
      context.error(code::misplaced_instruction, instruction,
                    "Move the variable {} to the start of its function's first block.", {result});
    } else if (opcode == Op::Phi && is_entry && instruction.arguments().empty()) {
      context.error(code::misplaced_instruction, instruction,
                    "The phi {} is in its function's first block, which nothing branches to. Remove it.", {result});
    } else if (opcode == Op::Phi) {
      if (!has_body_begun) continue;
      context.error(code::misplaced_instruction, instruction,
                    "Move the phi {} to the start of {}, ahead of all but other phis.", {result, Ref{block.label}});
    } else if (opcode == Op::FunctionParameter) {
      context.error(code::misplaced_instruction, instruction,
                    "Move the parameter {} ahead of its function's first block.", {result});
    } else {
      has_body_begun = has_body_begun || !is_transparent(module, instruction);
      if (is_merge(opcode)) check_merge_position(context, block, instruction);
    }
  }
  if (block.terminator == none) return;
  check_outside_blocks(context, block.terminator + 1, block.end, Op::Label,
                       "This {} follows the terminator of {}. Move it up, or start a block for it with OpLabel.",
                       block.label);
}

}  // namespace

void check_function_layout(Context& context, const Function& function) {
  const Module& module = context.module();
  const std::span<const Block> blocks = module.blocks(function);
  const bool is_closed = module.opcode(function.end - 1) == Op::FunctionEnd;
  if (!is_closed) {
    context.error(code::missing_function_end, module[function.end - 1],
                  "The function {} is not closed. Add OpFunctionEnd after this.", {Ref{function.id}});
  }
  const InstructionIndex body = blocks.empty() ? function.end - (is_closed ? 1 : 0) : blocks[0].begin;
  check_outside_blocks(context, function.begin + 1, body, Op::FunctionParameter,
                       "This {} comes before the first block of {}. Put an OpLabel ahead of it.", function.id);
  for (const Block& block : blocks) check_block(context, block, &block == blocks.data());
}

}  // namespace spirv::validate
