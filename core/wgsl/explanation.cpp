#include "wgsl/explanation.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "semantics/types.h"
#include "wgsl/program/usage.h"

namespace spirv::wgsl {
namespace {

namespace absent {
constexpr ReasonCode describes{"it describes {}"};
constexpr ReasonCode describes_nothing{"it describes {}, which the WGSL does not declare"};
constexpr ReasonCode no_meaning{"it does not change what the program does"};
constexpr ReasonCode preamble{"WGSL does not declare such things"};
constexpr ReasonCode spelled_type{"a type is written out wherever it is needed"};
constexpr ReasonCode no_struct{"no code that is translated needs the struct as a whole"};
constexpr ReasonCode spelled_constant{"a short constant is written out wherever it is needed"};
constexpr ReasonCode unneeded{"no code that is translated needs it"};
constexpr ReasonCode unreached{"no branch reaches its block"};
constexpr ReasonCode block{"WGSL has no labels, so what the block does first is marked"};
constexpr ReasonCode empty_block{"the block only passes control on"};
constexpr ReasonCode merge{"the braces of its statement show where the paths meet"};
constexpr ReasonCode falls_through{"control gets there without a jump"};
constexpr ReasonCode ends{"the function's closing brace stands for it"};
constexpr ReasonCode within{"it is part of the text of {}"};
constexpr ReasonCode unused{"nothing uses its value"};
constexpr ReasonCode no_statement{"WGSL needs no statement for it"};
}  // namespace absent

namespace departs {
constexpr ReasonCode pointer{"a pointer is spelled again at each use, and only its indices get names"};
constexpr ReasonCode mentioned_once{"its one user is a swizzle or a splat, which mentions it only once"};
constexpr ReasonCode alias{"its value has a name already, which serves for it too"};
constexpr ReasonCode insertion{"WGSL can replace a part only in a variable"};
constexpr ReasonCode chosen{"it comes from an array of resources, so each case of a switch assigns it"};
constexpr ReasonCode shared{"the WGSL for its use needs it twice, or ahead of another statement"};
constexpr ReasonCode unfollowed{"WGSL cannot follow this pointer, so its pseudo-call gets a name"};
constexpr ReasonCode too_deep{"its expression would nest too deeply"};
}  // namespace departs

/// The id that a name, a decoration, an entry point or an execution mode is about, or 0.
Id described_by(const Module& module, Instruction instruction) {
  switch (section_of(module, instruction.index())) {
    case Section::EntryPoints: return as<ops::EntryPoint>(instruction).entry_point();
    case Section::ExecutionModes:
    case Section::Names:
    case Section::Annotations: return instruction.argument(0);
    default: return 0;
  }
}

bool inserts_a_part(Op opcode) { return opcode == Op::CompositeInsert || opcode == Op::VectorInsertDynamic; }

}  // namespace

Explanations::Explanations(const Facts& facts, Translation translation)
    : facts_(facts),
      module_(facts.module()),
      entries_(module_.size()),
      unsupported_(std::move(translation.unsupported)) {
  read_spans(translation);
  for (FunctionIndex function = 0; function < module_.functions().size(); ++function) {
    for (const Value& value : place_values(facts.constants(), facts.structure(function), PlacementRule::Minimal))
      entries_[value.instruction].placement = value.placement;
  }
  // What stands in for an instruction comes after it, and may have a stand-in itself.
  for (InstructionIndex index = module_.size(); index-- > 0;) {
    if (entries_[index].stated_by == none) entries_[index].stated_by = stand_in_for(module_[index]);
  }
}

void Explanations::read_spans(const Translation& translation) {
  const auto note = [&](InstructionIndex index, Form form) {
    if (index >= entries_.size()) return;
    entries_[index].stated_by = index;
    entries_[index].form = std::max(entries_[index].form, form);
  };
  const std::string_view code = translation.code;
  for (const Span& span : translation.spans) {
    const std::string_view text = code.substr(span.start, span.end - span.start);
    note(span.instruction, text.ends_with(';') && !text.starts_with("let ") ? Form::Variable : Form::InPlace);
    if (span.role == Role::Declaration) note(span.instruction, Form::Named);
    if (span.role == Role::HoistedDeclaration) note(span.instruction, Form::Hoisted);
  }
  for (const InstructionIndex index : translation.shared) {
    if (entries_[index].form == Form::InPlace) note(index, Form::Shared);
  }
}

InstructionIndex Explanations::stand_in_for(Instruction instruction) const {
  const InstructionIndex index = instruction.index();
  const auto own_text = [&](InstructionIndex other) {
    return other != none && entries_[other].form != Form::Absent ? other : none;
  };
  if (const Id described = described_by(module_, instruction)) return own_text(module_.index_of(described));
  const Block* block = module_.block_of(index);
  if (has_no_meaning(module_, instruction)) return none;
  // No one use stands for a constant, but what is refused needs a line to flag.
  if (!block) return refusal_of(index) ? first_stated_user(instruction) : none;
  if (instruction.opcode() == Op::Label) return first_stated_in(*block);
  return is_merge(instruction.opcode()) ? own_text(block->terminator) : first_stated_user(instruction);
}

/// The text of a phi or a variable lies outside its block.
InstructionIndex Explanations::first_stated_in(const Block& block) const {
  for (InstructionIndex index = block.begin + 1; index < block.end; ++index) {
    const Op opcode = module_.opcode(index);
    if (entries_[index].form != Form::Absent && opcode != Op::Phi && !is_variable(opcode)) return index;
  }
  return none;
}

InstructionIndex Explanations::first_stated_user(Instruction value) const {
  for (const InstructionIndex user : facts_.users(value.result())) {
    if (section_of(module_, user) >= Section::Declarations && entries_[user].stated_by != none)
      return entries_[user].stated_by;
  }
  return none;
}

Reason Explanations::absence_outside_functions(Instruction instruction) const {
  const Op opcode = instruction.opcode();
  const bool is_marked = entries_[instruction.index()].stated_by != none;
  if (const Id described = described_by(module_, instruction))
    return {is_marked ? absent::describes : absent::describes_nothing, {Ref{described}}};
  const Section section = section_of(module_, instruction.index());
  if (section == Section::Sources || section == Section::Processes) return absent::no_meaning;
  if (section < Section::Declarations) return absent::preamble;
  if (opcode == Op::TypeStruct) return absent::no_struct;
  if (is_type_declaration(opcode) || opcode == Op::TypeForwardPointer) return absent::spelled_type;
  const auto is_code = [&](InstructionIndex user) {
    return section_of(module_, user) >= Section::Declarations && !has_no_meaning(module_, module_[user]);
  };
  const bool is_needed = std::ranges::any_of(facts_.users(instruction.result()), is_code);
  if (is_needed && (is_constant(opcode) || opcode == Op::Undef)) return absent::spelled_constant;
  return is_needed ? absent::no_statement : absent::unneeded;
}

Reason Explanations::absence_in_function(Instruction instruction) const {
  const InstructionIndex index = instruction.index();
  const Op opcode = instruction.opcode();
  const Entry& entry = entries_[index];
  const Block* block = module_.block_of(index);
  if (opcode == Op::FunctionEnd) return absent::ends;
  if (!block) return absent::no_statement;
  const BlockIndex number = module_.block_in(module_.functions()[block->function], index);
  if (entry.stated_by == none && facts_.structure(block->function).position[number] == none) return absent::unreached;
  if (opcode == Op::Label) return entry.stated_by == none ? absent::empty_block : absent::block;
  if (is_merge(opcode)) return entry.stated_by == none ? absent::no_statement : absent::merge;
  if (opcode == Op::Return) return absent::ends;
  if (opcode == Op::Branch || opcode == Op::BranchConditional) return absent::falls_through;
  if (entry.stated_by != none) {
    const Instruction user = module_[entry.stated_by];
    return user.result() != 0 ? Reason(absent::within, {Ref{user.result()}})
                              : Reason(absent::within, {InstructionAt{user.index()}});
  }
  if (!entry.placement) return absent::no_statement;
  return entry.placement == Placement::Unused ? absent::unused : absent::unneeded;
}

bool Explanations::is_only_swizzled(Instruction value) const {
  std::size_t count = 0;
  for (const InstructionIndex user : facts_.users(value.result())) {
    if (!module_.block_of(user) || has_no_meaning(module_, module_[user])) continue;
    if (module_.opcode(user) != Op::VectorShuffle && module_.opcode(user) != Op::CompositeConstruct) return false;
    ++count;
  }
  return count == 1;
}

void Explanations::find_departure(Instruction value, Explanation& explanation) const {
  const Entry& entry = entries_[value.index()];
  const auto depart = [&](Placement placement, const ReasonCode& why) {
    explanation.placement = placement;
    explanation.departure = why;
  };
  if (entry.placement == Placement::Inline) {
    if (entry.form == Form::Named) depart(Placement::Let, departs::too_deep);
    if (entry.form == Form::Shared) depart(Placement::Let, departs::shared);
    if (entry.form == Form::Variable)
      depart(Placement::Let, inserts_a_part(value.opcode()) ? departs::insertion : departs::chosen);
  }
  if (entry.placement == Placement::Rebuilt && entry.form == Form::Named) depart(Placement::Let, departs::unfollowed);
  if (entry.placement != Placement::Let || entry.form > Form::InPlace || entry.stated_by == none) return;
  if (facts_.types()[value.type()].is_pointer()) return depart(Placement::Rebuilt, departs::pointer);
  depart(Placement::Inline, is_only_swizzled(value) ? departs::mentioned_once : departs::alias);
}

const Unsupported* Explanations::refusal_of(InstructionIndex index) const {
  const auto found = std::ranges::lower_bound(unsupported_, index, {}, &Unsupported::instruction);
  return found != unsupported_.end() && found->instruction == index ? &*found : nullptr;
}

Explanation Explanations::of(InstructionIndex index) const {
  const Instruction instruction = module_[index];
  Explanation explanation{.stated_by = entries_[index].stated_by};
  if (const Unsupported* refusal = refusal_of(index)) explanation.unsupported = refusal->reason;
  find_departure(instruction, explanation);
  if (explanation.stated_by == index) return explanation;
  explanation.absence = has_no_meaning(module_, instruction) ? absent::no_meaning
                        : module_.function_of(index) == none ? absence_outside_functions(instruction)
                                                             : absence_in_function(instruction);
  return explanation;
}

}  // namespace spirv::wgsl
