#include <algorithm>

#include "module/sections.h"
#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

/// `past` holds the ids that are not below the bound.
void check_bound(Context& context, std::span<const Id> past) {
  const Module& module = context.module();
  const Word bound = module.header().bound;
  if (!past.empty()) {
    const std::string others = past.size() > 1 ? sentence(", nor are {} later ones", {past.size() - 1}) : "";
    const Finding finding = context.error(code::id_past_bound, module.definition(past[0]),
                                          "The id of {} is not below the header's bound of {}{}. Set the bound to {}.",
                                          {Ref{past[0]}, bound, others, module.computed_bound()});
    for (const Id id : past.subspan(1)) finding.naming(id);
    finding.fix("tidy");
  } else if (bound > context.options().max_id_bound) {
    context
        .error(code::id_bound_too_large, {},
               "The id bound of {} is over {}, the most that a consumer has to accept. Renumber the ids.",
               {bound, context.options().max_id_bound})
        .fix("compact-ids");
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
void report_undefined(Context& context, std::vector<std::uint64_t> uses) {
  if (uses.empty()) return;
  const Module& module = context.module();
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
    const Finding finding = context.error(code::undefined_id, module[shown],
                                          "{} uses {}, which nothing defines{}. Define it, or use another id.",
                                          {module.opcode(shown), Ref{id}, others});
    finding.mark(id);
    for (std::size_t use = first; use < next; ++use) finding.related(module[static_cast<InstructionIndex>(uses[use])]);
  }
}

void report_redefinition(Context& context, Instruction instruction) {
  context.set_unsound(instruction);
  if (instruction.result() == 0) {
    context.error(code::zero_id, instruction, "{} defines the id 0. Ids start at 1.", {instruction.opcode()});
    return;
  }
  const Instruction first = context.definition(instruction.result());
  context.error(code::duplicate_id, instruction,
                "{} is defined twice: here by {}, and earlier by the {} at instruction {}. Give one of them a new id.",
                {instruction, instruction.opcode(), first.opcode(), first.index()});
  if (first.opcode() != Op::Label) context.distrust(first);
}

/// Checks the operands whose kind the instruction fixes, apart from values.
void check_kinds(Context& context, Instruction user) {
  const auto expect = [&](Id id, Op wanted, const char* noun) {
    if (context.definition(id).opcode() != wanted) report_wrong_kind(context, user, id, noun);
  };
  if (user.opcode() == Op::FunctionCall) {
    expect(user.argument(0), Op::Function, "a function");
  } else if (is_extended(user.opcode())) {
    expect(user.argument(0), Op::ExtInstImport, "an imported set");
  } else if (user.opcode() == Op::EntryPoint) {
    expect(user.argument(1), Op::Function, "a function");
  }
}

/// For a definition that is not in the user's function.
void check_owner(Context& context, Instruction user, Instruction definition) {
  const Module& module = context.module();
  const Op opcode = definition.opcode();
  if (opcode == Op::Function || opcode == Op::Label) return;
  const FunctionIndex owner = module.function_of(definition.index());
  if (owner == none || section_of(module, definition.index()) != Section::Functions) return;
  if (section_of(module, user.index()) < Section::Declarations) return;
  if (module.function_of(user.index()) == none && is_extended(user.opcode())) return;
  context.error(
      code::use_outside_function, user,
      "{} belongs to the function {}, and is used outside it. Pass it as an argument, or define it again here.",
      {definition, Ref{module.functions()[owner].id}});
}

}  // namespace

void check_ids(Context& context) {
  const Module& module = context.module();
  const std::span<const Function> functions = module.functions();
  const InstructionIndex first_function = end_of_declarations(module);
  const Word bound = module.header().bound;
  std::vector<Id> past_bound;
  std::vector<std::uint64_t> undefined;
  // The function that the walk is in, or an empty range.
  Function current{};
  std::size_t next_function = 0;
  for (const Instruction instruction : module) {
    if (instruction.index() == current.end) current = {};
    if (next_function < functions.size() && functions[next_function].begin == instruction.index()) {
      current = functions[next_function++];
    }
    for (const Operand& operand : instruction.operands()) {
      if (!operand.is_id()) continue;
      const Id id = instruction.word(operand);
      const InstructionIndex index = module.index_of(id);
      if (operand.category == OperandCategory::Result) {
        if (id >= bound && id != 0) past_bound.push_back(id);
        if (index != instruction.index() || id == 0) report_redefinition(context, instruction);
        continue;
      }
      if (index == none) {
        undefined.push_back(std::uint64_t{id} << 32 | instruction.index());
        context.set_unsound(instruction);
        continue;
      }
      const Instruction definition = module[index];
      if (index >= first_function && (index < current.begin || index >= current.end)) {
        check_owner(context, instruction, definition);
      }
      if (operand.category == OperandCategory::ResultType) {
        if (!context.type(id) && !is_type_declaration(definition.opcode())) {
          report_wrong_kind(context, instruction, id, "a type");
        } else if (definition.opcode() == Op::TypeFunction) {
          report_wrong_kind(context, instruction, id, "the type of a value");
        }
      } else if (definition.type() == 0 || definition.opcode() == Op::Function || is_extended(definition.opcode())) {
        check_kind_of_use(context, instruction, operand, definition);
      }
    }
    check_kinds(context, instruction);
  }
  check_bound(context, past_bound);
  report_undefined(context, std::move(undefined));
}

}  // namespace spirv::validate
