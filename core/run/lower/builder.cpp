#include "run/lower/builder.h"

#include <numeric>

namespace spirv::run {

Builder::Builder() : slots_(first_free_slot) {
  slots_[zero_slot].constant = 0;
  constants_[0] = zero_slot;
}

Slot Builder::fresh(std::uint32_t count) {
  slots_.resize(slots_.size() + count);
  return std::exchange(program.slot_count, slots_.size());
}

Value Builder::fresh_value(std::uint32_t count) {
  Value value(count);
  std::iota(value.begin(), value.end(), fresh(count));
  return value;
}

Slot Builder::constant(Word bits) {
  const auto [found, is_new] = constants_.try_emplace(bits, program.slot_count);
  if (is_new) {
    program.constants.emplace_back(fresh(), bits);
    slots_.back().constant = bits;
  }
  return found->second;
}

Slot Builder::undefined(InstructionIndex origin) { return program.undefined.emplace_back(fresh(), origin).first; }

Slot Builder::original(Slot slot) const {
  const SlotFacts& facts = slots_[slot];
  const bool is_same =
      facts.source != none && facts.written_at > std::max(all_written_at_, slots_[facts.source].written_at);
  return is_same ? facts.source : slot;
}

Slot Builder::use(Slot slot) {
  slot = original(slot);
  ++slots_[slot].uses;
  return slot;
}

void Builder::emit(Code code, Slot result, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  program.steps.push_back({code, result, a, b, c, instruction.index()});
  const bool writes_anywhere = code == Code::Store || code == Code::Atomic || code == Code::Forget ||
                               code == Code::CopyMany || code >= Code::Jump;
  if (writes_anywhere) all_written_at_ = program.steps.size();
}

Slot Builder::step(Code code, Slot a, Slot b, Slot c) {
  const Slot result = fresh();
  emit(code, result, use(a), use(b), use(c));
  slots_[result].is_temporary = true;
  slots_[result].written_at = program.steps.size();
  return result;
}

Slot Builder::snapshot(Slot slot) {
  if (constant_in(slot)) return slot;
  const Slot result = step(Code::Copy, slot);
  slots_[result].source = program.steps.back().a;
  return result;
}

void Builder::copy(Slot target, Slot source) {
  emit(Code::Copy, target, use(source));
  slots_[target].written_at = program.steps.size();
}

std::uint32_t Builder::add_words(std::initializer_list<Word> words) {
  program.words.insert(program.words.end(), words);
  return program.words.size() - words.size();
}

Label Builder::new_label() {
  program.labels.push_back(0);
  return program.labels.size() - 1;
}

void Builder::end_run(Code code, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  emit(code, std::exchange(cost_, 0), a, b, c);
}

void Builder::finish() {
  std::vector<Step>& steps = program.steps;
  const auto is_temporary = [&](const Step& step) {
    return step.code < Code::Compute && slots_[step.result].is_temporary;
  };
  std::vector<bool> is_dropped(steps.size());
  for (StepIndex index = steps.size(); index-- > 0;) {
    const Step& step = steps[index];
    if (!is_temporary(step) || slots_[step.result].uses != 0) continue;
    is_dropped[index] = true;
    for (const Slot operand : {step.a, step.b, step.c}) --slots_[operand].uses;
  }
  std::vector<StepIndex> moved_to(steps.size() + 1);
  StepIndex kept = 0;
  for (StepIndex index = 0; index < steps.size(); ++index) {
    moved_to[index] = kept;
    if (is_dropped[index]) continue;
    const Step step = steps[index];
    // A result that is only copied is written straight to its place. No label is between, since none ends a run.
    const bool takes_last = step.code == Code::Copy && kept > 0 && is_temporary(steps[kept - 1]) &&
                            steps[kept - 1].result == step.a && slots_[step.a].uses == 1;
    if (takes_last) {
      steps[kept - 1].result = step.result;
    } else {
      steps[kept++] = step;
    }
  }
  steps.resize(kept);
  for (StepIndex& target : program.labels) target = moved_to[target];
}

}  // namespace spirv::run
