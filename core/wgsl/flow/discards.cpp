#include "wgsl/flow/discards.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv::wgsl {

void Discards::after(Instruction instruction) {
  if (is_called_ && is_kill(instruction.opcode())) body_.emit(assignment(flag(), body_.syntax.literal("true")));
  if (instruction.opcode() != Op::FunctionCall) return;
  const FunctionIndex callee = body_.program.module.find_function(as<ops::FunctionCall>(instruction).function());
  is_pending_ |= callee != none && body_.program.calls[callee].may_kill;
}

void Discards::leave_with(Statement exit) {
  body_.emit(guarded(std::move(exit)));
  is_pending_ = false;
}

Expression Discards::unless_discarded(Instruction instruction, Expression call) {
  const Type& type = body_.types[instruction.type()];
  const Expression result = type.kind == Type::Kind::Void ? nullptr : body_.local(0, "result");
  if (result) body_.emit({Statement::Kind::Var, result, nullptr, body_.types.name(type)});
  Statement guard{.kind = Statement::Kind::If, .value = body_.syntax.negation(flag())};
  {
    const Body::Scope scope(body_, guard.body);
    body_.emit(result ? assignment(result, call) : evaluation(call));
  }
  body_.emit(std::move(guard));
  return result;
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
