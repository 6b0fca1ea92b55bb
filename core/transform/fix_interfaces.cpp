#include "grammar/opcodes.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

// The parts are the entry point's name and the variable's storage class.
namespace why {
constexpr ReasonCode cut_short{"left the interface of {} alone: the instruction ends before its list begins"};
constexpr ReasonCode undefined{"removed from the interface of {}: nothing defines it"};
constexpr ReasonCode not_global{"removed from the interface of {}: it is not a global variable"};
constexpr ReasonCode other_storage{
    "removed from the interface of {}: it is in {} storage, and before SPIR-V 1.4 only Input and Output variables are "
    "listed"};
constexpr ReasonCode duplicate{"removed a duplicate from the interface of {}: a variable is listed once"};
constexpr ReasonCode stage_variable{
    "kept in the interface of {}: the entry point does not use it, but the neighbouring stage may need it"};
constexpr ReasonCode harmless{
    "kept in the interface of {}: the entry point does not use it, but a list may hold more than it must"};
constexpr ReasonCode used{"added to the interface of {}: the entry point uses this {} variable"};
}  // namespace why

std::string_view storage_name(const Module& module, Id variable) {
  return enumerant_name(OperandKind::StorageClass, std::to_underlying(storage_class(module.definition(variable))));
}

const ReasonCode& why_forbidden(const Module& module, Id id) {
  const Instruction definition = module.definition(id);
  if (!definition) return why::undefined;
  const bool is_global = is_variable(definition.opcode()) && module.function_of(definition.index()) == none &&
                         storage_class(definition) != StorageClass::Function;
  return is_global ? why::other_storage : why::not_global;
}

}  // namespace

Result<Outcome> fix_interfaces(const Facts& facts) {
  const Module& module = facts.module();
  if (auto refusal = Unexplained(module).refuse_if_any()) return std::unexpected(std::move(*refusal));

  Edits edits(module);
  std::vector<Decision> decisions;
  // By variable: the last entry point that listed it.
  std::vector<InstructionIndex> listed_by(module.size(), none);
  for (const EntryPoint& entry : facts.entry_points()) {
    const Instruction instruction = module[entry.instruction];
    const std::size_t list_at = interface_offset(instruction);
    const auto decide = [&](Id id, bool is_change, const ReasonCode& code) {
      decisions.push_back(
          {id, entry.instruction, is_change, Reason(code, {Quoted{entry.name}, storage_name(module, id)})});
    };
    if (list_at > instruction.words().size()) {
      decide(entry.function, false, why::cut_short);
      continue;
    }

    std::vector<Word> operands(instruction.words().begin() + 1, instruction.words().begin() + list_at);
    for (const Id id : entry.declared) {
      if (!belongs_in_interface(module, id)) {
        decide(id, true, why_forbidden(module, id));
      } else if (std::exchange(listed_by[module.index_of(id)], entry.instruction) == entry.instruction) {
        decide(id, true, why::duplicate);
      } else {
        operands.push_back(id);
      }
    }
    const bool has_lost_entries = operands.size() + 1 < instruction.words().size();
    for (const Id id : entry.unused) {
      if (!belongs_in_interface(module, id)) continue;
      const StorageClass storage = storage_class(module.definition(id));
      const bool is_stage_variable = storage == StorageClass::Input || storage == StorageClass::Output;
      decide(id, false, is_stage_variable ? why::stage_variable : why::harmless);
    }
    for (const Id id : entry.missing) {
      decide(id, true, why::used);
      operands.push_back(id);
    }

    if (operands.size() >= most_words_in_an_instruction) {
      return std::unexpected(Error{.code = "interface-too-long",
                                   .message = sentence("the {} variables of {} do not fit in one instruction",
                                                       {operands.size() + 1 - list_at, Quoted{entry.name}}),
                                   .ids = {entry.function}});
    }
    if (has_lost_entries || !entry.missing.empty()) edits.replace(entry.instruction, Op::EntryPoint, operands);
  }
  return Outcome{std::move(decisions), edits.commit(Edits::Lines::AsEdited)};
}

}  // namespace spirv
