// A variable pointer is one that is chosen at run time. What it may lead to is limited, so this follows every pointer
// forward, through chains, choices, calls and memory.
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

/// What is known of a pointer. Each field only ever grows, so a node is visited a few times at most.
struct Pointed {
  /// The variable that it leads into, and another if there may be one.
  Id variable = 0;
  Id other_variable = 0;
  bool is_variable = false;
  bool is_in_matrix = false;
  /// It points to all of an array of blocks, which its type does not say if it is untyped.
  bool is_block_array = false;
  /// It comes from one that has been reported.
  bool is_blamed = false;

  bool operator==(const Pointed&) const = default;
  void add_variable(Id id) {
    if (variable == 0) variable = id;
    if (other_variable == 0 && id != variable) other_variable = id;
  }
};

bool makes_variable_pointer(Op opcode) {
  using enum Op;
  return opcode == Select || opcode == Phi || opcode == FunctionCall || opcode == Load || opcode == ConstantNull ||
         opcode == PtrAccessChain || opcode == UntypedPtrAccessChainKHR || opcode == UntypedInBoundsPtrAccessChainKHR;
}

/// There is a node for each instruction, and after those one for the contents of each, should it be a variable.
class PointerFlow {
 public:
  explicit PointerFlow(Context& context)
      : context_(context), module_(context.module()), nodes_(std::size_t{module_.size()} * 2) {}

  void run() {
    Id function = 0;
    for (const Instruction at : module_) {
      if (at.opcode() == Op::Function) function = at.result();
      if (context_.is_sound(at)) connect(at, function);
    }
    flows_ = Adjacency(nodes_.size(), edges_);
    spread();
    for (const Instruction at : module_) {
      if (!context_.is_faulted(at)) check(at);
    }
  }

 private:
  bool is_pointer(Id value) const {
    const Type type = context_.type_of(value);
    return type.is_pointer() && type.storage_class() != StorageClass::PhysicalStorageBuffer;
  }
  void flow(Id from, std::uint32_t to) {
    if (to != none && is_pointer(from)) edges_.push_back({module_.index_of(from), to});
  }
  std::uint32_t contents_of(Id pointer) const {
    const Instruction origin = pointer_origin(context_, pointer);
    return origin ? module_.size() + origin.index() : none;
  }

  void connect_call(Instruction call) {
    InstructionIndex parameter = module_.index_of(call.argument(0));
    for (const Id argument : call.arguments().subspan(1)) {
      do ++parameter;
      while (parameter < module_.size() && is_line(module_.opcode(parameter)));
      if (parameter >= module_.size() || module_.opcode(parameter) != Op::FunctionParameter) break;
      flow(argument, parameter);
    }
    flow(call.argument(0), call.index());
  }

  /// What the instruction that makes a pointer says of where it leads.
  void describe(Instruction at, Pointed& node) const {
    const ChainParts chain = access_chain(at);
    Type type = chain.base_type != 0 ? context_.type(chain.base_type)
                : chain.base != 0    ? context_.type_of(chain.base).pointee()
                                     : held_type(context_, at);
    for (const Id index : chain.indexes) {
      node.is_in_matrix |= type.is_matrix();
      type = context_.constants().part_picked(type, index);
    }
    node.is_variable = makes_variable_pointer(at.opcode());
    node.is_in_matrix |= node.is_variable && chain.base_type != 0 && context_.type(chain.base_type).is_matrix();
    node.is_block_array = type.is_array() && is_block(context_, type.element());
  }

  void connect(Instruction at, Id function) {
    const Op opcode = at.opcode();
    if (opcode == Op::Store && is_pointer(at.argument(1))) flow(at.argument(1), contents_of(at.argument(0)));
    if (opcode == Op::ReturnValue) flow(at.argument(0), module_.index_of(function));
    if (opcode == Op::FunctionCall) connect_call(at);
    if (!is_pointer(at.result())) return;
    Pointed& node = nodes_[at.index()];
    describe(at, node);
    if (is_variable(opcode)) {
      node.variable = at.result();
      flow(at.argument(opcode == Op::Variable ? 1 : 2), module_.size() + at.index());
    } else if (opcode == Op::Load) {
      if (contents_of(at.argument(0)) != none) edges_.push_back({contents_of(at.argument(0)), at.index()});
    } else if (opcode == Op::Select || opcode == Op::Phi) {
      for (const Id choice : at.arguments()) flow(choice, at.index());
    } else {
      flow(base_pointer(at), at.index());
    }
    pending_.push_back(at.index());
  }

  void spread() {
    while (!pending_.empty()) {
      const std::uint32_t from = pending_.back();
      const Pointed source = nodes_[from];
      pending_.pop_back();
      for (const std::uint32_t to : flows_[from]) {
        Pointed& node = nodes_[to];
        const Pointed before = node;
        node.add_variable(source.variable);
        node.add_variable(source.other_variable);
        node.is_variable |= source.is_variable;
        node.is_in_matrix |= source.is_in_matrix;
        node.is_block_array |= source.is_block_array && (to >= module_.size() || access_chain(module_[to]).base == 0);
        node.is_blamed |= source.is_blamed;
        if (node != before) pending_.push_back(to);
      }
    }
  }

  bool is_unblamed_variable_pointer(Id id) const {
    const InstructionIndex index = module_.index_of(id);
    return index != none && nodes_[index].is_variable && !nodes_[index].is_blamed;
  }

  void check_use(Instruction at) {
    const Op opcode = at.opcode();
    const Id pointer = at.argument(opcode == Op::UntypedArrayLengthKHR ? 1 : 0);
    if (!is_unblamed_variable_pointer(pointer)) return;
    const Type moved = opcode == Op::Load ? context_.result_type(at) : context_.type_of(at.argument(1));
    if (opcode == Op::ArrayLength || opcode == Op::UntypedArrayLengthKHR) {
      context_.error(code::variable_pointer, at, "{} is a variable pointer, which {} does not take.",
                     {Ref{pointer}, opcode});
    } else if (moved.contains(TypeKind::Matrix)) {
      context_.error(code::variable_pointer, at,
                     "{} is a variable pointer, which may not point to a matrix or to what holds one.", {Ref{pointer}});
    }
  }

  void check(Instruction at) {
    const Op opcode = at.opcode();
    if (opcode == Op::ArrayLength || opcode == Op::UntypedArrayLengthKHR || opcode == Op::Load || opcode == Op::Store)
      check_use(at);
    if (opcode == Op::Function || !is_unblamed_variable_pointer(at.result())) return;
    const Pointed& node = nodes_[at.index()];
    const char* fault = node.is_block_array ? "to an array of blocks"
                        : context_.result_type(at).pointee().contains(TypeKind::Matrix)
                            ? "to a matrix or to what holds one"
                        : node.is_in_matrix ? "into a matrix"
                                            : nullptr;
    if (fault) {
      context_.error(code::variable_pointer, at, "{} is a variable pointer, which may not point {}.", {at, fault});
    } else if ((opcode == Op::Select || opcode == Op::Phi) && node.other_variable != 0 &&
               !context_.has(Capability::VariablePointers)) {
      context_
          .error(
              code::variable_pointer, at,
              "{} may point into {} or {}, and choosing between two variables needs the capability VariablePointers.",
              {at, Ref{std::min(node.variable, node.other_variable)},
               Ref{std::max(node.variable, node.other_variable)}})
          .declaring(Capability::VariablePointers);
    } else {
      return;
    }
    nodes_[at.index()].is_blamed = true;
    pending_.push_back(at.index());
    spread();
  }

  Context& context_;
  const Module& module_;
  std::vector<Pointed> nodes_;
  std::vector<Adjacency::Pair> edges_;
  Adjacency flows_;
  std::vector<std::uint32_t> pending_;
};

}  // namespace

void check_variable_pointers(Context& context) {
  if (context.has(Capability::VariablePointersStorageBuffer) && is_logical(context, StorageClass::StorageBuffer))
    PointerFlow(context).run();
}

}  // namespace spirv::validate
