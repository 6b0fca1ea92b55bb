#include "wgsl/flow/uniformity.h"

namespace spirv::wgsl {

using Kind = Statement::Kind;

Uniformity::Uniformity(Program& program) : program_(program), varying_(new_vertex()) {
  for (InstructionIndex index = 0; index < program.module.size() && !is_needed_; ++index) {
    is_needed_ =
        program.module.opcode(index) == Op::ControlBarrier || program.module.opcode(index) == Op::MemoryBarrier;
  }
  if (is_needed_) parameters_.resize(program.module.functions().size());
}

void Uniformity::add_function(FunctionIndex function, Expressions parameters, const Statements& statements) {
  if (!is_needed_) return;
  for (const Expression parameter : parameters) parameters_[function].push_back(parameter->symbol->index);
  result_ = program_.module.functions()[function].begin;
  walk(statements, entry_flow(function));
}

void Uniformity::depend(Vertex dependant, Expression expression, Vertex flow) {
  if (!expression || (expression->traits & AlwaysUniform)) return;
  if (expression->traits & Varies) depend(dependant, varying_);
  const Symbol* symbol = expression->symbol;
  if (symbol) depend(dependant, symbol->varies ? varying_ : symbol->index);
  const FunctionIndex callee =
      symbol && expression->kind == Node::Kind::Call ? program_.module.find_function(symbol->id) : none;
  if (callee == none) {
    for (const Expression child : expression->children) depend(dependant, child, flow);
    return;
  }
  depend(entry_flow(callee), flow);
  for (std::uint32_t position = 0; position < expression->children.size(); ++position) {
    const Expression argument = expression->children[position];
    const Symbol* root = root_of(argument);
    const bool may_point = root && (argument->kind == Node::Kind::Prefix || root->is_pointer);
    arguments_.push_back({callee, position, new_vertex(), may_point ? root->index : none});
    const Vertex value = arguments_.back().value;
    depend(value, argument, flow);
    depend(dependant, value);
  }
}

Uniformity::Vertex Uniformity::walk(const Statements& statements, Vertex flow) {
  for (const Statement& statement : statements) flow = walk(statement, flow);
  return flow;
}

Uniformity::Vertex Uniformity::walk(const Statement& statement, Vertex flow) {
  if (statement.kind >= Kind::If && statement.kind <= Kind::BreakIf) return walk_nested(statement, flow);
  if (!statement.value) return flow;
  if (statement.value->traits & Synchronises) barriers_.push_back({statement.instruction, flow});
  const Symbol* assigned = statement.target ? root_of(statement.target) : nullptr;
  const Vertex dependant = assigned ? assigned->index : statement.kind == Kind::Return ? result_ : new_vertex();
  depend(dependant, flow);
  depend(dependant, statement.target, flow);
  depend(dependant, statement.value, flow);
  return flow;
}

Uniformity::Vertex Uniformity::walk_nested(const Statement& statement, Vertex flow) {
  const Vertex inside = new_vertex();
  depend(inside, flow);
  depend(inside, statement.value, flow);
  const Vertex after = statement.kind == Kind::Loop ? inside : new_vertex();
  if (statement.kind == Kind::Switch) {
    for (const Statement& clause : statement.body) depend(after, walk(clause.body, inside));
  } else {
    depend(after, walk(statement.body, inside));
    depend(after, walk(statement.other, inside));
  }
  // Invocations that can only run on past it meet again there.
  return statement.behaviour == Proceeds ? flow : after;
}

void Uniformity::refuse_divergent_barriers() {
  if (barriers_.empty()) return;
  for (const Argument& argument : arguments_) {
    if (argument.position >= parameters_[argument.callee].size()) continue;
    const Vertex parameter = parameters_[argument.callee][argument.position];
    depend(parameter, argument.value);
    if (argument.pointee == none) continue;
    depend(argument.pointee, parameter);
    depend(argument.pointee, entry_flow(argument.callee));
  }
  const Adjacency influenced(program_.symbol_count, influences_);
  std::vector<bool> varies(program_.symbol_count);
  for (std::vector<Vertex> pending{varying_}; !pending.empty();) {
    const Vertex source = pending.back();
    pending.pop_back();
    for (const Vertex dependant : influenced[source]) {
      if (!varies[dependant]) pending.push_back(dependant);
      varies[dependant] = true;
    }
  }
  for (const Barrier& barrier : barriers_) {
    if (!varies[barrier.flow]) continue;
    program_.report.refuse(barrier.instruction, why::divergent_barrier);
  }
}

}  // namespace spirv::wgsl
