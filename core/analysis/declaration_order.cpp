#include "analysis/declaration_order.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"

namespace spirv {
namespace {

using Action = TraceStep::Action;

std::vector<InstructionIndex> declaration_instructions(const Module& module) {
  const InstructionIndex first_function = end_of_declarations(module);
  std::vector<InstructionIndex> instructions;
  for (const InstructionIndex index : module.globals()) {
    const Op opcode = module.opcode(index);
    if (starts_graph_section(opcode)) break;
    // A non-semantic instruction may follow the functions, and reflection data does so in order to name them.
    if (is_line(opcode) || (index > first_function && is_extended(opcode))) continue;
    if (section_of(module, index) == Section::Declarations) instructions.push_back(index);
  }
  return instructions;
}

/// The first word of an instruction from which ids may be defined later.
std::size_t forward_references_from(const Module& module, Instruction instruction) {
  if (instruction.opcode() == Op::TypeForwardPointer) return 1;
  if (instruction.opcode() == Op::ExtInstWithForwardRefsKHR) return 5;
  const ExtSet set = extended_set_of(module, instruction);
  const bool is_composite = OpenClDebugOp{as<ops::ExtInst>(instruction).number()} == OpenClDebugOp::DebugTypeComposite;
  // The members of a composite.
  if (is_composite && set == ExtSet::OpenClDebug) return 14;
  if (is_composite && set == ExtSet::Debug) return 13;
  return instruction.words().size();
}

class OrderSearch {
 public:
  OrderSearch(const Module& module, const OrderConstraints& constraints, Trace* trace)
      : module_(module), constraints_(constraints), trace_(trace), state_(constraints.instructions.size(), none) {}

  DeclarationOrder run() && {
    for (std::uint32_t root = 0; root < state_.size(); ++root) {
      if (state_[root] == none) enter(root);
      while (!stack_.empty()) step();
    }
    return std::move(result_);
  }

 private:
  /// A node's state is `none` before it is seen, then its depth on the stack, and then this.
  static constexpr std::uint32_t written = none - 1;

  struct Frame {
    std::uint32_t node;
    std::uint32_t next_need = 0;
  };

  Ref ref(std::uint32_t node) const {
    const Instruction instruction = module_[constraints_.instructions[node]];
    return {instruction.opcode() == Op::TypeForwardPointer ? as<ops::TypeForwardPointer>(instruction).pointer_type()
                                                           : instruction.result()};
  }

  /// In `pattern`, the first `{}` is the node and a second is the one on top of the stack.
  void record(Action action, std::uint32_t node, std::string_view pattern) {
    if (!trace_ || ref(node).id == 0) return;
    const bool is_forward = module_.opcode(constraints_.instructions[node]) == Op::TypeForwardPointer;
    const std::string subject = sentence(is_forward ? "the forward declaration of {}" : "{}", {ref(node)});
    const Ref from = stack_.empty() ? Ref{0} : ref(stack_.back().node);
    trace_->push_back({action, ref(node).id, from.id, sentence(pattern, {subject, from})});
  }

  void enter(std::uint32_t node) {
    record(Action::Push, node,
           stack_.empty() ? "Take {}, the first in the file that is not written yet."
                          : "Turn to {}, which {} needs and which is not written yet.");
    state_[node] = stack_.size();
    stack_.push_back({node});
  }

  void step() {
    const std::uint32_t node = stack_.back().node;
    const auto needs = constraints_.needs[node];
    if (stack_.back().next_need == needs.size()) {
      stack_.pop_back();
      state_[node] = written;
      free_from_depth_ = std::min(free_from_depth_, stack_.size());
      result_.order.push_back(constraints_.instructions[node]);
      record(Action::Pop, node, "Everything that {} needs is written.");
      record(Action::Append, node, "Write {}.");
      return;
    }
    const std::uint32_t need = needs[stack_.back().next_need++];
    if (state_[need] == none) return enter(need);
    if (state_[need] == written)
      return record(Action::Look, need, "Pass over {}, which {} needs: it is written already.");
    record(Action::Look, need, "A cycle: {} is still waiting on the stack, and {} needs it.");
    note_cycle(state_[need]);
  }

  void note_cycle(std::size_t depth) {
    if (depth < free_from_depth_) return;
    free_from_depth_ = stack_.size();
    std::vector<Id>& cycle = result_.cycles.emplace_back();
    for (const Frame& frame : std::span(stack_).subspan(depth)) cycle.push_back(ref(frame.node).id);
    cycle.push_back(ref(stack_[depth].node).id);
  }

  const Module& module_;
  const OrderConstraints& constraints_;
  Trace* trace_;
  std::vector<std::uint32_t> state_;
  std::vector<Frame> stack_;
  /// Frames from this depth up belong to no cycle found so far.
  std::size_t free_from_depth_ = 0;
  DeclarationOrder result_;
};

}  // namespace

OrderConstraints find_order_constraints(const Module& module) {
  OrderConstraints constraints{declaration_instructions(module)};
  const std::size_t count = constraints.instructions.size();
  std::vector<std::uint32_t> node_at(count == 0 ? 0 : constraints.instructions.back() + 1, none);
  for (std::uint32_t node = 0; node < count; ++node) node_at[constraints.instructions[node]] = node;
  const auto node_of = [&](Id id) {
    return module.index_of(id) < node_at.size() ? node_at[module.index_of(id)] : none;
  };

  std::vector<std::uint32_t> forward_declaration(count, none);
  for (std::uint32_t node = count; node-- > 0;) {
    const Instruction instruction = module[constraints.instructions[node]];
    const std::uint32_t pointer = node_of(as<ops::TypeForwardPointer>(instruction).pointer_type());
    if (instruction.opcode() == Op::TypeForwardPointer && pointer != none) forward_declaration[pointer] = node;
  }

  for (std::uint32_t node = 0; node < count; ++node) {
    const Instruction instruction = module[constraints.instructions[node]];
    const std::size_t forward_from = forward_references_from(module, instruction);
    const bool is_type = is_type_declaration(instruction.opcode());
    if (forward_declaration[node] != none) constraints.needs.add(forward_declaration[node]);
    for (const Operand& operand : instruction.operands()) {
      const std::uint32_t need =
          operand.is_use() && operand.offset < forward_from ? node_of(instruction.word(operand)) : none;
      if (need == none) continue;
      constraints.needs.add(is_type && forward_declaration[need] != none ? forward_declaration[need] : need);
    }
    constraints.needs.end_node();
  }
  return constraints;
}

DeclarationOrder order_declarations(const Module& module, const OrderConstraints& constraints, Trace* trace) {
  return OrderSearch(module, constraints, trace).run();
}

}  // namespace spirv
