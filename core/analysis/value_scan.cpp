#include "analysis/value_scan.h"

#include "module/sections.h"

namespace spirv {
namespace {

using Action = TraceStep::Action;

/// Skew-binary jump pointers: a node skips as far as its parent's two skips together when those are equally long.
std::vector<ConstructIndex> skip_pointers(std::span<const Construct> constructs) {
  std::vector<ConstructIndex> skip(constructs.size());
  for (ConstructIndex index = 1; index < constructs.size(); ++index) {
    const ConstructIndex parent = constructs[index].parent;
    const auto length = [&](ConstructIndex from) { return constructs[from].depth - constructs[skip[from]].depth; };
    skip[index] = length(parent) == length(skip[parent]) ? skip[skip[parent]] : parent;
  }
  return skip;
}

}  // namespace

ValueScan::ValueScan(const Module& module, const Structure& structure, PlacementTrace trace)
    : module(module),
      structure(structure),
      by_instruction_(structure.graph.function.end - structure.graph.function.begin, none),
      skip_to_(skip_pointers(structure.constructs)),
      trace_(trace.steps) {
  values.reserve(by_instruction_.size());
  for (const BlockIndex block : structure.order) {
    for (const Instruction instruction : module.instructions(structure.graph.blocks[block])) {
      if (instruction.result() == 0 || instruction.opcode() == Op::Label) continue;
      if (is_debug_marker(module, instruction)) continue;
      by_instruction_[instruction.index() - structure.graph.function.begin] = values.size();
      values.push_back({instruction.index(), block, 0, Placement::Unused, Because::Unused});
    }
  }
  if (trace_) traced_ = find(trace.value);
  if (traced_ == none) return;
  const Position at = position_of(values[traced_]);
  trace_->push_back(
      {Action::Push, structure.label_at(at), 0,
       sentence("{} is defined in {}, so a name given to it there lives as long as {}.",
                {Ref{trace.value}, Ref{structure.label_at(at)}, describe_construct(structure, structure.home(at))})});
}

void ValueScan::trace_use(ValueIndex value, Position at, Instruction user) const {
  const Position defined_at = position_of(values[value]);
  const ConstructIndex home = structure.home(defined_at);
  trace_->push_back(
      {Action::Look, structure.label_at(at), structure.label_at(defined_at),
       sentence("An {} uses it in {}, which is {} the reach of {}.",
                {user.opcode(), Ref{structure.label_at(at)},
                 structure.constructs[home].reaches(at) ? "within" : "outside", describe_construct(structure, home)})});
}

ConstructIndex ValueScan::scope_for(ValueIndex value, PositionRange range) const {
  const Instruction instruction = module[values[value].instruction];
  if (instruction.opcode() == Op::Phi) {
    for_each_phi_input(instruction, [&](Id input, Position parent) {
      range.include(parent);
      if (!is_traced(value)) return;
      trace_->push_back({Action::Look, structure.label_at(parent), 0,
                         sentence("It is a phi, and is assigned {} at the end of {}.",
                                  {Ref{input}, Ref{structure.label_at(parent)}})});
    });
  }
  const auto is_too_small = [&](ConstructIndex scope) { return !structure.constructs[scope].reaches(range.last); };
  ConstructIndex scope = structure.inner[range.first];
  while (is_too_small(scope)) {
    const Construct& construct = structure.constructs[scope];
    if (is_traced(value)) {
      trace_->push_back({Action::Look, structure.label_at(construct.begin), 0,
                         sentence("The reach of {} ends before {}, so try the construct around it.",
                                  {describe_construct(structure, scope), Ref{structure.label_at(range.last)}})});
    }
    scope = !is_traced(value) && is_too_small(skip_to_[scope]) ? skip_to_[scope] : construct.parent;
  }
  if (is_traced(value)) {
    trace_->push_back({Action::Look, structure.label_at(structure.constructs[scope].begin), 0,
                       sentence("The reach of {} holds everything from {} to {}.",
                                {describe_construct(structure, scope), Ref{structure.label_at(range.first)},
                                 Ref{structure.label_at(range.last)}})});
  }
  return scope;
}

std::vector<Value> ValueScan::finish() && {
  if (traced_ != none) {
    const Value& value = values[traced_];
    const Position stands_at = value.scope == none ? position_of(value) : structure.constructs[value.scope].begin;
    const Ref stands_in{structure.label_at(stands_at)};
    const std::string where = value.scope == none ? "" : sentence(" Its variable is declared at {}.", {stands_in});
    trace_->push_back({Action::Append, stands_in.id, 0,
                       sentence("Its placement is \"{}\": {}.{}",
                                {placement_name(value.placement), explain(module, structure, value), where})});
  }
  return std::move(values);
}

}  // namespace spirv
