#pragma once

#include <unordered_map>

#include "run/program.h"

namespace spirv::run {

/// The slots of a value, in order. They need not follow one another, so taking a composite apart costs no step.
using Value = std::vector<Slot>;

inline constexpr ScalarFormat bool_format{1};
inline constexpr ScalarFormat word_format{32};
inline constexpr ScalarFormat long_format{64};
inline constexpr ScalarFormat single_format{32, &single_layout};
inline constexpr ScalarFormat half_format{16, &half_layout};

/// One scalar in every lane.
struct Number {
  Slot low = zero_slot;
  Slot high = zero_slot;
  ScalarFormat format;
};

/// Appends steps to a program. It folds constants, picks the quick step for an operation where there is one, and drops
/// copies that nothing needs.
class Builder {
 public:
  Builder();

  Program program;
  /// What the next steps are for.
  Instruction instruction;

  /// Slots that follow one another.
  Slot fresh(std::uint32_t count = 1);
  Value fresh_value(std::uint32_t count);
  Slot constant(Word bits);
  std::optional<Word> constant_in(Slot slot) const { return slots_[slot].constant; }
  Slot undefined(InstructionIndex origin);
  /// What a snapshot copied, if that has not been written since; otherwise the slot itself.
  Slot original(Slot slot) const;
  /// The slot to name where a step reads this one. Every slot that goes into a step or a table must pass through here.
  Slot use(Slot slot);

  /// `a`, `b` and `c` go in as they are.
  void emit(Code code, Slot result, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0);
  /// One of the operations on 32 bits, into a new slot.
  Slot step(Code code, Slot a, Slot b = zero_slot, Slot c = zero_slot);
  /// What a slot holds now, whatever is written to it later.
  Slot snapshot(Slot slot);
  void copy(Slot target, Slot source);
  /// Gives the place of the first.
  std::uint32_t add_words(std::initializer_list<Word> words);

  Label new_label();
  void place(Label label) { program.labels[label] = program.steps.size(); }
  void charge(std::uint32_t steps) { cost_ += steps; }
  /// Emits a step that ends a run of steps.
  void end_run(Code code, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0);

  Number integer(std::uint64_t bits, ScalarFormat format = word_format);
  Number real(double value, ScalarFormat format);
  std::uint32_t add_computation(const ScalarComputation& computation);
  /// `computation` has no operands yet.
  Number apply(ScalarComputation computation, std::span<const Number> operands);
  /// The result has the format of `a`.
  Number apply(Operator what, const Number& a);
  Number apply(Operator what, const Number& a, const Number& b);
  Number test(Operator what, const Number& a, const Number& b);
  Number convert(Operator what, const Number& a, ScalarFormat result);
  Number select(const Number& condition, const Number& if_true, const Number& if_false);

  /// Takes out the steps whose results nothing reads.
  void finish();

 private:
  struct SlotFacts {
    std::optional<Word> constant;
    /// Of a snapshot, what it copied. The two are the same until that is written.
    Slot source = none;
    std::uint32_t written_at = 0;
    std::uint32_t uses = 0;
    /// Whether one step writes it, which can go if it has no uses.
    bool is_temporary = false;
  };
  std::optional<Number> apply_quickly(const ScalarComputation& computation, const Number& a, const Number& b);
  std::optional<Slot> apply_to_words(Operator what, const Number& a, const Number& b);

  std::vector<SlotFacts> slots_;
  std::unordered_map<Word, Slot> constants_;
  /// The last step that may have written any variable.
  std::uint32_t all_written_at_ = 0;
  std::uint32_t cost_ = 0;
};

}  // namespace spirv::run
