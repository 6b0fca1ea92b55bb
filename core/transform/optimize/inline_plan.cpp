#include "transform/optimize/inline_plan.h"

#include <algorithm>

#include "transform/debug_info.h"
#include "transform/mentions.h"
#include "transform/optimize/single_return.h"
#include "transform/unexplained.h"

namespace spirv::optimize {
namespace {

/// How many instructions copies may add to a module, unless it has more than this itself.
constexpr std::uint32_t least_growth_limit = 250'000;

namespace why {
constexpr ReasonCode inlined{"replaced by the body of {}"};
constexpr ReasonCode dissolved{"removed: every call of it is inlined"};
constexpr ReasonCode still_needed{"kept: {} still needs it"};
constexpr ReasonCode kept_call{"kept: {} is not inlined, since {}"};
constexpr ReasonCode no_body{"it has no body that can be copied"};
constexpr ReasonCode dont_inline{"it is marked DontInline"};
constexpr ReasonCode recursive{"it is recursive, or calls a function that is"};
constexpr ReasonCode special_parameter{"its parameter {} has a decoration that an argument cannot take over"};
constexpr ReasonCode wrong_arguments{"this call has the wrong number of arguments"};
constexpr ReasonCode dead_end{"a path through it never returns, which a loop's continue construct may not hold"};
constexpr ReasonCode too_deep{"constructs would nest deeper than the limit of {}"};
constexpr ReasonCode too_large{"its copies would pass the limit of {} added instructions"};
}  // namespace why

class Planner {
 public:
  Planner(Draft& draft, InlinePlan& plan)
      : draft_(draft),
        facts_(draft.facts()),
        module_(draft.module()),
        plan_(plan),
        unexplained_(module_),
        shapes_(module_.functions().size()),
        growth_limit_(std::max(least_growth_limit, module_.size())),
        room_(growth_limit_) {}

  /// A function is weighed once all its callees are, so those in or above a cycle of calls are left over.
  void run() {
    const Adjacency calls = find_calls();
    for (FunctionIndex function = 0; function < shapes_.size(); ++function) {
      if (shapes_[function].open_calls == 0) plan_.order.push_back(function);
    }
    for (std::size_t at = 0; at < plan_.order.size(); ++at) {
      const FunctionIndex callee = plan_.order[at];
      if (!calls[callee].empty()) weigh(callee, calls[callee]);
      for (const InstructionIndex call : calls[callee]) {
        if (--shapes_[module_.function_of(call)].open_calls == 0) plan_.order.push_back(module_.function_of(call));
      }
    }
    for (FunctionIndex function = 0; function < shapes_.size(); ++function) {
      if (shapes_[function].open_calls == 0) continue;
      plan_.order.push_back(function);
      for (const InstructionIndex call : calls[function]) keep(call, why::recursive);
    }
  }

 private:
  /// A function as it will be, with the calls in it inlined.
  struct Shape {
    std::uint64_t size = 0;
    std::uint32_t depth = 0;
    std::uint32_t open_calls = 0;
    bool is_editable = false;
    bool has_dead_end = false;
  };

  Adjacency find_calls() {
    std::vector<Adjacency::Pair> pairs;
    for (const NodeIndex begin : draft_.functions()) {
      const FunctionIndex caller = module_.function_of(begin);
      shapes_[caller].is_editable = true;
      for (const Instruction call : module_.instructions(module_.functions()[caller])) {
        const FunctionIndex callee = call.opcode() == Op::FunctionCall ? module_.find_function(call.argument(0)) : none;
        if (callee == none) continue;
        pairs.push_back({callee, call.index()});
        ++shapes_[caller].open_calls;
      }
    }
    return {shapes_.size(), pairs};
  }

  void keep(InstructionIndex call, const Reason& obstacle) {
    draft_.decide(call, false, Reason(why::kept_call, {Ref{module_[call].argument(0)}, obstacle}));
  }

  bool needs_own_argument(Id parameter) const {
    return std::ranges::any_of(facts_.annotations().decorations(parameter), [](const AppliedDecoration& decoration) {
      return decoration.kind == Decoration::NonUniform || decoration.kind == Decoration::Volatile ||
             (decoration.kind == Decoration::FuncParamAttr &&
              FunctionParameterAttribute{decoration.value} == FunctionParameterAttribute::ByVal);
    });
  }

  Reason obstacle_in(FunctionIndex callee) const {
    const Function& function = module_.functions()[callee];
    if (!shapes_[callee].is_editable) return why::no_body;
    if (module_[function.begin].argument(0) & std::to_underlying(FunctionControl::DontInline)) return why::dont_inline;
    for (const NodeIndex parameter : draft_.from(draft_.next(function.begin), draft_.entry_of(function.begin))) {
      const Id id = draft_[parameter].result();
      if (needs_own_argument(id)) return {why::special_parameter, {Ref{id}}};
    }
    return obstacle_to_single_return(facts_, facts_.structure(callee));
  }

  void measure(FunctionIndex callee) {
    const Structure& structure = facts_.structure(callee);
    Shape& shape = shapes_[callee];
    shape.size += structure.graph.function.end - structure.graph.function.begin;
    for (const Construct& construct : structure.constructs) shape.depth = std::max(shape.depth, construct.depth);
    if (!returns_plainly(structure)) ++shape.depth;
    for (const BlockIndex block : structure.order) {
      const Op ending = structure.graph.endings[block].terminator;
      shape.has_dead_end |=
          structure.graph.successors[block].empty() && ending != Op::Return && ending != Op::ReturnValue;
    }
  }

  /// The construct that holds a call. One in a block that nothing leads to counts as outside them all.
  const Construct& construct_of(InstructionIndex call) const {
    const Structure& structure = facts_.structure(module_.function_of(call));
    const Position position = structure.position[module_.block_in(structure.graph.function, call)];
    return structure.constructs[position == none ? 0 : structure.home(position)];
  }

  bool is_in_continue_construct(InstructionIndex call) const {
    const std::vector<Construct>& constructs = facts_.structure(module_.function_of(call)).constructs;
    for (ConstructIndex around = construct_of(call).nearest_loop_or_continue; around != none;
         around = constructs[constructs[around].parent].nearest_loop_or_continue) {
      if (constructs[around].kind == ConstructKind::Continue) return true;
    }
    return false;
  }

  Reason obstacle_at(InstructionIndex call, const Shape& callee, std::size_t parameter_count) const {
    if (module_[call].arguments().size() != parameter_count + 1) return why::wrong_arguments;
    if (construct_of(call).depth + callee.depth > nesting_limit) return {why::too_deep, {nesting_limit}};
    return callee.has_dead_end && is_in_continue_construct(call) ? why::dead_end : Reason();
  }

  /// What needs a function besides the calls that are inlined, or `none`.
  InstructionIndex other_user_of(const Function& function) const {
    for (const InstructionIndex index : facts_.users(function.id)) {
      const Instruction user = module_[index];
      const bool is_own_definition = function.begin < index && index < function.end &&
                                     is_debug_instruction(module_, user, ShaderDebugOp::DebugFunctionDefinition);
      const bool only_mentions = user.opcode() == Op::Name ||
                                 (only_annotates(module_, user, function.id) && !draft_.node(function.begin).is_pinned);
      const bool only_calls =
          plan_.is_inlined[index] && !std::ranges::contains(user.arguments().subspan(1), function.id);
      if (!only_calls && !only_mentions && !is_own_definition) return index;
    }
    return unexplained_.mention_of(function.id);
  }

  void weigh(FunctionIndex callee, std::span<const InstructionIndex> calls) {
    if (const Reason obstacle = obstacle_in(callee)) {
      for (const InstructionIndex call : calls) keep(call, obstacle);
      return;
    }
    measure(callee);
    const Function& function = module_.functions()[callee];
    std::size_t parameter_count = 0;
    for (NodeIndex at = draft_.next(function.begin); draft_.opcode(at) != Op::Label; at = draft_.next(at))
      ++parameter_count;
    std::vector<InstructionIndex> chosen;
    for (const InstructionIndex call : calls) {
      const Reason obstacle = obstacle_at(call, shapes_[callee], parameter_count);
      if (obstacle) keep(call, obstacle);
      if (!obstacle) chosen.push_back(call);
      plan_.is_inlined[call] = !obstacle;
    }
    if (chosen.empty()) return;
    const InstructionIndex other_user = other_user_of(function);
    const std::uint64_t growth = shapes_[callee].size * (chosen.size() - (other_user == none ? 1 : 0));
    if (growth > room_) {
      for (const InstructionIndex call : chosen) {
        plan_.is_inlined[call] = false;
        keep(call, Reason(why::too_large, {growth_limit_}));
      }
      return;
    }
    room_ -= growth;
    for (const InstructionIndex call : chosen) accept(call, callee);
    plan_.functions[callee].dissolves = other_user == none;
    draft_.decide(function.begin, other_user == none,
                  other_user == none ? Reason(why::dissolved) : Reason(why::still_needed, {InstructionAt{other_user}}));
  }

  void accept(InstructionIndex call, FunctionIndex callee) {
    Shape& caller = shapes_[module_.function_of(call)];
    caller.size += shapes_[callee].size;
    caller.depth = std::max(caller.depth, construct_of(call).depth + shapes_[callee].depth);
    caller.has_dead_end |= shapes_[callee].has_dead_end;
    ++plan_.functions[callee].inlined_calls;
    plan_.functions[module_.function_of(call)].has_calls_to_inline = true;
    draft_.decide(call, true, Reason(why::inlined, {Ref{module_[call].argument(0)}}));
  }

  Draft& draft_;
  const Facts& facts_;
  const Module& module_;
  InlinePlan& plan_;
  Unexplained unexplained_;
  std::vector<Shape> shapes_;
  std::uint32_t growth_limit_;
  std::uint64_t room_;
};

}  // namespace

InlinePlan::InlinePlan(Draft& draft) : functions(draft.module().functions().size()), is_inlined(draft.module().size()) {
  Planner(draft, *this).run();
}

}  // namespace spirv::optimize
