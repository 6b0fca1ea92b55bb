#include <map>

#include "semantics/types.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"
#include "validate/types/type_rules.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode merged{"merged into {}, which declares the same type"};
}  // namespace why

}  // namespace

// Merging two scalars makes their vectors the same too, so a type is compared by what its parts have become.
Result<Outcome> merge_types(const Facts& facts) {
  const Module& module = facts.module();
  const Unexplained unexplained(module);
  if (auto refusal = unexplained.refuse_if_cut_short()) return std::unexpected(std::move(*refusal));

  // By instruction: the type that takes its place, or 0.
  std::vector<Id> replacements(module.size());
  const auto replacement = [&](Id id) { return module.index_of(id) == none ? 0 : replacements[module.index_of(id)]; };
  std::map<std::vector<Word>, Id> first_with_words;
  Edits edits(module);
  std::vector<Decision> decisions;
  for (const InstructionIndex index : module.globals()) {
    const Instruction at = module[index];
    const Type type = facts.types().declared_by(at);
    if (!type || validate::may_be_repeated(type) || at.flaw() != Flaw::None) continue;
    std::vector<Word> words(at.words().begin(), at.words().end());
    for (const Operand& operand : at.operands()) {
      if (!operand.is_id()) continue;
      const Id other = replacement(at.word(operand));
      if (other != 0 || !operand.is_use()) words[operand.offset] = other;
    }
    const auto [first, is_new] = first_with_words.try_emplace(std::move(words), at.result());
    if (is_new) continue;
    const InstructionIndex mention = unexplained.mention_of(at.result());
    if (mention != none) return std::unexpected(unexplained.refusal(mention));
    replacements[index] = first->second;
    edits.remove(index);
    decisions.push_back(changed(at, Reason(why::merged, {Ref{first->second}})));
  }
  if (decisions.empty()) return Outcome();

  drop_stale_mentions(edits);
  for (const Instruction at : module) {
    if (edits.is_removed(at.index()) || applies_group(at.opcode()) || at.opcode() == Op::EntryPoint) continue;
    for (const Operand& operand : at.operands()) {
      const Id other = operand.is_use() ? replacement(at.word(operand)) : 0;
      if (other != 0) edits.set_word(at.index(), operand.offset, other);
    }
  }
  return Outcome{std::move(decisions), edits.commit()};
}

}  // namespace spirv
