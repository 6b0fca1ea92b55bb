#include "transform/optimize/draft.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/operand_decoder.h"
#include "module/sections.h"
#include "transform/optimize/soundness.h"

namespace spirv::optimize {
namespace {

constexpr std::size_t chunk_bytes = 1 << 15;

/// These only allow something, so code that loses one stays right.
bool is_permission(Decoration decoration) {
  using enum Decoration;
  return decoration == RelaxedPrecision || decoration == NoSignedWrap || decoration == NoUnsignedWrap ||
         decoration == Alignment || decoration == FPFastMathMode;
}

bool says(Instruction instruction, Op opcode, Id type, Words arguments) {
  return instruction.opcode() == opcode && instruction.type() == type &&
         std::ranges::equal(instruction.arguments(), arguments);
}

}  // namespace

std::optional<Id> Draft::first_free_id(const Module& module) {
  const std::uint64_t first = std::max<std::uint64_t>(module.header().bound, module.computed_bound());
  return first < 1 << 30 ? std::optional<Id>(first) : std::nullopt;
}

Draft::Draft(const Facts& facts, Id first_new_id)
    : facts_(facts),
      module_(facts.module()),
      types_(facts.types()),
      replacements_(module_.size()),
      first_new_id_(first_new_id),
      decided_(module_.size(), none),
      has_addresses_(declares_capability(module_, Capability::Addresses)) {
  nodes_.reserve(module_.size() + module_.size() / 4);
  for (const Instruction instruction : module_) {
    nodes_.push_back({.instruction = instruction, .model = instruction.index()});
  }
  for (const InstructionIndex index : module_.globals()) nodes_[index].is_global = index < end_of_declarations(module_);
  read_annotations();
  const Soundness soundness(module_);
  for (const Function& function : module_.functions()) {
    if (function.block_count == 0) continue;
    if (const Reason fault = soundness.fault_of(function)) {
      decide(function.begin, false, fault);
    } else {
      open(function);
    }
  }
}

void Draft::read_annotations() {
  const auto note_decorations = [&](Id target) {
    if (module_.index_of(target) == none || defining(target).decorated_as != 0) return;
    Node& node = defining(target);
    for (const AppliedDecoration& decoration : facts_.annotations().decorations(target)) {
      node.decorated_as = target;
      node.is_relaxed |= decoration.kind == Decoration::RelaxedPrecision;
      node.is_pinned |= !is_permission(decoration.kind);
    }
  };
  for (const InstructionIndex index : module_.globals()) {
    const Instruction instruction = module_[index];
    const Op opcode = instruction.opcode();
    if (opcode == Op::Name && module_.index_of(instruction.argument(0)) != none) {
      defining(instruction.argument(0)).name = names_.size();
      names_.push_back(instruction.string_at(2));
    } else if (opcode == Op::Decorate || opcode == Op::DecorateId || opcode == Op::DecorateString) {
      note_decorations(instruction.argument(0));
    } else if (opcode == Op::GroupDecorate) {
      for (const Id target : instruction.arguments()) note_decorations(target);
    }
  }
}

void Draft::open(const Function& function) {
  functions_.push_back(function.begin);
  NodeIndex last = function.begin;
  for (NodeIndex index = function.begin + 1; index < function.end; ++index) {
    if (is_line(module_.opcode(index))) continue;
    nodes_[last].next = index;
    nodes_[index].previous = std::exchange(last, index);
  }
}

NodeIndex Draft::entry_of(NodeIndex function) const {
  while (opcode(function) != Op::Label) function = next(function);
  return function;
}

template <typename Item>
Item* Draft::allocate(std::size_t count) {
  constexpr std::size_t alignment = alignof(InstructionRecord);
  const std::size_t bytes = (count * sizeof(Item) + alignment - 1) / alignment * alignment;
  if (bytes > free_.size()) {
    const std::size_t size = std::max(bytes, chunk_bytes);
    free_ = {chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), size};
  }
  return reinterpret_cast<Item*>(std::exchange(free_, free_.subspan(bytes)).data());
}

Id Draft::new_id(NodeIndex index) {
  new_ids_.push_back(index);
  return first_new_id_ + new_ids_.size() - 1;
}

Word* Draft::copy_words(NodeIndex index, Instruction original, Id result) {
  Word* words = allocate<Word>(original.words().size());
  std::ranges::copy(original.words(), words);
  auto* record = std::construct_at(allocate<InstructionRecord>(1), InstructionRecord::at(words, index));
  if (result != 0) words[record->result_word] = record->result = result;
  record->operands = original.operands().data();
  record->operand_count = original.operands().size();
  nodes_[index].instruction = Instruction(*record);
  note_edit();
  return words;
}

void Draft::spell(NodeIndex index, Op opcode, Id type, Words arguments) {
  const std::size_t result_word = find_instruction(opcode)->result_word;
  const std::size_t count = std::min(1 + result_word + arguments.size(), most_words_in_an_instruction);
  has_overflowed_ |= count < 1 + result_word + arguments.size();
  Word* words = allocate<Word>(count);
  words[0] = first_word(opcode, count);
  if (result_word == 2) words[1] = type;
  if (result_word != 0) words[result_word] = (*this)[index].result() != 0 ? (*this)[index].result() : new_id(index);
  std::ranges::copy(arguments.first(count - 1 - result_word), words + 1 + result_word);
  auto* record = std::construct_at(allocate<InstructionRecord>(1), InstructionRecord::at(words, index));
  auto* operands = allocate<Operand>(count - 1);
  record->operands = operands;
  record->operand_count = decode_operands(module_, Instruction(*record), operands).count;
  nodes_[index].instruction = Instruction(*record);
}

NodeIndex Draft::make(Op opcode, Id type, Words arguments) {
  nodes_.emplace_back();
  replacements_.push_back(0);
  spell(nodes_.size() - 1, opcode, type, arguments);
  return nodes_.size() - 1;
}

NodeIndex Draft::duplicate(NodeIndex original) {
  const NodeIndex index = nodes_.size();
  Node copy = nodes_[original];
  copy.previous = copy.next = none;
  copy.mark = 0;
  copy.is_newly_named = copy.name != none;
  nodes_.push_back(copy);
  replacements_.push_back(0);
  if (copy.instruction.result() != 0) copy_words(index, copy.instruction, new_id(index));
  return index;
}

void Draft::link(NodeIndex index, NodeIndex before) {
  const NodeIndex previous = std::exchange(nodes_[before].previous, index);
  nodes_[previous].next = index;
  nodes_[index].previous = previous;
  nodes_[index].next = before;
  note_edit();
}

Id Draft::add(NodeIndex before, Op opcode, Id type, Words arguments) {
  const NodeIndex index = make(opcode, type, arguments);
  if (opcode != Op::Label && opcode != Op::Phi && opcode != Op::Variable) nodes_[index].model = nodes_[before].model;
  link(index, before);
  return (*this)[index].result();
}

Id Draft::add_variable(NodeIndex before, Id type, Id initializer) {
  constexpr Word storage = std::to_underlying(StorageClass::Function);
  const Id pointer = global(Op::TypePointer, 0, {storage, type});
  const std::array arguments{storage, initializer};
  return add(before, Op::Variable, pointer, std::span<const Word>(arguments).first(initializer == 0 ? 1 : 2));
}

void Draft::move(NodeIndex first, NodeIndex last, NodeIndex before) {
  if (first == before || next(last) == before) return;
  nodes_[nodes_[first].previous].next = next(last);
  nodes_[next(last)].previous = nodes_[first].previous;
  const NodeIndex previous = std::exchange(nodes_[before].previous, last);
  nodes_[previous].next = first;
  nodes_[first].previous = previous;
  nodes_[last].next = before;
  note_edit();
}

void Draft::remove(NodeIndex index) {
  Node& node = nodes_[index];
  if (std::exchange(node.is_removed, true)) return;
  if (node.previous != none) nodes_[node.previous].next = node.next;
  if (node.next != none) nodes_[node.next].previous = node.previous;
  note_edit();
}

bool Draft::rewrite(NodeIndex index, Op opcode, Id type, Words arguments) {
  if (says((*this)[index], opcode, type, arguments)) return false;
  spell(index, opcode, type, arguments);
  note_edit();
  return true;
}

NodeIndex& Draft::global_entry(Op opcode, Id type, Words arguments) {
  std::uint32_t hash = mixed(std::to_underlying(opcode) << 20, type);
  for (const Word word : arguments) hash = mixed(hash, word);
  return globals_->entry(hash, [&](NodeIndex known) { return says((*this)[known], opcode, type, arguments); });
}

void Draft::list_globals() {
  globals_.emplace();
  for (const InstructionIndex index : module_.globals()) {
    const Instruction known = module_[index];
    const Node& node = nodes_[index];
    if (module_.index_of(known.result()) != index || !node.is_global || node.decorated_as != 0) continue;
    NodeIndex& entry = global_entry(known.opcode(), known.type(), known.arguments());
    entry = std::min(entry, index);
  }
}

Id Draft::global(Op opcode, Id type, Words arguments) {
  if (!globals_) list_globals();
  NodeIndex& entry = global_entry(opcode, type, arguments);
  if (entry == none) {
    entry = make(opcode, type, arguments);
    nodes_[entry].is_global = true;
    new_globals_.push_back(entry);
  }
  return (*this)[entry].result();
}

void Draft::replace(NodeIndex index, Id value) {
  value = resolve(value);
  // Only code that uses a value before defining it can ask for this.
  if (value == (*this)[index].result()) value = undefined((*this)[index].type());
  replacements_[index] = value;
  remove(index);
}

void Draft::substitute(NodeIndex index, Id value) {
  if (!nodes_[index].is_pinned) return replace(index, value);
  rewrite(index, Op::CopyObject, (*this)[index].type(), {value});
}

Id Draft::follow_replacements(Id id) {
  Id last = id;
  while (replacements_[node_of(last)] != 0) last = replacements_[node_of(last)];
  while (id != last) id = std::exchange(replacements_[node_of(id)], last);
  return last;
}

Instruction Draft::resolve_uses(NodeIndex index) {
  const Instruction instruction = (*this)[index];
  const Word* words = instruction.words().data();
  Id any_replacement = 0;
  for (const Operand& operand : instruction.operands()) {
    if (operand.category == OperandCategory::Id) any_replacement |= replacements_[node_of(words[operand.offset])];
  }
  return any_replacement == 0 ? instruction : map_uses(index, [&](Id id, std::size_t) { return resolve(id); });
}

Instruction Draft::see_through(Id value) {
  const Node& node = defining(value);
  if (node.is_pinned) return {};
  if (!node.is_global) return node.previous == none ? Instruction() : refresh(node_of(value));
  const Op opcode = node.instruction.opcode();
  const bool is_plain = opcode == Op::ConstantComposite || opcode == Op::ConstantNull || opcode == Op::Undef;
  return is_plain ? node.instruction : Instruction();
}

void Draft::inherit_name(NodeIndex index, NodeIndex source, std::string_view suffix) {
  constexpr std::size_t longest_name = 1024;
  const std::string_view stem = name(source);
  if (nodes_[index].name != none || stem.empty() || stem.size() + suffix.size() > longest_name) return;
  char* text = allocate<char>(stem.size() + suffix.size());
  std::ranges::copy(suffix, std::ranges::copy(stem, text).out);
  nodes_[index].name = names_.size();
  nodes_[index].is_newly_named = true;
  names_.emplace_back(text, stem.size() + suffix.size());
}

void Draft::decide(NodeIndex index, bool is_changed, const Reason& reason) {
  if (index >= module_.size()) return;
  const Decision decision{module_[index].result(), index, is_changed, reason};
  if (decided_[index] == none) {
    decided_[index] = decisions_.size();
    decisions_.push_back(decision);
  } else if (is_changed || !decisions_[decided_[index]].changed) {
    decisions_[decided_[index]] = decision;
  }
}

}  // namespace spirv::optimize
