#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

class Tidy {
 public:
  explicit Tidy(const Module& module) : module_(module), edits_(module) {}

  Outcome run() && {
    drop_lines_after_merges();
    drop_idle_instructions();
    drop_stale_mentions(edits_);
    recompute_bound();
    return {std::move(decisions_), edits_.commit(Edits::Lines::AsEdited)};
  }

 private:
  void drop(InstructionIndex index, std::string_view why) {
    edits_.remove(index);
    decisions_.push_back(changed(module_[index], sentence("removed an {}: {}", {module_.opcode(index), why})));
  }

  void drop_lines_after_merges() {
    for (const Function& function : module_.functions()) {
      for (const Block& block : module_.blocks(function)) {
        if (block.merge == none || block.terminator == none) continue;
        for (const Instruction between : module_.instructions(block.merge + 1, block.terminator)) {
          if (!is_line(between.opcode()) && !is_debug_marker(module_, between)) continue;
          drop(between.index(), "nothing may stand between a merge instruction and its branch");
        }
      }
    }
  }

  void drop_idle_instructions() {
    InstructionIndex line = none;
    // The last line instruction, until something follows it.
    InstructionIndex waiting = none;
    for (InstructionIndex index = 0; index < module_.size(); ++index) {
      const Op opcode = module_.opcode(index);
      if (edits_.is_removed(index)) continue;
      // An OpNop with operands is more likely a damaged instruction.
      if (opcode == Op::Nop && module_[index].flaw() == Flaw::None) {
        drop(index, "it does nothing");
      } else if (is_line(opcode)) {
        if (waiting != none) drop(waiting, "the next line instruction replaces it before it covers anything");
        waiting = index;
      } else {
        if (waiting != none) line = apply(std::exchange(waiting, none), line);
        line = line_after(opcode, index, line);
      }
    }
    if (waiting != none && module_.tail().empty()) drop(waiting, "no instruction follows it");
  }

  InstructionIndex apply(InstructionIndex line_instruction, InstructionIndex line) {
    const InstructionIndex next = line_after(module_.opcode(line_instruction), line_instruction, line);
    if (is_same_line(module_, line, next)) {
      drop(line_instruction, line == none ? "no line is in force" : "that line is in force already");
    }
    return next;
  }

  void recompute_bound() {
    const Unexplained unexplained(module_);
    bool may_hide_ids = !module_.tail().empty();
    Id greatest = 0;
    for (const Instruction instruction : module_) {
      if (edits_.is_removed(instruction.index())) continue;
      may_hide_ids |= !unexplained.words_of(instruction.index()).empty();
      for (const Operand& operand : instruction.operands()) {
        if (operand.is_id()) greatest = std::max(greatest, instruction.word(operand));
      }
    }
    const Word bound = module_.header().bound;
    if (greatest == UINT32_MAX) {
      decisions_.push_back(unchanged({}, sentence("kept the id bound: none is large enough for {}", {Ref{greatest}})));
    } else if (greatest + 1 < bound && may_hide_ids) {
      decisions_.push_back(unchanged({}, "kept the id bound: words that cannot be read may hold greater ids"));
    } else if (greatest + 1 != bound) {
      edits_.set_bound(greatest + 1);
      decisions_.push_back(changed(
          {}, sentence("changed the id bound from {} to {}: the greatest id is {}", {bound, greatest + 1, greatest})));
    }
  }

  const Module& module_;
  Edits edits_;
  std::vector<Decision> decisions_;
};

}  // namespace

Result<Outcome> tidy(const Facts& facts) { return Tidy(facts.module()).run(); }

}  // namespace spirv
