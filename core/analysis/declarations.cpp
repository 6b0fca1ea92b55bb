#include "analysis/declarations.h"

#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv {
namespace {

DeclarationKind kind_of(Op opcode) {
  if (opcode == Op::Function) return DeclarationKind::Function;
  if (is_variable(opcode)) return DeclarationKind::Variable;
  if (is_type_declaration(opcode)) return DeclarationKind::Type;
  return is_constant(opcode) ? DeclarationKind::Constant : DeclarationKind::Other;
}

void list_declarations(const Module& module, DeclarationGraph& graph) {
  const auto add = [&](InstructionIndex index) {
    const Id id = module[index].result();
    if (module.index_of(id) != index) return;
    graph.by_instruction[index] = graph.nodes.size();
    graph.nodes.push_back({id, index, kind_of(module.opcode(index))});
  };
  graph.by_instruction.assign(module.size(), none);
  graph.nodes.reserve(module.globals().size() + module.functions().size());
  auto function = module.functions().begin();
  for (const InstructionIndex index : module.globals()) {
    for (; function != module.functions().end() && function->begin < index; ++function) add(function->begin);
    if (section_of(module, index) == Section::Declarations) add(index);
  }
  for (; function != module.functions().end(); ++function) add(function->begin);
}

}  // namespace

Module::Range instructions_of(const Module& module, const Declaration& declaration) {
  const InstructionIndex begin = declaration.instruction;
  if (declaration.kind != DeclarationKind::Function) return module.instructions(begin, begin + 1);
  return module.instructions(module.functions()[module.function_of(begin)]);
}

DeclarationGraph build_declaration_graph(const Module& module) {
  DeclarationGraph graph;
  list_declarations(module, graph);
  std::vector<DeclarationIndex> last_dependant(graph.nodes.size(), none);
  graph.dependencies.reserve(graph.nodes.size(), 2 * graph.nodes.size());
  for (DeclarationIndex node = 0; node < graph.nodes.size(); ++node) {
    const bool is_function = graph.nodes[node].kind == DeclarationKind::Function;
    for (const Instruction instruction : instructions_of(module, graph.nodes[node])) {
      instruction.for_each_use([&](Id id) {
        const DeclarationIndex dependency = graph.find(module, id);
        if (dependency == none || last_dependant[dependency] == node) return;
        // Debug information names the function that it stands in, which is not recursion.
        if (dependency == node && is_function && is_extended(instruction.opcode())) return;
        last_dependant[dependency] = node;
        graph.dependencies.add(dependency);
      });
    }
    graph.dependencies.end_node();
  }
  return graph;
}

}  // namespace spirv
