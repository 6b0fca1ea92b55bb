#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode idle_extension{"removed SPV_KHR_non_semantic_info: no non-semantic set is left"};
constexpr ReasonCode needed{"kept: {} needs it, and stays"};
constexpr ReasonCode one_removed{"removed {} {} instruction: it only describes the source"};
constexpr ReasonCode several_removed{"removed {} {} instructions: they only describe the source"};
}  // namespace why

bool is_debug(const Module& module, Instruction instruction) {
  if (instruction.opcode() == Op::ExtInstImport) return is_debug_info(module.extended_set(instruction.result()));
  const Section section = section_of(module, instruction.index());
  return (section >= Section::Sources && section <= Section::Processes) || is_line(instruction.opcode()) ||
         is_debug_info(extended_set_of(module, instruction));
}

/// By instruction: for a debug instruction that has to stay, one that stays and needs it. Otherwise `none`.
std::vector<InstructionIndex> find_needs(const Module& module, const std::vector<bool>& debug,
                                         const Unexplained& unexplained) {
  std::vector<InstructionIndex> needed_by(module.size(), none);
  std::vector<InstructionIndex> staying;
  for (InstructionIndex index = module.size(); index-- > 0;) {
    if (!debug[index]) staying.push_back(index);
  }
  while (!staying.empty()) {
    const Instruction user = module[staying.back()];
    staying.pop_back();
    const auto need = [&](Id id) {
      const InstructionIndex used = module.index_of(id);
      if (used == none || !debug[used] || needed_by[used] != none || only_annotates(module, user, id)) return;
      needed_by[used] = user.index();
      staying.push_back(used);
    };
    user.for_each_use(need);
    for (const Word word : unexplained.words_of(user.index())) need(word);
  }
  return needed_by;
}

/// The extension is there only to allow non-semantic sets, so it goes with the last of them.
void drop_idle_extension(Edits& edits, std::vector<Decision>& decisions) {
  const Module& module = edits.module();
  bool has_lost_set = false;
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::ExtInstImport || !module[index].string_at(2).starts_with("NonSemantic.")) continue;
    if (!edits.is_removed(index)) return;
    has_lost_set = true;
  }
  if (!has_lost_set) return;
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) != Op::Extension || module[index].string_at(1) != "SPV_KHR_non_semantic_info") continue;
    edits.remove(index);
    decisions.push_back(changed(module[index], why::idle_extension));
  }
}

/// The removals of one opcode, which share a decision: there may be a hundred thousand.
struct Tally {
  Op opcode;
  InstructionIndex first;
  std::uint32_t count = 0;
};

}  // namespace

Result<Outcome> strip_debug(const Facts& facts) {
  const Module& module = facts.module();
  const Unexplained unexplained(module);
  if (auto refusal = unexplained.refuse_if_cut_short()) return std::unexpected(std::move(*refusal));

  std::vector<bool> debug(module.size());
  for (const Instruction instruction : module) debug[instruction.index()] = is_debug(module, instruction);
  const std::vector<InstructionIndex> needed_by = find_needs(module, debug, unexplained);

  Edits edits(module);
  std::vector<Decision> decisions;
  std::vector<Tally> tallies;
  for (InstructionIndex index = 0; index < module.size(); ++index) {
    if (!debug[index]) continue;
    if (needed_by[index] != none) {
      decisions.push_back(unchanged(module[index], Reason(why::needed, {InstructionAt{needed_by[index]}})));
      continue;
    }
    edits.remove(index);
    const auto tally = std::ranges::find(tallies, module.opcode(index), &Tally::opcode);
    ++(tally != tallies.end() ? *tally : tallies.emplace_back(module.opcode(index), index)).count;
  }
  for (const auto& [opcode, first, count] : tallies) {
    const ReasonCode& code = count == 1 ? why::one_removed : why::several_removed;
    decisions.push_back(changed(module[first], Reason(code, {count, opcode})));
  }
  drop_idle_extension(edits, decisions);
  drop_stale_mentions(edits);
  return Outcome{std::move(decisions), edits.commit(Edits::Lines::AsEdited)};
}

}  // namespace spirv
