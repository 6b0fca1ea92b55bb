#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode splits_header{"removed an {}: nothing may stand between a merge instruction and its branch"};
constexpr ReasonCode does_nothing{"removed an {}: it does nothing"};
constexpr ReasonCode replaced_line{"removed an {}: the next line instruction replaces it before it covers anything"};
constexpr ReasonCode last_line{"removed an {}: no instruction follows it"};
constexpr ReasonCode no_line{"removed an {}: no line is in force"};
constexpr ReasonCode same_line{"removed an {}: that line is in force already"};
constexpr ReasonCode no_bound{"kept the id bound: none is large enough for {}"};
constexpr ReasonCode hidden_ids{"kept the id bound: words that cannot be read may hold greater ids"};
constexpr ReasonCode new_bound{"changed the id bound from {} to {}: the greatest id is {}"};
}  // namespace why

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
  void drop(InstructionIndex index, const ReasonCode& code) {
    edits_.remove(index);
    decisions_.push_back(changed(module_[index], Reason(code, {module_.opcode(index)})));
  }

  void drop_lines_after_merges() {
    for (const Function& function : module_.functions()) {
      for (const Block& block : module_.blocks(function)) {
        if (block.merge == none || block.terminator == none) continue;
        for (const Instruction between : module_.instructions(block.merge + 1, block.terminator)) {
          if (!is_line(between.opcode()) && !is_debug_marker(module_, between)) continue;
          drop(between.index(), why::splits_header);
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
        drop(index, why::does_nothing);
      } else if (is_line(opcode)) {
        if (waiting != none) drop(waiting, why::replaced_line);
        waiting = index;
      } else {
        if (waiting != none) line = apply(std::exchange(waiting, none), line);
        line = line_after(opcode, index, line);
      }
    }
    if (waiting != none && module_.tail().empty()) drop(waiting, why::last_line);
  }

  InstructionIndex apply(InstructionIndex line_instruction, InstructionIndex line) {
    const InstructionIndex next = line_after(module_.opcode(line_instruction), line_instruction, line);
    if (is_same_line(module_, line, next)) {
      drop(line_instruction, line == none ? why::no_line : why::same_line);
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
      decisions_.push_back(unchanged({}, Reason(why::no_bound, {Ref{greatest}})));
    } else if (greatest + 1 < bound && may_hide_ids) {
      decisions_.push_back(unchanged({}, why::hidden_ids));
    } else if (greatest + 1 != bound) {
      edits_.set_bound(greatest + 1);
      decisions_.push_back(changed({}, Reason(why::new_bound, {bound, greatest + 1, greatest})));
    }
  }

  const Module& module_;
  Edits edits_;
  std::vector<Decision> decisions_;
};

}  // namespace

Result<Outcome> tidy(const Facts& facts) { return Tidy(facts.module()).run(); }

}  // namespace spirv
