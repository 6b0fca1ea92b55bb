#include "analysis/entry_points.h"

#include <algorithm>

#include "analysis/facts.h"
#include "grammar/opcodes.h"

namespace spirv {
namespace {

using Action = TraceStep::Action;

/// Debug information names functions without calling them.
bool is_followed(const Module& module, const Declaration& from, const Declaration& to) {
  return to.kind != DeclarationKind::Function || !is_extended(module.opcode(from.instruction));
}

std::vector<bool> nodes_leading_to_code_or_data(const Module& module, const DeclarationGraph& graph) {
  std::vector<bool> leads(graph.nodes.size());
  std::vector<DeclarationIndex> pending;
  for (DeclarationIndex node = 0; node < graph.nodes.size(); ++node) {
    leads[node] = graph.nodes[node].kind <= DeclarationKind::Variable;
    if (leads[node]) pending.push_back(node);
  }
  const Adjacency dependants = graph.dependencies.reversed();
  while (!pending.empty()) {
    const DeclarationIndex node = pending.back();
    pending.pop_back();
    for (const DeclarationIndex dependant : dependants[node]) {
      if (leads[dependant] || !is_followed(module, graph.nodes[dependant], graph.nodes[node])) continue;
      leads[dependant] = true;
      pending.push_back(dependant);
    }
  }
  return leads;
}

void trace_discovery(Trace& trace, const Module& module, const Declaration& from, const Declaration& to, bool is_new) {
  const bool is_call = from.kind == DeclarationKind::Function && to.kind == DeclarationKind::Function;
  const std::string link = sentence("{} {} {}", {Ref{from.id}, is_call ? "calls" : "names", Ref{to.id}});
  if (!is_new) return trace.push_back({Action::Look, to.id, from.id, link + ", which has been seen already."});
  trace.push_back({Action::Push, to.id, from.id, link + ", so that waits its turn."});
  if (to.kind != DeclarationKind::Variable) return;
  const std::string_view storage = enumerant_name(OperandKind::StorageClass, module[to.instruction].argument(0));
  if (belongs_in_interface(module, to.id)) {
    trace.push_back({Action::Append, to.id, from.id,
                     sentence("{} is a global in {} storage, so the interface must list it.", {Ref{to.id}, storage})});
  } else {
    trace.push_back({Action::Look, to.id, from.id,
                     sentence("{} is in {} storage, which this version of SPIR-V keeps out of the interface.",
                              {Ref{to.id}, storage})});
  }
}

/// The ids of `wanted` that `present` lacks, in order and once each.
std::vector<Id> absent_from(std::span<const Id> present, std::span<const Id> wanted) {
  // Sorting by id and then by place puts a present id, or else the first mention, at the head of each run.
  std::vector<std::uint64_t> keys;
  keys.reserve(present.size() + wanted.size());
  for (const Id id : present) keys.push_back(std::uint64_t{id} << 32);
  for (std::size_t at = 0; at < wanted.size(); ++at) keys.push_back(std::uint64_t{wanted[at]} << 32 | (at + 1));
  std::ranges::sort(keys);
  std::vector<Id> absent;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    const std::uint64_t head = *std::ranges::lower_bound(keys, std::uint64_t{wanted[at]} << 32);
    if (static_cast<std::uint32_t>(head) == at + 1) absent.push_back(wanted[at]);
  }
  return absent;
}

}  // namespace

bool belongs_in_interface(const Module& module, Id id) {
  const Instruction variable = module.definition(id);
  if (!is_variable(variable.opcode()) || module.function_of(variable.index()) != none) return false;
  const StorageClass storage = storage_class(variable);
  if (module.header().version >= version_word(1, 4)) return storage != StorageClass::Function;
  return storage == StorageClass::Input || storage == StorageClass::Output;
}

ReachWalker::ReachWalker(const Module& module, const DeclarationGraph& graph)
    : module_(module), graph_(graph), visits_(graph.nodes.size()) {
  const std::vector<bool> leads = nodes_leading_to_code_or_data(module, graph);
  relevant_.reserve(graph.nodes.size(), graph.nodes.size());
  for (DeclarationIndex node = 0; node < graph.nodes.size(); ++node) {
    for (const DeclarationIndex next : graph.dependencies[node]) {
      if (leads[next] && is_followed(module, graph.nodes[node], graph.nodes[next])) relevant_.add(next);
    }
    relevant_.end_node();
  }
}

std::span<const DeclarationIndex> ReachWalker::walk(Id function, Trace* trace) {
  for (const DeclarationIndex node : reached_) visits_[node] = {};
  reached_.clear();
  const DeclarationIndex start = graph_.find(module_, function);
  if (start == none || graph_.nodes[start].kind != DeclarationKind::Function) return {};
  reached_.push_back(start);
  visits_[start] = {none, start, 0};
  if (trace)
    trace->push_back({Action::Push, function, 0, sentence("Start at the entry point's function {}.", {Ref{function}})});
  for (std::size_t turn = 0; turn < reached_.size(); ++turn) {
    const DeclarationIndex node = reached_[turn];
    const Declaration& declaration = graph_.nodes[node];
    for (const DeclarationIndex next : relevant_[node]) {
      const bool is_new = visits_[next].depth == none;
      if (trace) trace_discovery(*trace, module_, declaration, graph_.nodes[next], is_new);
      if (!is_new) continue;
      const std::uint32_t depth = visits_[node].depth + 1;
      visits_[next] = {node, depth < path_end_length ? next : visits_[node].head, depth};
      reached_.push_back(next);
    }
    if (trace) {
      trace->push_back({Action::Pop, declaration.id, 0,
                        sentence("{} names no {}function or variable, so it is done.",
                                 {Ref{declaration.id}, relevant_[node].empty() ? "" : "other "})});
    }
  }
  return reached_;
}

std::vector<Id> ReachWalker::path_to(DeclarationIndex node) const {
  std::vector<Id> path;
  const bool is_long = visits_[node].depth >= 2 * path_end_length;
  for (DeclarationIndex step = node; step != none;) {
    path.push_back(graph_.nodes[step].id);
    step = is_long && path.size() == path_end_length ? visits_[step].head : visits_[step].from;
  }
  std::ranges::reverse(path);
  return path;
}

std::vector<EntryPoint> find_entry_points(const Facts& facts) {
  const Module& module = facts.module();
  std::vector<EntryPoint> entry_points;
  // Made for the first entry point, so that a library is spared the graph.
  std::optional<ReachWalker> walker;
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::EntryPoint) continue;
    const DeclarationGraph& graph = facts.declarations();
    if (!walker) walker.emplace(module, graph);
    const Instruction instruction = module[index];
    const std::string_view name = instruction.string_at(3);
    const std::size_t list_at = std::min(instruction.words().size(), 4 + name.size() / 4);
    EntryPoint entry{index, ExecutionModel{instruction.word(1)}, instruction.word(2), name,
                     instruction.words().subspan(list_at)};
    for (const DeclarationIndex node : walker->walk(entry.function)) {
      if (belongs_in_interface(module, graph.nodes[node].id)) entry.required.push_back(node);
    }
    std::ranges::sort(entry.required);
    for (Id& node_then_id : entry.required) node_then_id = graph.nodes[node_then_id].id;
    entry.missing = absent_from(entry.declared, entry.required);
    entry.unused = absent_from(entry.required, entry.declared);
    entry_points.push_back(std::move(entry));
  }
  return entry_points;
}

}  // namespace spirv
