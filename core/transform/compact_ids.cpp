#include <algorithm>
#include <numeric>

#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode renumbered{"renumbered from {} to {}"};
constexpr ReasonCode new_bound{"changed the id bound from {} to {}"};
}  // namespace why

/// Gives every id a place in a table that follows the size of the module, and not that of its ids.
class IdSlots {
 public:
  explicit IdSlots(const Module& module) : module_(module) {
    for (const Instruction instruction : module) {
      instruction.for_each_use([&](Id id) {
        if (module.index_of(id) == none) undefined_.push_back(id);
      });
    }
    std::ranges::sort(undefined_);
  }

  std::size_t size() const { return module_.size() + undefined_.size(); }
  std::size_t of(Id id) const {
    const InstructionIndex index = module_.index_of(id);
    return index != none ? index : module_.size() + (std::ranges::lower_bound(undefined_, id) - undefined_.begin());
  }

 private:
  const Module& module_;
  std::vector<std::uint64_t> undefined_;
};

}  // namespace

// Ids are numbered in order of first mention, so two modules that differ only in their ids come out the same.
Result<Outcome> compact_ids(const Facts& facts) {
  const Module& module = facts.module();
  if (auto refusal = Unexplained(module).refuse_if_any()) return std::unexpected(std::move(*refusal));

  const IdSlots slots(module);
  std::vector<Id> new_ids(slots.size());
  std::vector<Word> words(module.words().begin(), module.words().end());
  Outcome outcome;
  Id bound = 1;
  for (const Instruction instruction : module) {
    for (const Operand& operand : instruction.operands()) {
      const Id id = instruction.word(operand);
      if (!operand.is_id() || id == 0) continue;
      Id& new_id = new_ids[slots.of(id)];
      if (new_id == 0) {
        new_id = bound++;
        if (new_id != id) {
          outcome.decisions.push_back({id, module.index_of(id), true, Reason(why::renumbered, {id, new_id})});
        }
      }
      words[module.word_offset(instruction.index()) + operand.offset] = new_id;
    }
  }
  if (bound != std::exchange(words[bound_word], bound)) {
    outcome.decisions.push_back(changed({}, Reason(why::new_bound, {module.header().bound, bound})));
  }
  if (outcome.decisions.empty()) return outcome;
  outcome.rewrite = {std::move(words), std::vector<InstructionIndex>(module.size())};
  std::iota(outcome.rewrite->origins.begin(), outcome.rewrite->origins.end(), 0);
  return outcome;
}

}  // namespace spirv
