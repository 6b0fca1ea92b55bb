// Lowers functions, blocks and calls. The machine always runs the lanes that are at the earliest step, and blocks are
// laid out in structured order, so lanes that part at a branch meet again at its merge block.
#include "grammar/opcodes.h"
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

/// A longer value is left out of a trace.
constexpr std::size_t most_slots_recorded = 64;

class FunctionLowering {
 public:
  FunctionLowering(Lowering& lowering, FunctionIndex index)
      : lowering_(lowering),
        module_(lowering.module),
        structure_(lowering.facts.structure(index)),
        own_(lowering.callees[index]) {}
  void lower();

 private:
  struct Edge {
    Label label;
    BlockIndex to;
  };

  Value variable_for(Instruction definition);
  Label label_toward(Id target);
  void add_edges(BlockIndex from);
  void lower_switch();
  void lower_call();
  void lower_extended();
  bool lower_control();
  void lower_instruction(Instruction instruction, BlockIndex block);
  void record(std::uint32_t depth_change, Id shown);

  Lowering& lowering_;
  const Module& module_;
  const Structure& structure_;
  Callee& own_;
  /// By block.
  std::vector<Label> labels_;
  /// Those of the current terminator that lead to phis.
  std::vector<Edge> edges_;
  std::vector<Label> edge_to_;
};

/// The slots of a phi or a parameter, which several places write.
Value FunctionLowering::variable_for(Instruction definition) {
  if (!lowering_.has_value(definition.result()))
    lowering_.define(definition, lowering_.fresh_value(lowering_.slots_of(lowering_.types[definition.type()])));
  return lowering_.value(definition.result());
}

Label FunctionLowering::label_toward(Id target) {
  const BlockIndex block = block_labelled(module_, structure_.graph.function, target);
  if (block == none) {
    lowering_.refuse("{} is no block of this function.", {Ref{target}});
    return 0;
  }
  InstructionIndex first = structure_.graph.blocks[block].begin + 1;
  while (first < module_.size() && (is_line(module_.opcode(first)) || is_extended(module_.opcode(first)))) ++first;
  if (first == module_.size() || module_.opcode(first) != Op::Phi) return labels_[block];
  if (edge_to_[block] == none) {
    edge_to_[block] = lowering_.new_label();
    edges_.push_back({edge_to_[block], block});
  }
  return edge_to_[block];
}

/// Each edge to a block with phis gets steps of its own, which give all the phis their values at once.
void FunctionLowering::add_edges(BlockIndex from) {
  for (const Edge& edge : std::exchange(edges_, {})) {
    edge_to_[edge.to] = none;
    lowering_.place(edge.label);
    Value targets;
    Value sources;
    for (const Instruction phi : module_.instructions(structure_.graph.blocks[edge.to])) {
      if (phi.opcode() == Op::Label || is_line(phi.opcode()) || is_extended(phi.opcode())) continue;
      if (phi.opcode() != Op::Phi) break;
      std::size_t pair = 0;
      while (pair < phi.arguments().size() && phi.argument(pair + 1) != structure_.label(from)) pair += 2;
      for (const Slot slot : variable_for(phi)) targets.push_back(slot);
      for (const Slot slot : lowering_.value(phi.argument(pair))) sources.push_back(lowering_.snapshot(slot));
      if (targets.size() != sources.size()) lowering_.refuse("{} has no value for this branch.", {Ref{phi.result()}});
    }
    for (std::size_t index = 0; index < targets.size() && !lowering_.is_refused(); ++index)
      lowering_.copy(targets[index], sources[index]);
    lowering_.charge(targets.size() / 8);
    lowering_.end_run(Code::Jump, labels_[edge.to]);
  }
}

void FunctionLowering::lower_switch() {
  const Instruction choice = lowering_.instruction;
  const Number selector = lowering_.operand(0)[0];
  const std::size_t literal_words = selector.format.width == 64 ? 2 : 1;
  const std::uint32_t words = lowering_.add_words({0, label_toward(choice.argument(1))});
  for (std::size_t at = 2; at + literal_words < choice.arguments().size(); at += literal_words + 1) {
    lowering_.add_words({static_cast<Word>(choice.argument(at) & selector.format.all_bits()),
                         literal_words == 2 ? choice.argument(at + 1) : 0,
                         label_toward(choice.argument(at + literal_words))});
    ++lowering_.program.words[words];
  }
  lowering_.charge(lowering_.program.words[words] / 8);
  lowering_.end_run(Code::Switch, lowering_.use(selector.low), lowering_.use(selector.high), words);
}

void FunctionLowering::lower_call() {
  const Instruction instruction = lowering_.instruction;
  const FunctionIndex function = module_.find_function(instruction.argument(0));
  if (function == none || lowering_.callees[function].entry == none)
    return lowering_.refuse("{} cannot be called: it is recursive, or has no body.", {Ref{instruction.argument(0)}});
  std::vector<Value> arguments;
  for (const Id argument : instruction.arguments().subspan(1)) {
    arguments.push_back(lowering_.value(argument));
    if (!lowering_.types.of_value(argument).pointee().without_arrays().is_matrix()) continue;
    if (lowering_.pointer(argument).target.packing == Packing::Decorated)
      lowering_.refuse("Passing a pointer to a matrix in a buffer is not supported.");
  }
  record(1, 0);
  lowering_.define(call(lowering_, lowering_.callees[function], arguments, own_.call_path));
}

void FunctionLowering::lower_extended() {
  const Instruction instruction = lowering_.instruction;
  const ExtSet set = module_.extended_set(instruction.argument(0));
  const Word number = instruction.argument(1);
  const std::span<const Id> operands =
      instruction.arguments().subspan(std::min<std::size_t>(2, instruction.arguments().size()));
  if (set == ExtSet::Glsl && lower_glsl(lowering_, GlslOp{number}, operands)) return;
  if (set == ExtSet::OpenCl && lower_opencl(lowering_, OpenClOp{number}, operands)) return;
  const InstructionSpec* spec = find_instruction(set, number);
  lowering_.refuse("The extended instruction {} is not supported.", {spec ? Part(spec->name) : Part(number)});
}

bool FunctionLowering::lower_control() {
  const Instruction instruction = lowering_.instruction;
  switch (instruction.opcode()) {
    case Op::Label: break;
    case Op::Phi: variable_for(instruction); break;
    case Op::Branch: lowering_.end_run(Code::Jump, label_toward(instruction.argument(0))); break;
    case Op::BranchConditional: {
      const Slot condition = lowering_.use(lowering_.operand(0)[0].low);
      const Label if_true = label_toward(instruction.argument(1));
      lowering_.end_run(Code::Branch, condition, if_true, label_toward(instruction.argument(2)));
      break;
    }
    case Op::Switch: lower_switch(); break;
    case Op::ReturnValue: {
      const Value value = lowering_.value(instruction.argument(0));
      for (std::size_t index = 0; index < std::min(value.size(), own_.result.size()); ++index)
        lowering_.copy(own_.result[index], value[index]);
      [[fallthrough]];
    }
    case Op::Return: lowering_.end_run(Code::Return, lowering_.use(own_.return_label)); break;
    case Op::Kill:
    case Op::TerminateInvocation: lowering_.end_run(Code::End); break;
    case Op::Unreachable: lowering_.end_run(Code::Unreachable); break;
    case Op::DemoteToHelperInvocation: lowering_.emit(Code::Demote, 0); break;
    case Op::IsHelperInvocationEXT: lowering_.define(Value{lowering_.step(Code::NotEqual, helper_slot)}); break;
    case Op::FunctionCall: lower_call(); break;
    case Op::ExtInst: lower_extended(); break;
    default: return false;
  }
  return true;
}

void FunctionLowering::record(std::uint32_t depth_change, Id shown) {
  if (!lowering_.request.traced || lowering_.is_refused()) return;
  const Instruction instruction = lowering_.instruction;
  const Type type = lowering_.types.of_value(shown);
  const bool is_shown =
      lowering_.shapes.slots(type) <= most_slots_recorded && !type.contains(Trait::Opaque) && !type.is_pointer();
  const Value value = is_shown ? lowering_.value(shown) : Value();
  const Op opcode = instruction.opcode();
  const bool has_pointer =
      opcode == Op::Load || opcode == Op::Store || (opcode >= Op::AtomicLoad && opcode <= Op::AtomicXor);
  const Pointer pointer = has_pointer ? lowering_.pointer(instruction.argument(0)) : Pointer();
  const auto bytes = static_cast<Word>(lowering_.shapes.size(pointer.target));
  const std::uint32_t words = lowering_.add_words({shown, bytes, static_cast<Word>(value.size())});
  for (const Slot slot : value) lowering_.add_words({lowering_.use(slot)});
  lowering_.emit(Code::Record, depth_change, lowering_.use(pointer.offset), lowering_.use(pointer.region), words);
}

void FunctionLowering::lower_instruction(Instruction instruction, BlockIndex block) {
  const Op opcode = instruction.opcode();
  const ExtSet set = is_extended(opcode) ? module_.extended_set(instruction.argument(0)) : ExtSet::Unknown;
  if (is_line(opcode) || is_merge(opcode) || opcode == Op::Nop || opcode == Op::AssumeTrueKHR || is_non_semantic(set) ||
      is_debug_info(set))
    return;
  lowering_.begin(instruction);
  lowering_.charge(opcode != Op::Label);
  const bool ends_block = is_terminator(opcode);
  if (ends_block) {
    const bool has_value = opcode == Op::ReturnValue || opcode == Op::BranchConditional || opcode == Op::Switch;
    record(opcode == Op::Return || opcode == Op::ReturnValue ? -1 : 0, has_value ? instruction.argument(0) : 0);
  }
  const bool is_known = lower_control() || lower_memory(lowering_) || lower_composite(lowering_) ||
                        lower_arithmetic(lowering_) || lower_exchange(lowering_) || lower_image(lowering_) ||
                        lower_synchronisation(lowering_);
  if (!is_known) lowering_.refuse_opcode();
  if (ends_block) add_edges(block);
  if (!ends_block) record(0, opcode == Op::Store ? instruction.argument(1) : instruction.result());
  if (lowering_.request.finds_non_finite && lowering_.has_value(instruction.result()) &&
      lowering_.result_type().scalar().is_float()) {
    for (const Number& number : lowering_.numbers(instruction.result()))
      lowering_.emit(Code::CheckFinite, 0, lowering_.use(number.low), lowering_.use(number.high),
                     lowering_.add_computation({Op::IsFinite, bool_format, {{{0, number.format}}}}));
  }
  lowering_.end();
}

void FunctionLowering::lower() {
  const Function& function = structure_.graph.function;
  const Label entry = lowering_.new_label();
  lowering_.place(entry);
  lowering_.begin(module_[function.begin]);
  own_.return_label = lowering_.fresh();
  if (lowering_.has_barriers) own_.call_path = lowering_.fresh();
  own_.result = lowering_.fresh_value(lowering_.slots_of(lowering_.result_type()));
  for (const Instruction parameter : module_.instructions(function.begin, structure_.graph.blocks[0].begin)) {
    if (parameter.opcode() == Op::FunctionParameter) own_.parameters.push_back(variable_for(parameter));
  }
  lowering_.end();
  edge_to_.assign(function.block_count, none);
  for (BlockIndex block = 0; block < function.block_count; ++block) labels_.push_back(lowering_.new_label());
  for (const BlockIndex index : structure_.order) {
    const Block& block = structure_.graph.blocks[index];
    lowering_.place(labels_[index]);
    const InstructionIndex end = block.terminator == none ? block.end : block.terminator + 1;
    for (const Instruction instruction : module_.instructions(block.begin, end)) lower_instruction(instruction, index);
    if (block.terminator == none) lowering_.end_run(Code::Unreachable);
  }
  own_.entry = entry;
}

}  // namespace

Value call(Lowering& lowering, const Callee& callee, std::span<const Value> arguments, Slot call_path) {
  for (std::size_t position = 0; position < std::min(arguments.size(), callee.parameters.size()); ++position) {
    const Value& parameter = callee.parameters[position];
    for (std::size_t index = 0; index < std::min(parameter.size(), arguments[position].size()); ++index)
      lowering.copy(parameter[index], arguments[position][index]);
    lowering.charge(parameter.size() / 8);
  }
  const Label after = lowering.new_label();
  lowering.copy(callee.return_label, lowering.constant(after));
  if (lowering.has_barriers) {
    const Slot mixed = lowering.step(Code::Multiply, call_path, lowering.constant(0x9e3779b1));
    lowering.copy(callee.call_path, lowering.step(Code::Add, mixed, lowering.constant(after)));
  }
  lowering.end_run(Code::Jump, callee.entry);
  lowering.place(after);
  Value result = callee.result;
  for (Slot& slot : result) slot = lowering.snapshot(slot);
  return result;
}

void lower_functions(Lowering& lowering, FunctionIndex entry) {
  const Module& module = lowering.module;
  std::vector<bool> is_seen(module.functions().size());
  // Each function with the next of its instructions to look at.
  std::vector<std::pair<FunctionIndex, InstructionIndex>> stack{{entry, module.functions()[entry].begin}};
  is_seen[entry] = true;
  while (!stack.empty()) {
    const auto [index, next] = stack.back();
    const Function& function = module.functions()[index];
    if (next == function.end) {
      if (function.block_count != 0) FunctionLowering(lowering, index).lower();
      stack.pop_back();
      continue;
    }
    ++stack.back().second;
    const FunctionIndex callee =
        module.opcode(next) == Op::FunctionCall ? module.find_function(module[next].argument(0)) : none;
    if (callee == none || is_seen[callee]) continue;
    is_seen[callee] = true;
    stack.emplace_back(callee, module.functions()[callee].begin);
  }
}

}  // namespace spirv::run
