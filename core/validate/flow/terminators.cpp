// These are the rules for the operands of branches, merges and phis, which need no view of the whole function.
#include <algorithm>

#include "semantics/type_comparison.h"
#include "validate/flow/codes.h"
#include "validate/flow/flow.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

void check_phi(Context& context, Instruction at) {
  const Type type = context.result_type(at);
  const bool is_handle =
      type.is(TypeKind::SampledImage) || (type.is_image_or_sampler() && context.has(Capability::Shader));
  const bool may_be_handle = context.options().before_hlsl_legalization || context.has(Capability::BindlessTextureNV);
  if (!context.expect_result(!type.is_void(), at, "a type that has values") ||
      !context.expect_result(!is_handle || may_be_handle, at, "no image or sampler")) {
    return;
  }
  if (type.is_pointer() && context.addressing_model() == AddressingModel::Logical &&
      context.relaxes_logical_pointers()) {
    context.require(Capability::VariablePointersStorageBuffer, at, "An OpPhi that gives a pointer");
  }
  const std::span<const Id> arguments = at.arguments();
  const auto disagrees = [&](std::size_t input) { return context.type_id(arguments[input]) != at.type(); };
  std::size_t wrong = 0;
  bool is_unanimous = arguments.size() > 2;
  for (std::size_t input = 0; input < arguments.size(); input += 2) {
    wrong += disagrees(input);
    is_unanimous = is_unanimous && wrong > 0 && context.type_id(arguments[input]) == context.type_id(arguments[0]);
  }
  if (wrong == 0) return;
  if (is_unanimous) {
    context.expect_result_type(at, context.type_id(arguments[0]), "the type of its inputs");
    return;
  }
  for (std::size_t input = 0; input < arguments.size(); input += 2) {
    if (!context.expect_type(at, arguments[input], "input", at.type(), "the result type"))
      context.last().mark_argument(input);
  }
}

bool has_maximal_reconvergence(const Context& context, const EntryPoint& entry) {
  return static_cast<bool>(context.mode(entry, ExecutionMode::MaximallyReconvergesKHR));
}

void check_conditional_branch(Context& context, Instruction at) {
  const std::size_t weights = at.arguments().size() - 3;
  if (weights != 0 && weights != 2) {
    context
        .error(code::illegal_branch, at, "This branch has {}, where it needs two or none.",
               {counted(weights, "weight")})
        .mark_argument(3);
  }
  if (at.argument(1) != at.argument(2)) return;
  const EntryPoint* entry = context.is_at_least(6) ? nullptr : reconverging_entry(context, at);
  if (!entry && !context.is_at_least(6)) return;
  context
      .error(code::illegal_branch, at, "Both ways lead to {}, which {} forbids. Use OpBranch.",
             {Ref{at.argument(1)}, entry ? "MaximallyReconvergesKHR" : "SPIR-V 1.6"})
      .mark_argument(2);
}

void check_switch(Context& context, Instruction at) {
  std::vector<std::uint64_t> values;
  for (const Operand& operand : at.operands()) {
    if (operand.category != OperandCategory::TypedNumber) continue;
    values.push_back(at.word(operand) | (operand.word_count > 1 ? std::uint64_t{at.words(operand)[1]} << 32 : 0));
  }
  if (values.size() > context.options().max_switch_branches) {
    context.error(code::over_limit, at, "This switch has {} cases, and the limit is {}.",
                  {values.size(), context.options().max_switch_branches});
  }
  std::ranges::sort(values);
  const auto repeated = std::ranges::adjacent_find(values);
  // spirv-val lets this pass.
  if (repeated != values.end())
    context.warning(code::illegal_branch, at, "This switch has two cases for {}. Keep one.", {*repeated});
}

void check_loop_control(Context& context, Instruction at) {
  using enum LoopControl;
  const Word mask = at.argument(2);
  const auto has = [&](LoopControl bit) { return (mask & std::to_underlying(bit)) != 0; };
  for (const LoopControl bit : {Unroll, PeelCount, PartialCount}) {
    if (!has(bit) || !has(DontUnroll)) continue;
    context
        .error(code::conflicting_controls, at, "This loop has both {} and DontUnroll. Keep one.",
               {Named{OperandKind::LoopControl, std::to_underlying(bit)}})
        .mark_argument(2);
  }
  const std::size_t multiple = 3 + has(DependencyLength) + has(MinIterations) + has(MaxIterations);
  if (!has(IterationMultiple) || at.argument(multiple) != 0) return;
  context.error(code::operand_value, at, "The IterationMultiple is 0, where it has to be at least 1.")
      .mark_argument(multiple);
}

void check_lifetime(Context& context, Instruction at) {
  const Id pointer = at.argument(0);
  context.expect_operand(!context.type_of(pointer).is_untyped_pointer(), at, pointer, "operand", "a typed pointer");
  if (at.argument(1) != 0) context.require(Capability::Addresses, at, "A lifetime with a size");
}

void check_abort(Context& context, Instruction at) {
  const Type type = context.type(at.argument(0));
  if (!type) return report_wrong_kind(context, at, at.argument(0), "a type");
  const bool is_concrete = !type.is_void() && !type.contains(TypeKind::Bool) && !type.contains(Trait::Opaque) &&
                           !type.contains(Trait::LogicalPointer);
  if (!context.expect_operand(is_concrete, at, type.id(), "message type", "numbers, or a composite of them")) return;
  if (context.facts().type_comparison().match_logically(type, context.type_of(at.argument(1)))) return;
  context.expect_type(at, at.argument(1), "message", type.id(), "a logical match of the message type");
}

/// These may move an invocation to another subgroup.
void check_repacking(Context& context, Instruction at) {
  const EntryPoint* entry = reconverging_entry(context, at);
  if (!entry) return;
  context
      .error(code::illegal_reconvergence, at, "{} regroups invocations, which MaximallyReconvergesKHR forbids.",
             {at.opcode()})
      .standalone("MaximallyReconvergesKHR", 9565);
  context.explain_reach(at, *entry);
}

}  // namespace

const EntryPoint* reconverging_entry(Context& context, Instruction at) {
  return context.has_extension("SPV_KHR_maximal_reconvergence") ? context.entry_reaching(at, has_maximal_reconvergence)
                                                                : nullptr;
}

void add_terminator_rules(Rules& rules) {
  using enum Op;
  rules.on(Phi, check_phi);
  rules.on(BranchConditional, check_conditional_branch);
  rules.on(Switch, check_switch);
  rules.on(LoopMerge, check_loop_control);
  rules.on({LifetimeStart, LifetimeStop}, check_lifetime);
  rules.on(AbortKHR, check_abort);
  rules.on({Kill, TerminateInvocation, DemoteToHelperInvocation},
           [](Context& context, Instruction at) { context.limit_to_stages(at, stage::fragment, at.opcode()); });
  rules.on({TraceRayKHR, TraceRayMotionNV, ExecuteCallableKHR, ReportIntersectionKHR, ReorderThreadWithHintNV,
            ReorderThreadWithHitObjectNV, ReorderThreadWithHintEXT, ReorderThreadWithHitObjectEXT,
            HitObjectReorderExecuteShaderEXT, HitObjectTraceReorderExecuteEXT, HitObjectTraceMotionReorderExecuteEXT},
           check_repacking);
}

}  // namespace spirv::validate
