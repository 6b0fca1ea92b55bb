#include <algorithm>

#include "analysis/checks/checks.h"
#include "grammar/opcodes.h"
#include "module/sections.h"

namespace spirv {
namespace {

void check_bound(const Module& module, Report& report) {
  const Word bound = module.header().bound;
  std::vector<Id> past;
  InstructionIndex first = none;
  for (const Instruction instruction : module) {
    if (instruction.result() == 0 || instruction.result() < bound) continue;
    first = std::min(first, instruction.index());
    past.push_back(instruction.result());
  }
  if (!past.empty()) {
    const std::string others = past.size() > 1 ? sentence(", nor are {} later ones", {past.size() - 1}) : "";
    Diagnostic& diagnostic = report.error("id-past-bound", first,
                                          "The id of {} is not below the header's bound of {}{}. Set the bound to {}.",
                                          {Ref{past[0]}, bound, others, module.computed_bound()});
    diagnostic.ids = past;
    diagnostic.fix = "tidy";
  } else if (bound > portable_id_bound) {
    report
        .error("id-bound-too-large", none,
               "The id bound of {} is over {}, the most that a consumer has to accept. Renumber the ids.",
               {bound, portable_id_bound})
        .fix = "compact-ids";
  }
}

/// An unknown instruction may define any id that stands where a result can.
std::vector<std::uint64_t> ids_perhaps_defined(const Module& module) {
  std::vector<std::uint64_t> ids;
  for (const Instruction instruction : module) {
    if (instruction.flaw() == Flaw::UnknownOpcode) ids.insert(ids.end(), {instruction.word(1), instruction.word(2)});
  }
  std::ranges::sort(ids);
  return ids;
}

/// `uses` holds an id above the index of an instruction that uses it.
void report_undefined(const Module& module, std::vector<std::uint64_t> uses, Report& report) {
  if (uses.empty()) return;
  const std::vector<std::uint64_t> excused = ids_perhaps_defined(module);
  std::ranges::sort(uses);
  uses.erase(std::ranges::unique(uses).begin(), uses.end());
  for (std::size_t first = 0, next = 0; first < uses.size(); first = next) {
    const Id id = uses[first] >> 32;
    // Code says more about what was meant than a name or a decoration does.
    auto shown = static_cast<InstructionIndex>(uses[first]);
    for (; next < uses.size() && uses[next] >> 32 == id; ++next) {
      if (section_of(module, shown) < Section::Declarations) shown = static_cast<InstructionIndex>(uses[next]);
    }
    if (id != 0 && std::ranges::binary_search(excused, id)) continue;
    const std::string others = next - first > 1 ? sentence(" ({} instructions use it)", {next - first}) : "";
    report.error("undefined-id", shown, "{} uses {}, which nothing defines{}. Define it, or use another id.",
                 {module.opcode(shown), Ref{id}, others});
  }
}

void check_definition(const Module& module, Instruction instruction, Report& report) {
  const InstructionIndex first = module.index_of(instruction.result());
  if (instruction.result() == 0) {
    report.error("zero-id", instruction.index(), "{} defines the id 0. Ids start at 1.", {instruction.opcode()});
  } else if (first != instruction.index()) {
    report.error("duplicate-id", instruction.index(),
                 "{} is defined twice: here by {}, and earlier by the {} at instruction {}. Give one of them a new id.",
                 {Ref{instruction.result()}, instruction.opcode(), module.opcode(first), first});
  }
}

void check_kind(const Module& module, Instruction user, Id id, bool is_right, std::string_view wanted, Report& report) {
  if (is_right || module.index_of(id) == none) return;
  report.error("wrong-kind-of-id", user.index(), "{} needs {} where it has {}, which is an {}. Use another id.",
               {user.opcode(), wanted, Ref{id}, module.definition(id).opcode()});
}

void check_kinds(const Module& module, Instruction user, Report& report) {
  const auto opcode_of = [&](Id id) { return module.definition(id).opcode(); };
  if (user.type() != 0) {
    check_kind(module, user, user.type(), is_type_declaration(opcode_of(user.type())), "a type", report);
  }
  const Id first = user.argument(0);
  if (user.opcode() == Op::FunctionCall) {
    check_kind(module, user, first, opcode_of(first) == Op::Function, "a function", report);
  } else if (is_extended(user.opcode())) {
    check_kind(module, user, first, opcode_of(first) == Op::ExtInstImport, "an imported set", report);
  } else if (user.opcode() == Op::EntryPoint) {
    check_kind(module, user, user.argument(1), opcode_of(user.argument(1)) == Op::Function, "a function", report);
  }
}

void check_owner(const Module& module, Instruction user, FunctionIndex user_function, InstructionIndex definition,
                 Report& report) {
  const Op opcode = module.opcode(definition);
  if (opcode == Op::Function || opcode == Op::Label) return;
  if (!module.block_of(definition) && opcode != Op::FunctionParameter) return;
  const FunctionIndex owner = module.function_of(definition);
  if (owner == user_function || owner == none || section_of(module, definition) != Section::Functions) return;
  if (section_of(module, user.index()) < Section::Declarations || (user_function == none && is_extended(user.opcode())))
    return;
  report.error(
      "use-outside-function", user.index(),
      "{} belongs to the function {}, and is used outside it. Pass it as an argument, or define it again here.",
      {Ref{module[definition].result()}, Ref{module.functions()[owner].id}});
}

}  // namespace

void check_ids(const Module& module, Report& report) {
  check_bound(module, report);
  std::vector<std::uint64_t> undefined;
  for (const Instruction instruction : module) {
    const FunctionIndex function = module.function_of(instruction.index());
    for (const Operand& operand : instruction.operands()) {
      if (operand.category == OperandCategory::Result) check_definition(module, instruction, report);
      if (!operand.is_use()) continue;
      const Id id = instruction.word(operand);
      if (module.index_of(id) == none) {
        undefined.push_back(std::uint64_t{id} << 32 | instruction.index());
      } else {
        check_owner(module, instruction, function, module.index_of(id), report);
      }
    }
    check_kinds(module, instruction, report);
  }
  report_undefined(module, std::move(undefined), report);
}

}  // namespace spirv
