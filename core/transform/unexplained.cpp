#include "transform/unexplained.h"

#include <algorithm>

#include "module/operand_decoder.h"
#include "module/reason.h"

namespace spirv {
namespace {

constexpr ReasonCode hides_ids{"{} may use ids that the pass cannot see"};

/// These have twins for ids, so even a decoration or mode that is newer than the grammar has none.
bool takes_only_literals(Op opcode) {
  return opcode == Op::Decorate || opcode == Op::DecorateString || opcode == Op::MemberDecorate ||
         opcode == Op::MemberDecorateString || opcode == Op::ExecutionMode;
}

}  // namespace

Unexplained::Unexplained(const Module& module) : module_(module) {
  if (!module.has_unexplained_words()) return;
  std::vector<Operand> scratch;
  for (const Instruction instruction : module) {
    if (instruction.flaw() == Flaw::None) continue;
    if (instruction.flaw() == Flaw::UnknownEnumerant && takes_only_literals(instruction.opcode())) continue;
    scratch.resize(instruction.words().size());
    if (!decode_operands(module, instruction, scratch.data()).may_hide_ids) continue;
    instructions_.push_back(instruction.index());
    for (const Word word : words_of(instruction.index())) {
      mentions_.push_back(std::uint64_t{word} << 32 | instruction.index());
    }
  }
  std::ranges::sort(mentions_);
}

std::span<const Word> Unexplained::words_of(InstructionIndex index) const {
  if (!std::ranges::binary_search(instructions_, index)) return {};
  return module_[index].words(module_[index].operands().back());
}

InstructionIndex Unexplained::mention_of(Id id) const {
  const auto found = std::ranges::lower_bound(mentions_, std::uint64_t{id} << 32);
  return found != mentions_.end() && *found >> 32 == id ? static_cast<InstructionIndex>(*found) : none;
}

Error Unexplained::refusal(InstructionIndex index) const {
  Error error{.code = "unknown-instruction",
              .message = Reason(hides_ids, {InstructionAt{index}}).describe(module_),
              .word_offset = module_.word_offset(index)};
  if (module_[index].result() != 0) error.ids.push_back(module_[index].result());
  return error;
}

std::optional<Error> Unexplained::refuse_if_cut_short() const {
  if (module_.tail().empty()) return std::nullopt;
  const std::uint32_t offset = module_.word_offset(module_.size());
  return Error{.code = "truncated",
               .message = sentence("the module cannot be read past word {}, and the rest may use any id", {offset}),
               .word_offset = offset};
}

std::optional<Error> Unexplained::refuse_if_any() const {
  return instructions_.empty() ? refuse_if_cut_short() : refusal(instructions_.front());
}

bool Unexplained::knows_branches_of(const Function& function) const {
  return std::ranges::all_of(module_.blocks(function), [&](const Block& block) {
    return block.terminator != none && words_of(block.terminator).empty();
  });
}

}  // namespace spirv
