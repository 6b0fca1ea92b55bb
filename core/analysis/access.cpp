#include "analysis/access.h"

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/types.h"

namespace spirv {
namespace {

constexpr Access reads{true, false};
constexpr Access writes{false, true};
constexpr Access escapes{true, true};

/// What an instruction does with a pointer or an image: something itself, or whatever is done with another value.
struct Handling {
  Access access;
  InstructionIndex same_as = none;
};

bool is_handle(const Module& module, Instruction type) { return is_pointer(type) || is_opaque(module, type); }

/// Parameters follow their `OpFunction`, though line instructions may stand between them.
Adjacency find_parameters(const Module& module) {
  Adjacency parameters;
  for (const Function& function : module.functions()) {
    const InstructionIndex body = function.block_count == 0 ? function.begin : module.blocks(function).front().begin;
    for (InstructionIndex index = function.begin; index < body; ++index) {
      if (module.opcode(index) == Op::FunctionParameter) parameters.add(index);
    }
    parameters.end_node();
  }
  return parameters;
}

Access access_by_name(std::string_view name, Access otherwise) {
  if (name.contains("Load") || name.starts_with("vload") || name.starts_with("Interpolate")) return reads;
  if (name.contains("Store") || name == "OpImageWrite" || name == "OpAtomicFlagClear") return writes;
  return otherwise;
}

class HandleFlow {
 public:
  explicit HandleFlow(const Module& module)
      : module_(module), parameters_(find_parameters(module)), access_(module.size()) {
    std::vector<Adjacency::Pair> sources;
    for (const Instruction user : module) {
      if (user.opcode() == Op::FunctionCall && module.find_function(user.argument(0)) != none) {
        // A function stands for the pointers that it returns.
        sources.push_back({user.index(), module.index_of(user.argument(0))});
      }
      for_each_handle(user, [&](InstructionIndex handle, Handling handling) {
        access_[handle] = access_[handle] | handling.access;
        if (handling.same_as != none) sources.push_back({handling.same_as, handle});
      });
    }
    propagate(Adjacency(module.size(), sources));
  }

  /// Calls `visit(definition, handling)` for each pointer or image among an instruction's operands.
  template <typename Visit>
  void for_each_handle(Instruction user, Visit visit) const {
    const std::size_t first_argument = user.words().size() - user.arguments().size();
    for (const Operand& operand : user.operands()) {
      if (operand.category != OperandCategory::Id) continue;
      const Instruction definition = module_.definition(user.word(operand));
      const Instruction type = module_.definition(definition.type());
      if (definition.opcode() == Op::Function || !is_handle(module_, type)) continue;
      visit(definition.index(), handling(user, operand.offset - first_argument, is_pointer(type)));
    }
  }

  Access access(Handling handling) const {
    return handling.same_as == none ? handling.access : access_[handling.same_as];
  }

 private:
  Handling handling(Instruction user, std::size_t argument, bool is_address) const {
    const InstructionSpec& spec = *find_instruction(user.opcode());
    const Instruction result_type = module_.definition(user.type());
    switch (user.opcode()) {
      case Op::Load:
        return is_opaque(module_, result_type) && !is_pointer(result_type) ? Handling{{}, user.index()}
                                                                           : Handling{reads};
      case Op::Store:
        if (argument == 0) return {writes};
        return is_address ? Handling{escapes} : Handling{reads, module_.index_of(user.argument(0))};
      case Op::CopyMemory:
      case Op::CopyMemorySized: return {argument == 0 ? writes : reads};
      case Op::FunctionCall: return passed_to(module_.find_function(user.argument(0)), argument - 1);
      case Op::ReturnValue: {
        const FunctionIndex function = module_.function_of(user.index());
        return {{}, function == none ? none : module_.functions()[function].begin};
      }
      case Op::ArrayLength:
      case Op::UntypedArrayLengthKHR:
      case Op::PtrEqual:
      case Op::PtrNotEqual:
      case Op::PtrDiff:
      case Op::LifetimeStart:
      case Op::LifetimeStop: return {};
      default: break;
    }
    if (is_extended(user.opcode())) return {access_by_extended(user)};
    if (section_of(module_, user.index()) < Section::Declarations) return {};
    if (is_variable(user.opcode())) return {escapes};
    if (spec.op_class != OpClass::Atomic && is_handle(module_, result_type)) return {{}, user.index()};
    return {access_by_name(spec.name, is_address ? escapes : reads)};
  }

  Handling passed_to(FunctionIndex callee, std::size_t parameter) const {
    if (callee == none || parameter >= parameters_[callee].size()) return {escapes};
    return {{}, parameters_[callee][parameter]};
  }

  Access access_by_extended(Instruction user) const {
    const ExtSet set = extended_set_of(module_, user);
    if (is_non_semantic(set) || is_debug_info(set)) return {};
    const InstructionSpec* spec = find_instruction(set, user.argument(1));
    if (!spec) return escapes;
    // The other pointers that GLSL.std.450 and OpenCL.std take receive a second result.
    return spec->name == "printf" || spec->name == "prefetch" ? reads : access_by_name(spec->name, writes);
  }

  /// An access to a derived value is an access to its sources. Each value changes at most twice.
  void propagate(const Adjacency& sources) {
    std::vector<InstructionIndex> pending;
    for (InstructionIndex index = 0; index < access_.size(); ++index) {
      if (access_[index] != Access()) pending.push_back(index);
    }
    while (!pending.empty()) {
      const InstructionIndex derived = pending.back();
      pending.pop_back();
      for (const InstructionIndex source : sources[derived]) {
        const Access widened = access_[source] | access_[derived];
        if (std::exchange(access_[source], widened) != widened) pending.push_back(source);
      }
    }
  }

  const Module& module_;
  /// Empty for a function without a body.
  Adjacency parameters_;
  std::vector<Access> access_;
};

}  // namespace

GlobalAccesses::GlobalAccesses(const Module& module, const DeclarationGraph& graph) {
  const HandleFlow flow(module);
  for (const Declaration& declaration : graph.nodes) {
    for (const Instruction user : instructions_of(module, declaration)) {
      flow.for_each_handle(user, [&](InstructionIndex handle, Handling handling) {
        const DeclarationIndex variable = graph.by_instruction[handle];
        if (variable == none || graph.nodes[variable].kind != DeclarationKind::Variable) return;
        const Access access = flow.access(handling);
        mentions_.add(variable << 2 | (access.read ? 1 : 0) | (access.written ? 2 : 0));
      });
    }
    mentions_.end_node();
  }
}

}  // namespace spirv
