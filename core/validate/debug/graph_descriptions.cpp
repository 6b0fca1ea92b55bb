// These are the rules for NonSemantic.Graph.DebugInfo, which gives names to graphs, their operations and their tensors.
#include <algorithm>

#include "validate/debug/codes.h"
#include "validate/debug/debug_rules.h"

namespace spirv::validate {
namespace {

enum class GraphDebugOp : Word { DebugGraph = 1, DebugOperation, DebugTensor };

/// Counted as `Instruction::argument` counts. Each instruction has what it describes, a name, and then its own
/// operands.
constexpr std::size_t described_argument = 2;
constexpr std::size_t name_argument = 3;
constexpr std::size_t first_own_argument = 4;

bool expect_graph_operand(Context& context, bool holds, Instruction at, std::size_t argument, const char* wanted) {
  if (holds) return true;
  static constexpr const char* names[] = {"DebugGraph", "DebugOperation", "DebugTensor"};
  const Finding finding =
      context.error(code::debug_operand, at, "This {} needs {}", {names[at.argument(1) - 1], wanted});
  const Id found = at.argument(argument);
  finding.append(found == 0 ? ", and ends without it." : " where it has {}.", {Ref{found}}).mark_argument(argument);
  return false;
}

void check_described_operation(Context& context, Instruction at) {
  const Instruction description = context.definition(at.argument(described_argument));
  const bool is_graph = description.opcode() == Op::ExtInst && description.argument(0) == at.argument(0) &&
                        GraphDebugOp{description.argument(1)} == GraphDebugOp::DebugGraph;
  if (!expect_graph_operand(context, is_graph, at, described_argument, "a DebugGraph") ||
      context.is_faulted(description))
    return;
  const Id graph = description.argument(described_argument);
  for (std::size_t argument = first_own_argument; argument < std::max(at.arguments().size(), first_own_argument + 1);
       ++argument) {
    const bool is_inside = context.graph_around(context.definition(at.argument(argument))).result() == graph;
    if (!expect_graph_operand(context, is_inside, at, argument, "an instruction of the graph that it describes"))
      return;
  }
}

void check_described_tensor(Context& context, Instruction at) {
  const auto is_tensor = [](Type type) { return type.is(TypeKind::Tensor); };
  const Type type = context.type_of(at.argument(described_argument));
  const bool has_index = at.arguments().size() > first_own_argument;
  const bool is_of_tensors =
      type.is_array() ? is_tensor(type.element()) : type.is_struct() && std::ranges::all_of(type.members(), is_tensor);
  const bool fits = is_of_tensors || (is_tensor(type) && !has_index);
  if (expect_graph_operand(context, fits, at, described_argument,
                           has_index ? "a composite of tensors for its index" : "a tensor") &&
      is_of_tensors) {
    expect_graph_operand(context, unsigned_constant(context, at.argument(first_own_argument)).has_value(), at,
                         first_own_argument, "a 32-bit unsigned OpConstant as the index");
  }
}

}  // namespace

void check_graph_description(Context& context, Instruction at) {
  using enum GraphDebugOp;
  const GraphDebugOp opcode{at.argument(1)};
  if (opcode < DebugGraph || opcode > DebugTensor || !context.has(Capability::GraphARM) ||
      !context.definition(at.argument(0)).string_at(2).starts_with(graph_debug_set)) {
    return;
  }
  context.expect_result(context.result_type(at).is_void(), at, "void");
  expect_graph_operand(context, context.definition(at.argument(name_argument)).opcode() == Op::String, at,
                       name_argument, "an OpString as the name");
  if (opcode == DebugOperation) return check_described_operation(context, at);
  if (opcode == DebugTensor) return check_described_tensor(context, at);
  expect_graph_operand(context, context.definition(at.argument(described_argument)).opcode() == Op::GraphARM, at,
                       described_argument, "an OpGraphARM");
}

}  // namespace spirv::validate
