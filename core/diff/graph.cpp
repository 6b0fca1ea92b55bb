#include "diff/graph.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv::diff {
namespace {

bool is_debug_instruction(const Module& module, Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::Name:
    case Op::MemberName:
    case Op::Source:
    case Op::SourceContinued:
    case Op::SourceExtension:
    case Op::ModuleProcessed:
    case Op::Line:
    case Op::NoLine: return true;
    case Op::ExtInstImport: return is_debug_info(module.extended_set(instruction.result()));
    case Op::Extension:
      return instruction.string_at(1) == "SPV_KHR_non_semantic_info" ||
             instruction.string_at(1) == "SPV_KHR_relaxed_extended_instruction";
    default: return is_debug_info(extended_set_of(module, instruction));
  }
}

}  // namespace

Graph::Graph(const Module& module) : module_(module) {
  find_undefined_ids();
  facts_.resize(module.size() + undefined_.size());
  for (const Function& function : module.functions()) {
    for (Node node = function.begin; node < function.end; ++node) facts_[node].owner = function.begin;
  }
  targets_.reserve(size(), module.words().size() / 2);
  for (const Instruction instruction : module) read(instruction);
  while (targets_.size() < size()) targets_.end_node();
  index_uses();
  for (const Node statement : statements_) read_statement(statement);
  order_declarations();
  find_debug_servants();
}

Id Graph::id(Node node) const {
  if (node >= module_.size()) return undefined_[node - module_.size()];
  const Id result = module_[node].result();
  return module_.index_of(result) == node ? result : 0;
}

void Graph::find_undefined_ids() {
  for (const Instruction instruction : module_) {
    instruction.for_each_use([&](Id id) {
      if (id != 0 && module_.index_of(id) == none) undefined_.push_back(id);
    });
  }
  std::ranges::sort(undefined_);
  undefined_.erase(std::ranges::unique(undefined_).begin(), undefined_.end());
}

void Graph::read(Instruction instruction) {
  const Node node = instruction.index();
  NodeFacts& facts = facts_[node];
  facts.role = facts.owner != none ? Role::Local : instruction.result() != 0 ? Role::Declaration : Role::Statement;
  if (facts.role == Role::Statement) statements_.push_back(node);
  facts.is_debug = is_debug_instruction(module_, instruction);
  Hash literals = instruction.word(0);
  for (const Operand& operand : instruction.operands()) {
    const Id id = operand.is_id() ? instruction.word(operand) : 0;
    if (id == 0) {
      for (const Word word : instruction.words(operand)) literals = mix(literals, word);
      continue;
    }
    const Node definition = module_.index_of(id);
    if (definition == none) {
      targets_.add(module_.size() + (std::ranges::lower_bound(undefined_, id) - undefined_.begin()));
    } else if (operand.is_use() || definition != node) {
      targets_.add(definition);
    }
  }
  facts.literals = literals;
  targets_.end_node();
}

void Graph::index_uses() {
  first_use_.resize(size() + 1);
  for (Node user = 0; user < size(); ++user) {
    for (const Node target : targets(user)) ++first_use_[target];
  }
  std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());
  uses_.resize(first_use_.back());
  for (Node user = size(); user-- > 0;) {
    const Nodes used = targets(user);
    for (std::uint32_t slot = used.size(); slot-- > 0;) uses_[--first_use_[used[slot]]] = {user, slot};
  }
}

void Graph::read_statement(Node statement) {
  if (targets(statement).empty()) return;
  NodeFacts& subject = facts_[targets(statement).front()];
  if (opcode(statement) == Op::Name) {
    subject.name += literals(statement);
    has_names_ = true;
  } else if (opcode(statement) == Op::TypeForwardPointer) {
    subject.is_declared_forward = true;
  } else if (section_of(module_, statement) == Section::Annotations) {
    subject.decorations += literals(statement);
  }
}

void Graph::order_declarations() {
  std::vector<bool> is_seen(size());
  std::vector<Use> path;
  const auto enter = [&](Node node) {
    if (role(node) != Role::Declaration || is_seen[node]) return;
    is_seen[node] = true;
    path.push_back({node, 0});
  };
  for (const Node root : module_.globals()) {
    for (enter(root); !path.empty();) {
      const auto [node, slot] = path.back();
      if (slot == targets(node).size()) {
        declarations_.push_back(node);
        path.pop_back();
        continue;
      }
      ++path.back().slot;
      if (const Node target = targets(node)[slot]; !is_declared_forward(target)) enter(target);
    }
  }
}

void Graph::find_debug_servants() {
  for (NodeFacts& facts : facts_) facts.serves_debug = facts.is_debug;
  for (const Node node : std::views::reverse(declarations_)) {
    const Op declares = opcode(node);
    if (declares != Op::String && !is_constant(declares) && !is_type_declaration(declares)) continue;
    const auto is_for_debug = [&](Use use) { return serves_debug(use.user); };
    const auto is_more_than_a_name = [&](Use use) { return section_of(module_, use.user) != Section::Names; };
    facts_[node].serves_debug = std::ranges::all_of(uses(node), is_for_debug) &&
                                (declares == Op::String || std::ranges::any_of(uses(node), is_more_than_a_name));
  }
}

}  // namespace spirv::diff
