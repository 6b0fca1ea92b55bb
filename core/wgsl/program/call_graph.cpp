#include "wgsl/program/call_graph.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv::wgsl {
namespace {

/// Each node after all that lead to it. Those that a cycle leads to are left out.
std::vector<FunctionIndex> topological_order(const Adjacency& graph) {
  std::vector<std::uint32_t> waiting_for(graph.size());
  for (FunctionIndex node = 0; node < graph.size(); ++node) {
    for (const FunctionIndex next : graph[node]) ++waiting_for[next];
  }
  std::vector<FunctionIndex> order;
  for (FunctionIndex node = 0; node < graph.size(); ++node) {
    if (waiting_for[node] == 0) order.push_back(node);
  }
  for (std::size_t at = 0; at < order.size(); ++at) {
    for (const FunctionIndex next : graph[order[at]]) {
      if (--waiting_for[next] == 0) order.push_back(next);
    }
  }
  return order;
}

}  // namespace

std::uint8_t stage_of(ExecutionModel model) {
  switch (model) {
    case ExecutionModel::Vertex: return Vertex;
    case ExecutionModel::Fragment: return Fragment;
    case ExecutionModel::GLCompute: return Compute;
    default: return 0;
  }
}

CallGraph::CallGraph(const Facts& facts) : nodes_(facts.module().functions().size(), Node{.is_recursive = true}) {
  const Module& module = facts.module();
  for (FunctionIndex caller = 0; caller < nodes_.size(); ++caller) {
    const Function& function = module.functions()[caller];
    for (InstructionIndex index = function.begin; index < function.end; ++index) {
      if (is_kill(module.opcode(index))) nodes_[caller].may_kill = true;
      if (module.opcode(index) != Op::FunctionCall) continue;
      const FunctionIndex callee = module.find_function(as<ops::FunctionCall>(module[index]).function());
      if (callee == none) continue;
      callees_.add(callee);
      ++nodes_[callee].starts;
      nodes_[callee].is_called = true;
    }
    callees_.end_node();
  }

  for (const EntryPoint& entry_point : facts.entry_points()) {
    const FunctionIndex function = module.find_function(entry_point.function);
    if (function == none) continue;
    nodes_[function].stages |= stage_of(entry_point.model);
    nodes_[function].is_entry_point = true;
    ++nodes_[function].starts;
  }
  for (const FunctionIndex caller : topological_order(callees_)) {
    nodes_[caller].is_recursive = false;
    for (const FunctionIndex callee : callees_[caller]) nodes_[callee].stages |= nodes_[caller].stages;
  }
  callees_first_ = topological_order(callees_.reversed());
  for (const FunctionIndex caller : callees_first_) {
    nodes_[caller].is_recursive = false;
    for (const FunctionIndex callee : callees_[caller]) nodes_[caller].may_kill |= nodes_[callee].may_kill;
  }
}

std::vector<std::uint64_t> CallGraph::gather_from_callees(std::vector<std::uint64_t> sets) const {
  for (const FunctionIndex caller : callees_first_) {
    for (const FunctionIndex callee : callees_[caller]) sets[caller] |= sets[callee];
  }
  return sets;
}

std::vector<Instruction> parameters_of(const Module& module, const Function& function, std::size_t at_most) {
  // A few line instructions may stand before each. A bound on them keeps the cost of a call near its own length.
  constexpr std::size_t most_lines = 8;
  std::vector<Instruction> parameters;
  std::size_t lines = 0;
  for (const Instruction instruction : module.instructions(function.begin + 1, function.end)) {
    if (is_line(instruction.opcode()) && ++lines <= most_lines) continue;
    if (instruction.opcode() != Op::FunctionParameter || parameters.size() == at_most) break;
    parameters.push_back(instruction);
    lines = 0;
  }
  return parameters;
}

}  // namespace spirv::wgsl
