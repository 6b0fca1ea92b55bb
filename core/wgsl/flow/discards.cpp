#include "wgsl/flow/discards.h"

#include "grammar/opcodes.h"

namespace spirv::wgsl {

void Discards::after(Instruction instruction) {
  if (is_called_ && is_kill(instruction.opcode())) body_.emit(assignment(flag(), body_.syntax.literal("true")));
  if (instruction.opcode() != Op::FunctionCall) return;
  const FunctionIndex callee = body_.program.module.find_function(instruction.argument(0));
  is_pending_ |= callee != none && body_.program.calls[callee].may_kill;
}

void Discards::leave_with(Statement exit) {
  body_.emit(guarded(std::move(exit)));
  is_pending_ = false;
}

Statement Discards::guarded(Statement statement) {
  Statement guard{.kind = Statement::Kind::If, .value = flag(), .instruction = body_.current};
  statement.instruction = body_.current;
  guard.body.push_back(std::move(statement));
  return guard;
}

Expression Discards::flag() {
  Program& program = body_.program;
  Expression& declared = program.declared_once["discarded"];
  if (declared) return declared;
  declared = program.declare(0, {.name = program.names.global("discarded"), .is_mutable = true, .varies = true});
  program.variables << "var<private> " << declared << ": bool;\n";
  return declared;
}

}  // namespace spirv::wgsl
