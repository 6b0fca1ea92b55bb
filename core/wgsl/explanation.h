#pragma once

#include "analysis/values.h"
#include "wgsl/wgsl.h"

namespace spirv::wgsl {

/// What a translation made of one instruction, for a reader who has selected it.
struct Explanation {
  /// The instruction whose spans to show: this one, another whose text stands for it, or `none`.
  InstructionIndex stated_by = none;
  /// Why it has no text of its own.
  Reason absence;
  Reason unsupported;
  /// Why the text does not place its value as the minimal rule does, and the placement that it has instead.
  Reason departure;
  Placement placement{};
};

/// Reads a translation back, to explain any instruction without keeping the text. The facts outlive this.
class Explanations {
 public:
  Explanations(const Facts& facts, Translation translation);

  Explanation of(InstructionIndex index) const;

 private:
  /// How the text treats the value of an instruction. `Shared` is a `let` that the text of a use makes for it.
  enum class Form : std::uint8_t { Absent, InPlace, Named, Variable, Shared, Hoisted };
  struct Entry {
    InstructionIndex stated_by = none;
    Form form = Form::Absent;
    /// By the minimal rule, for a value of a block that is listed.
    std::optional<Placement> placement;
  };

  void read_spans(const Translation& translation);
  InstructionIndex stand_in_for(Instruction instruction) const;
  InstructionIndex first_stated_in(const Block& block) const;
  InstructionIndex first_stated_user(Instruction value) const;
  Reason absence_in_function(Instruction instruction) const;
  Reason absence_outside_functions(Instruction instruction) const;
  bool is_only_swizzled(Instruction value) const;
  const Unsupported* refusal_of(InstructionIndex index) const;
  void find_departure(Instruction value, Explanation& explanation) const;

  const Facts& facts_;
  const Module& module_;
  /// By instruction.
  std::vector<Entry> entries_;
  std::vector<Unsupported> unsupported_;
};

}  // namespace spirv::wgsl
