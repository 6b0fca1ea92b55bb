// Carries out an `InlinePlan`, callees first. The last call of a function that nothing else needs takes the body itself
// and not a copy, so that its instructions keep their ids and a chain of calls takes linear time.
#include <algorithm>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "transform/debug_info.h"
#include "transform/optimize/flow.h"
#include "transform/optimize/inline_plan.h"
#include "transform/optimize/single_return.h"
#include "transform/optimize/spills.h"

namespace spirv::optimize {
namespace {

/// A function that is ready to be inlined: its variables come first and have no initializers, and its only return comes
/// last.
struct Body {
  NodeIndex function = none;
  NodeIndex entry = none;
  /// The entry's label if it has no variable.
  NodeIndex last_variable = none;
  NodeIndex last_label = none;
  NodeIndex exit = none;
  /// Its `DebugFunctionDefinition`, which is true of no caller; or `none`.
  NodeIndex definition = none;
};

class Inliner {
 public:
  explicit Inliner(Draft& draft)
      : draft_(draft),
        module_(draft.module()),
        plan_(draft),
        bodies_(module_.functions().size()),
        is_structured_(declares_capability(module_, Capability::Shader) ||
                       !declares_capability(module_, Capability::Kernel)),
        has_sampled_images_(std::ranges::contains(draft.types().all(), TypeKind::SampledImage, &Type::kind)) {}

  void run() {
    for (const FunctionIndex function : plan_.order) {
      const InlinePlan::Callee& planned = plan_.functions[function];
      if (planned.inlined_calls == 0 && !planned.has_calls_to_inline) continue;
      Body& body = bodies_[function];
      body.function = module_.functions()[function].begin;
      draft_.turn_to(body.function);
      if (planned.inlined_calls != 0) make_single_return(draft_, body.function, is_structured_);
      body.entry = body.last_variable = draft_.entry_of(body.function);
      if (planned.inlined_calls != 0) prepare_entry(body);
      inline_into(body);
    }
    for (const Body& body : bodies_) {
      if (body.function == none || draft_.node(body.function).is_removed) continue;
      draft_.turn_to(body.function);
      if (has_sampled_images_) repeat_sampled_images(draft_, body.function);
      mend_debug_information(body);
    }
  }

 private:
  /// A `DebugDeclare` may name only a variable or a parameter, and a `DebugFunctionDefinition` belongs in the first
  /// block.
  void mend_debug_information(const Body& body) {
    NodeIndex entry_end = none;
    for (const NodeIndex index : draft_.from(body.entry)) {
      const Op opcode = draft_.opcode(index);
      if (entry_end == none && (is_merge(opcode) || is_terminator(opcode))) entry_end = index;
      if (is_debug_instruction(module_, draft_[index], ShaderDebugOp::DebugDeclare)) {
        const Id declared = as<ops::shader_debug::DebugDeclare>(draft_.refresh(index)).variable();
        const Op origin = draft_.definition(declared).opcode();
        if (!is_variable(origin) && origin != Op::FunctionParameter) draft_.remove(index);
      } else if (entry_end != none &&
                 is_debug_instruction(module_, draft_[index], ShaderDebugOp::DebugFunctionDefinition)) {
        draft_.move(index, index, entry_end);
      }
    }
  }

  /// An initializer would run once for the caller, and has to run once for each call.
  void prepare_entry(Body& body) {
    std::vector<NodeIndex> initialized;
    for (const NodeIndex index : draft_.from(draft_.next(body.entry))) {
      if (is_terminator(draft_.opcode(index))) break;
      if (is_debug_instruction(module_, draft_[index], ShaderDebugOp::DebugFunctionDefinition)) body.definition = index;
      if (!is_variable(draft_.opcode(index))) continue;
      draft_.move(index, index, draft_.next(std::exchange(body.last_variable, index)));
      if (draft_[index].arguments().size() == (draft_.opcode(index) == Op::Variable ? 2 : 3))
        initialized.push_back(index);
    }
    const NodeIndex first_statement = draft_.next(body.last_variable);
    for (const NodeIndex index : initialized) {
      const Instruction variable = draft_[index];
      draft_.add(first_statement, Op::Store, 0, {variable.result(), variable.arguments().back()});
      draft_.rewrite(index, variable.opcode(), variable.type(),
                     variable.arguments().first(variable.arguments().size() - 1));
    }
  }

  void inline_into(Body& caller) {
    const Flow flow(draft_, caller.function);
    // By block: the label of the piece that ends with its terminator.
    std::vector<Id> tails;
    tails.reserve(flow.blocks.size());
    for (const Block& block : flow.blocks) tails.push_back(inline_in_block(caller, block));
    for (const Block& block : flow.blocks) {
      for (const NodeIndex phi : phis_of(draft_, block.begin)) {
        draft_.map_uses(phi, [&](Id id, std::size_t) {
          return draft_.definition(id).opcode() == Op::Label ? tails[draft_.defining(id).block] : id;
        });
      }
    }
    caller.last_label = draft_.node_of(tails.back());
    caller.exit = flow.blocks.back().terminator;
  }

  Id inline_in_block(Body& caller, const Block& block) {
    Id label = block.label;
    // The debug scope and line that are in force, which the callee's own would end.
    std::array<NodeIndex, 2> markers{none, none};
    // Inlining moves what is around a call, so the walk is over before any of that.
    nodes_.clear();
    for (const NodeIndex index : draft_.from(block.begin, block.terminator)) nodes_.push_back(index);
    for (const NodeIndex index : nodes_) {
      if (is_debug_marker(module_, draft_[index])) {
        markers[ShaderDebugOp{draft_[index].argument(1)} >= ShaderDebugOp::DebugLine ? 1 : 0] = index;
      }
      if (index >= module_.size() || !plan_.is_inlined[index]) continue;
      const FunctionIndex function = module_.find_function(module_[index].argument(0));
      const Body& callee = bodies_[function];
      const bool heads_loop =
          label == block.label && block.merge != none && draft_.opcode(block.merge) == Op::LoopMerge;
      if (heads_loop && callee.last_label != callee.entry) label = end_header(block, index);
      const bool is_last = --plan_.functions[function].inlined_calls == 0 && plan_.functions[function].dissolves;
      const Spliced spliced = is_last ? take(caller, callee, index, label) : copy(caller, callee, index, label);
      for (const NodeIndex marker : markers) {
        if (marker != none) draft_.link(draft_.duplicate(marker), index);
      }
      finish_call(index, spliced.value);
      label = spliced.last_label;
    }
    return label;
  }

  /// A loop's merge instruction has to stay in the block that the back edge goes to. Gives the label of the rest.
  Id end_header(const Block& header, NodeIndex before) {
    const NodeIndex rest = draft_.make(Op::Label);
    const Id label = draft_[rest].result();
    draft_.move(header.merge, header.merge, before);
    draft_.map_uses(header.merge, [&](Id id, std::size_t) { return id == header.label ? label : id; });
    draft_.add(before, Op::Branch, 0, {label});
    draft_.link(rest, before);
    return label;
  }

  struct Spliced {
    /// What the callee returns, or 0.
    Id value;
    Id last_label;
  };

  /// Calls `bind(node, id)` for each parameter with its argument, and for the entry's label with the call's block.
  template <typename Bind>
  void bind_arguments(const Body& callee, NodeIndex call, Id label, Bind bind) {
    std::size_t position = 1;
    for (const NodeIndex parameter : draft_.from(draft_.next(callee.function), callee.entry)) {
      bind(parameter, draft_[call].argument(position++));
    }
    bind(callee.entry, label);
  }

  Spliced take(Body& caller, const Body& callee, NodeIndex call, Id label) {
    if (callee.definition != none) draft_.remove(callee.definition);
    if (callee.last_variable != callee.entry) {
      draft_.move(draft_.next(callee.entry), callee.last_variable, draft_.next(caller.last_variable));
      caller.last_variable = callee.last_variable;
    }
    if (draft_.next(callee.entry) != callee.exit) {
      draft_.move(draft_.next(callee.entry), draft_.node(callee.exit).previous, call);
    }
    bind_arguments(callee, call, label, [&](NodeIndex index, Id id) { draft_.replace(index, id); });
    draft_.remove(callee.function);
    return {draft_[callee.exit].argument(0), draft_.resolve(draft_[callee.last_label].result())};
  }

  /// While this runs, the mark of each of the callee's nodes is the id that stands for it in the copy.
  Spliced copy(Body& caller, const Body& callee, NodeIndex call, Id label) {
    bind_arguments(callee, call, label, [&](NodeIndex index, Id id) { draft_.node(index).mark = id; });
    const NodeIndex first_copy = draft_.size();
    for (const NodeIndex index : draft_.from(draft_.next(callee.entry), callee.exit)) {
      if (index == callee.definition) continue;
      const NodeIndex twin = draft_.duplicate(index);
      draft_.node(index).mark = draft_[twin].result();
      draft_.link(twin,
                  is_variable(draft_.opcode(twin)) ? draft_.next(std::exchange(caller.last_variable, twin)) : call);
    }
    const auto in_copy = [&](Id id, std::size_t = 0) {
      const Id current = draft_.resolve(id);
      return draft_.defining(current).mark == 0 ? current : draft_.defining(current).mark;
    };
    for (NodeIndex twin = first_copy; twin < draft_.size(); ++twin) draft_.map_uses(twin, in_copy);
    const Id value = draft_[callee.exit].argument(0);
    return {value == 0 ? 0 : in_copy(value), in_copy(draft_[callee.last_label].result())};
  }

  void finish_call(NodeIndex call, Id value) {
    if (value != 0) {
      if (!draft_.is_global(draft_.resolve(value))) draft_.inherit_name(draft_.node_of(draft_.resolve(value)), call);
      return draft_.substitute(call, value);
    }
    // Only a broken module uses the result of a function that returns none.
    draft_.replace(call, draft_.undefined(draft_[call].type()));
  }

  Draft& draft_;
  const Module& module_;
  InlinePlan plan_;
  std::vector<Body> bodies_;
  std::vector<NodeIndex> nodes_;
  bool is_structured_;
  bool has_sampled_images_;
};

void inline_everywhere(Draft& draft) { Inliner(draft).run(); }

}  // namespace
}  // namespace spirv::optimize

spirv::Result<spirv::Outcome> spirv::inline_calls(const Facts& facts) {
  return optimize::with_draft(facts, optimize::inline_everywhere);
}
