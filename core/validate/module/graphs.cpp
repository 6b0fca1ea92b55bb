#include <algorithm>

#include "module/sections.h"
#include "validate/module/codes.h"
#include "validate/module/module_rules.h"

// SPV_ARM_graph adds graphs of tensor operations, which follow the functions and have entry points of their own.

namespace spirv::validate {
namespace {

/// The types of a graph's inputs and then of its outputs.
std::span<const Id> interface_types(Type graph) {
  return graph.opcode() == Op::TypeGraphARM ? graph.declaration().arguments().subspan(1) : std::span<const Id>();
}

void check_graph_type(Context& context, Instruction at) {
  const std::span<const Id> types = at.arguments().subspan(1);
  if (types.size() <= at.argument(0)) {
    context.error(code::invalid_graph, at, "{} has {}, so it needs more than {}, to have an output.",
                  {at, counted(at.argument(0), "input"), counted(types.size(), "type")});
    return context.distrust(at);
  }
  for (const Id id : types) {
    const Type type = context.type(id);
    if ((type.is_array() ? type.element() : type).is(TypeKind::Tensor)) continue;
    context.error(code::invalid_graph, at, "A graph takes and gives tensors or arrays of them, and {} is neither.",
                  {Ref{id}});
  }
}

void check_entry_point(Context& context, Instruction at) {
  const Instruction graph = context.definition(at.argument(0));
  if (!context.expect_operand(graph.opcode() == Op::GraphARM, at, at.argument(0), "graph", "an OpGraphARM")) return;
  const std::span<const Id> types = interface_types(context.result_type(graph));
  const std::span<const Operand> listed = at.operands().subspan(2);
  if (listed.size() != types.size()) {
    context.error(code::invalid_graph, at, "The interface lists {}, where {} has {} inputs and outputs.",
                  {counted(listed.size(), "variable"), graph, types.size()});
    return;
  }
  for (std::size_t position = 0; position < types.size(); ++position) {
    const Instruction variable = context.definition(at.word(listed[position]));
    if (variable.opcode() == Op::Variable && storage_class(variable) == StorageClass::UniformConstant &&
        context.result_type(variable).pointee().id() == types[position]) {
      continue;
    }
    context.error(code::invalid_graph, at,
                  "The interface has {} where it needs a UniformConstant variable that holds {}.",
                  {variable, Described{types[position]}});
  }
}

/// Checks the layout of the section, and each input and output against its graph's type.
class GraphWalk {
 public:
  explicit GraphWalk(Context& context) : context_(context) {}

  void visit(Instruction at) {
    const Op opcode = at.opcode();
    if (is_non_semantic(extended_set_of(context_.module(), at))) return;
    if (const char* fault = misplacement(opcode)) {
      context_.error(code::invalid_graph, at, "This {} {}.", {opcode, fault});
    } else if (opcode == Op::GraphInputARM || opcode == Op::GraphSetOutputARM) {
      check_port(at);
    }
    if (opcode == Op::GraphARM) graph_ = at;
    if (opcode == Op::GraphEndARM) close();
    previous_ = opcode;
  }

  void finish() {
    if (graph_) context_.error(code::invalid_graph, graph_, "The graph {} is not closed. Add OpGraphEndARM.", {graph_});
  }

 private:
  const char* misplacement(Op opcode) const {
    if (!graph_) return starts_graph_section(opcode) ? nullptr : "is outside every graph, after the first of them";
    switch (opcode) {
      case Op::GraphInputARM:
        return previous_ == Op::GraphARM || previous_ == opcode ? nullptr : "is not at the start of its graph";
      case Op::GraphSetOutputARM: return nullptr;
      case Op::GraphEndARM:
        return previous_ == Op::GraphSetOutputARM ? nullptr : "does not follow an OpGraphSetOutputARM";
      case Op::ExtInst:
      case Op::CompositeExtract: return previous_ == Op::GraphSetOutputARM ? "follows an output of its graph" : nullptr;
      default: return "may not stand in a graph";
    }
  }

  void check_port(Instruction at) {
    const Type graph = context_.result_type(graph_);
    if (!context_.is_sound(at) || !context_.is_trusted(graph_.result()) || graph.opcode() != Op::TypeGraphARM) return;
    const bool is_input = at.opcode() == Op::GraphInputARM;
    const char* noun = is_input ? "input" : "output";
    const std::span<const Id> indexes = at.arguments().subspan(is_input ? 0 : 1);
    for (const Id index : indexes) {
      const Type type = context_.type_of(index);
      if (!context_.expect_operand(type.is_int() && type.width() == 32, at, index, "index", "a 32-bit integer")) return;
      if (context_.is_vulkan() && !context_.expect_constant(at, index, "index")) {
        context_.last().standalone(is_input ? "OpGraphInputARM" : "OpGraphSetOutputARM", is_input ? 9931 : 9932);
      }
    }
    const std::optional<std::uint64_t> port = context_.constants().fixed_integer(indexes[0]);
    if (!port) return;
    const std::size_t inputs = graph.declaration().argument(0);
    const std::span<const Id> ports =
        is_input ? interface_types(graph).first(inputs) : interface_types(graph).subspan(inputs);
    if (*port >= ports.size()) {
      context_.error(code::invalid_graph, at, "{} has no {} {}.", {graph_, noun, *port}).mark(indexes[0]);
      return;
    }
    Type type = context_.type(ports[*port]);
    std::optional<std::uint64_t> element = whole;
    if (indexes.size() > 1) {
      element = context_.constants().fixed_integer(indexes[1]);
      if (!type.is_array() || (type.count() != 0 && element.value_or(0) >= type.count())) {
        context_.error(code::invalid_graph, at, "The {} is {}, which has no element {}.",
                       {noun, Described{type.id()}, Ref{indexes[1]}});
        return;
      }
      type = type.element();
    }
    if (element) ports_.push_back({is_input, *port, *element, at.index()});
    if (is_input) {
      context_.expect_result_type(at, type.id(), "the type of that input");
    } else {
      context_.expect_type(at, at.argument(0), "value", type.id(), "the type of that output");
    }
  }

  void close() {
    std::ranges::sort(ports_);
    for (std::size_t at = 1; at < ports_.size(); ++at) {
      const auto [is_input, port, element, index] = ports_[at];
      const auto& before = ports_[at - 1];
      if (before[0] != is_input || before[1] != port || (before[2] != element && element != whole)) continue;
      context_
          .error(code::invalid_graph, context_.module()[index], "{} has two instructions for its {} {}. Keep one.",
                 {graph_, is_input ? "input" : "output", port})
          .related(context_.module()[before[3]])
          // spirv-val lets the whole of an array pass beside one of its elements.
          .as_warning(before[2] != element);
    }
    ports_.clear();
    graph_ = {};
  }

  /// Stands for the element where an instruction takes the whole array.
  static constexpr std::uint64_t whole = UINT64_MAX;

  Context& context_;
  Instruction graph_;
  Op previous_ = Op::Nop;
  std::vector<std::array<std::uint64_t, 4>> ports_;
};

void check_graphs(Context& context) {
  if (!context.has(Capability::GraphARM)) return;
  GraphWalk walk(context);
  bool has_begun = false;
  std::vector<std::pair<std::string_view, InstructionIndex>> names;
  std::vector<std::pair<Word, InstructionIndex>> constants;
  for (const Instruction at : context.module()) {
    const Op opcode = at.opcode();
    has_begun |= starts_graph_section(opcode);
    if (has_begun || opcode == Op::GraphInputARM || opcode == Op::GraphSetOutputARM || opcode == Op::GraphEndARM)
      walk.visit(at);
    if (opcode == Op::GraphEntryPointARM) names.emplace_back(at.string_at(2), at.index());
    if (opcode == Op::GraphConstantARM) constants.emplace_back(at.argument(0), at.index());
  }
  walk.finish();
  if (names.empty())
    context.error(code::invalid_graph, {}, "The module has the capability GraphARM and no OpGraphEntryPointARM.");
  const auto report_repeats = [&](auto& keyed, const char* what) {
    std::ranges::sort(keyed);
    for (std::size_t at = 1; at < keyed.size(); ++at) {
      if (keyed[at].first != keyed[at - 1].first) continue;
      context
          .error(code::invalid_graph, context.module()[keyed[at].second], "An earlier {}. Give each its own.", {what})
          .related(context.module()[keyed[at - 1].second]);
    }
  };
  report_repeats(names, "graph entry point has the same name");
  report_repeats(constants, "graph constant has the same number");
}

}  // namespace

void add_graph_rules(Rules& rules) {
  rules.on(Op::TypeGraphARM, check_graph_type);
  rules.on(Op::GraphEntryPointARM, check_entry_point);
  rules.on(Op::GraphARM, [](Context& context, Instruction at) {
    context.expect_result(context.result_type(at).opcode() == Op::TypeGraphARM, at, "an OpTypeGraphARM");
  });
  rules.on(Op::GraphConstantARM, [](Context& context, Instruction at) {
    context.expect_result(context.result_type(at).is(TypeKind::Tensor), at, "a tensor");
    if (context.module().function_of(at.index()) == none) return;
    context.error(code::invalid_graph, at, "The graph constant {} is in a function. Move it to the declarations.",
                  {at});
  });
  rules.on_module(check_graphs);
}

}  // namespace spirv::validate
