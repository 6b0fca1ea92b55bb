// Turns a draft into edits of the module that it was copied from.
#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"
#include "transform/optimize/anchors.h"
#include "transform/unexplained.h"

namespace spirv::optimize {
namespace {

Error out_of_ids() {
  return {.code = "too-many-ids",
          .message = sentence("it needs ids past the limit of {}; run compact-ids first", {portable_id_bound})};
}

class Committer {
 public:
  Committer(Draft& draft, Edits& edits)
      : draft_(draft), module_(draft.module()), edits_(edits), is_kept_(draft.size()) {
    for (const InstructionIndex index : module_.globals()) {
      if (module_.opcode(index) == Op::Name) after_names_ = Place::after(index);
      if (section_of(module_, index) == Section::Annotations) after_annotations_ = Place::after(index);
    }
  }

  /// Gives the greatest new id that is kept, or 0.
  Id run() {
    for_each_function(draft_, [&](NodeIndex function) {
      if (draft_.node(function).has_edits && !draft_.node(function).is_removed) write_function(function);
    });
    for (const NodeIndex function : draft_.functions()) {
      if (!draft_.node(function).has_edits && !draft_.node(function).is_removed) continue;
      const InstructionIndex end = module_.functions()[module_.function_of(function)].end;
      const bool keeps_lines = is_kept_[function];
      for (InstructionIndex index = function; index < end; ++index) {
        if (!is_kept_[index] && !(keeps_lines && is_line(module_.opcode(index)))) edits_.remove(index);
      }
    }
    write_new_globals();
    drop_stale_mentions(edits_);
    return greatest_new_id_;
  }

 private:
  /// What is in its old order stays, and the rest is put ahead of the next instruction that stays.
  void write_function(NodeIndex function) {
    const InstructionIndex end = module_.functions()[module_.function_of(function)].end;
    NodeIndex first_waiting = function;
    InstructionIndex earliest = function;
    for (const NodeIndex index : draft_.from(function)) {
      keep(index);
      // A merge instruction goes where its branch goes, or a line could come between them.
      const bool has_lost_branch = is_merge(draft_.opcode(index)) && draft_.next(index) != index + 1;
      if (index < earliest || index >= end || has_lost_branch) continue;
      for (; first_waiting != index; first_waiting = draft_.next(first_waiting))
        put(first_waiting, Place::before(index));
      first_waiting = draft_.next(index);
      earliest = index + 1;
    }
  }

  void keep(NodeIndex index) {
    is_kept_[index] = true;
    const Instruction instruction = draft_.refresh(index);
    if (draft_.node(index).is_newly_named) write_name(index);
    if (draft_.is_intact(index)) return;
    keep_new_ids(instruction);
    if (index < module_.size()) edits_.replace(index, instruction.opcode(), instruction.words().subspan(1));
    if (draft_.is_new(instruction.result())) write_decorations(draft_.node(index));
  }

  void keep_new_ids(Instruction instruction) {
    if (draft_.is_new(instruction.result())) greatest_new_id_ = std::max(greatest_new_id_, instruction.result());
    instruction.for_each_use([&](Id id) {
      if (draft_.is_new(id)) is_kept_[draft_.node_of(id)] = true;
    });
  }

  void put(NodeIndex index, Place place) {
    if (index < module_.size()) return edits_.move(index, place);
    edits_.insert(place, draft_.opcode(index), draft_[index].words().subspan(1), draft_.node(index).model);
  }

  void write_name(NodeIndex index) {
    const std::string_view name = draft_.name(index);
    std::vector<Word> operands(2 + name.size() / 4);
    operands[0] = draft_[index].result();
    std::ranges::copy(name, reinterpret_cast<char*>(&operands[1]));
    edits_.insert(after_names_, Op::Name, operands);
  }

  void write_decorations(const Node& node) {
    const Id id = node.instruction.result();
    if (node.decorated_as == 0) {
      const std::array operands{id, Word{std::to_underlying(Decoration::RelaxedPrecision)}};
      if (node.is_relaxed) edits_.insert(after_annotations_, Op::Decorate, operands);
      return;
    }
    for (const AppliedDecoration& decoration : draft_.facts().annotations().decorations(node.decorated_as)) {
      const Instruction original = module_[decoration.instruction];
      std::vector<Word> operands(original.words().begin() + 1, original.words().end());
      operands[0] = id;
      edits_.insert(after_annotations_, original.opcode(), operands);
    }
  }

  void write_new_globals() {
    const std::span<const NodeIndex> globals = draft_.new_globals();
    for (std::size_t at = globals.size(); at-- > 0;) {
      if (is_kept_[globals[at]]) keep_new_ids(draft_[globals[at]]);
    }
    InstructionIndex end = end_of_declarations(module_);
    while (end > 0 && is_line(module_.opcode(end - 1))) --end;
    for (const NodeIndex index : globals) {
      if (is_kept_[index]) put(index, Place::before(end));
    }
  }

  Draft& draft_;
  const Module& module_;
  Edits& edits_;
  std::vector<std::uint8_t> is_kept_;
  Id greatest_new_id_ = 0;
  /// A name or a decoration is only ever copied, so the module has one for a new one to follow.
  Place after_names_{};
  Place after_annotations_{};
};

}  // namespace

Result<Outcome> with_draft(const Facts& facts, void (*edit)(Draft& draft)) {
  if (auto refusal = Unexplained(facts.module()).refuse_if_cut_short()) return std::unexpected(std::move(*refusal));
  const std::optional<Id> first_free_id = Draft::first_free_id(facts.module());
  if (!first_free_id) return std::unexpected(out_of_ids());
  Draft draft(facts, *first_free_id);
  edit(draft);
  if (!draft.is_edited()) return Outcome{draft.take_decisions()};
  if (draft.has_overflowed()) {
    return std::unexpected(Error{.code = "instruction-too-long", .message = "a phi would need more than 65,535 words"});
  }
  anchor_lost_uses(draft);
  Edits edits(facts.module());
  const Id greatest_new_id = Committer(draft, edits).run();
  if (greatest_new_id >= portable_id_bound) return std::unexpected(out_of_ids());
  if (greatest_new_id != 0) edits.set_bound(greatest_new_id + 1);
  return Outcome{draft.take_decisions(), edits.commit()};
}

}  // namespace spirv::optimize
