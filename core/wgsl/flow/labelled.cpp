// The form for a function that has no structure. It is for reading: WGSL has no `goto`.
#include "wgsl/flow/block_writer.h"
#include "wgsl/flow/cases.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

std::string label_of(const BlockWriter& writer, BlockIndex block) {
  return block == none ? "nowhere" : sentence("block_{}", {writer.structure.label(block)});
}

void write_jump(BlockWriter& writer, BlockIndex from, BlockIndex to) {
  writer.write_copies(from, to);
  writer.body.emit(line(writer.body.syntax.text("goto {};", {label_of(writer, to)})));
}

Statements jump(BlockWriter& writer, BlockIndex from, BlockIndex to) {
  Statements statements;
  const Body::Scope scope(writer.body, statements);
  write_jump(writer, from, to);
  return statements;
}

void write_terminator(BlockWriter& writer, BlockIndex block, Instruction terminator) {
  Body& body = writer.body;
  const auto target = [&](std::size_t position) { return writer.block_labelled(terminator.argument(position)); };
  if (terminator.opcode() == Op::Branch) return write_jump(writer, block, target(0));
  if (terminator.opcode() == Op::BranchConditional) {
    body.emit({.kind = Kind::If, .value = writer.condition(terminator), .body = jump(writer, block, target(1))});
    return write_jump(writer, block, target(2));
  }
  if (terminator.opcode() != Op::Switch) return writer.write_exit(terminator);
  Statement choice{.kind = Kind::Switch, .value = writer.selector(terminator)};
  for (const SwitchTarget& arm : switch_targets(body, writer.structure, terminator)) {
    choice.body.push_back(
        {.kind = Kind::Case, .text = case_label(body.syntax, {&arm, 1}), .body = jump(writer, block, arm.block)});
  }
  body.emit(std::move(choice));
}

}  // namespace

void write_labelled(BlockWriter& writer) {
  for (const BlockIndex block : writer.structure.order) {
    writer.body.current = writer.structure.graph.blocks[block].begin;
    writer.body.emit({.kind = Kind::Label, .text = writer.body.syntax.keep(label_of(writer, block))});
    write_terminator(writer, block, writer.write_block(block));
  }
}

}  // namespace spirv::wgsl
