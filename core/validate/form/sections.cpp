#include "module/sections.h"

#include <algorithm>
#include <array>

#include "semantics/operation.h"
#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

/// Consecutive instructions that belong to one section.
struct Run {
  Section section;
  InstructionIndex first;
  std::uint32_t length = 0;
  /// The run before it in the longest well-ordered selection of runs that ends with it.
  std::uint32_t previous = none;
  bool is_in_place = false;
};

bool belongs_only_in_blocks(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (is_variable(opcode)) return StorageClass{instruction.argument(0)} == StorageClass::Function;
  if (is_extended(opcode)) {
    const ExtSet set = extended_set_of(module, instruction);
    return set != ExtSet::Unknown && !is_non_semantic(set) && !is_debug_info(set);
  }
  const InstructionSpec* spec = find_instruction(opcode);
  if (!spec || opcode == Op::Undef || opcode == Op::PoisonKHR || is_line(opcode)) return false;
  // Extensions add declarations of every class, so of theirs only those that are known to compute are judged.
  if (may_be_newer_extension(spec->opcode)) {
    const Topic topic = find_operation(opcode)->topic;
    if (topic == Topic::Declarations || topic == Topic::NotModelled || is_constant(opcode)) return false;
  }
  return section_of(module, instruction.index()) == Section::Declarations &&
         spec->op_class != OpClass::TypeDeclaration && spec->op_class != OpClass::ConstantCreation &&
         opcode != Op::ConstantPipeStorage;
}

/// A body that has lost its `OpFunction` is one mistake, so this reports all the code from `first` on, and gives its
/// end.
InstructionIndex report_code_outside(Context& context, Instruction first) {
  const Module& module = context.module();
  if (first.opcode() == Op::Nop) {
    context
        .error(code::misplaced_instruction, first,
               "This OpNop is outside every function. Move it into one, or remove it.")
        .fix("tidy");
    return first.index() + 1;
  }
  InstructionIndex end = first.index() + 1;
  for (InstructionIndex next = end; next < module.size() && module.function_of(next) == none; ++next) {
    const Op opcode = module.opcode(next);
    if (belongs_only_in_blocks(module, module[next])) {
      end = next + 1;
    } else if (!is_line(opcode) && !is_extended(opcode) && opcode != Op::Undef) {
      break;
    }
  }
  const std::size_t others = end - first.index() - 1;
  context.error(code::misplaced_instruction, first,
                others == 0
                    ? "This {} is outside every function. Move it into one, or remove it."
                    : "This {} and the {} after it are outside every function. Move them into one, or remove them.",
                {first.opcode(), others});
  for (const Instruction stray : module.instructions(first.index(), end)) context.set_unsound(stray);
  return end;
}

std::vector<Run> find_runs(Context& context) {
  const Module& module = context.module();
  std::vector<Run> runs;
  bool has_seen_function = false;
  InstructionIndex reported_end = 0;
  // Those that are still to come. Searching for each instruction's function would cost more than all the rest.
  std::span<const InstructionIndex> globals = module.globals();
  for (const Instruction instruction : module) {
    const Op opcode = instruction.opcode();
    if (starts_graph_section(opcode)) break;
    const Section section = section_of(module, instruction.index());
    const bool is_global = !globals.empty() && globals[0] == instruction.index();
    if (is_global) globals = globals.subspan(1);
    has_seen_function |= !is_global;
    if (is_global && belongs_only_in_blocks(module, instruction)) {
      if (instruction.index() >= reported_end) reported_end = report_code_outside(context, instruction);
      continue;
    }
    const bool may_stand_between_functions = is_line(opcode) || is_extended(opcode);
    if (instruction.flaw() == Flaw::UnknownOpcode || (has_seen_function && may_stand_between_functions)) continue;
    if (runs.empty() || runs.back().section != section) runs.push_back({section, instruction.index()});
    ++runs.back().length;
  }
  return runs;
}

/// Marks the most instructions that are in order among themselves, so that one stray does not condemn the rest.
void mark_runs_in_place(std::vector<Run>& runs) {
  struct Best {
    std::uint64_t weight = 0;
    std::uint32_t last = none;
  };
  std::array<Best, std::to_underlying(Section::Functions) + 1> best_ending_in;
  for (std::uint32_t index = 0; index < runs.size(); ++index) {
    Run& run = runs[index];
    const auto allowed = std::span(best_ending_in).first(std::to_underlying(run.section) + 1);
    const Best before = std::ranges::max(allowed, {}, &Best::weight);
    run.previous = before.last;
    // Functions are never the part to move.
    const std::uint64_t weight = run.section == Section::Functions ? std::uint64_t{1} << 32 : run.length;
    allowed.back() = {before.weight + weight, index};
  }
  for (auto index = std::ranges::max(best_ending_in, {}, &Best::weight).last; index != none;
       index = runs[index].previous) {
    runs[index].is_in_place = true;
  }
}

void report_stray_run(Context& context, const Run& run) {
  const Module& module = context.module();
  const auto number = std::to_underlying(run.section);
  const std::string subject =
      run.length == 1 ? sentence("This {} is", {module.opcode(run.first)})
                      : sentence("This {} and the {} after it are", {module.opcode(run.first), run.length - 1});
  const std::string after = number == 0 ? "" : sentence("after the {} and ", {section_name(Section(number - 1))});
  const Finding finding =
      context.error(code::section_out_of_order, module[run.first], "{} out of order. Put the {} {}before the {}.",
                    {subject, section_name(run.section), after, section_name(Section(number + 1))});
  if (module.function_of(run.first) == none) finding.fix("order-globals");
  if (module[run.first].result() != 0) finding.naming(module[run.first].result());
}

void check_required_instructions(Context& context) {
  const Module& module = context.module();
  std::size_t memory_models = 0;
  bool has_entry_point = false;
  for (const InstructionIndex index : module.globals()) {
    has_entry_point |= section_of(module, index) == Section::EntryPoints || starts_graph_section(module.opcode(index));
    if (module.opcode(index) == Op::MemoryModel && ++memory_models > 1) {
      context.error(code::memory_model_count, module[index], "This is a second OpMemoryModel. Keep only one.");
    }
  }
  if (memory_models == 0) {
    context.error(code::memory_model_count, {}, "The module has no OpMemoryModel. Add one after the imports.");
  }
  if (!has_entry_point && !context.has(Capability::Linkage)) {
    context.error(code::no_entry_point, {},
                  "The module has no OpEntryPoint. Add one, or the Linkage capability for a library.");
  }
}

void check_imported_functions_come_first(Context& context) {
  const Module& module = context.module();
  bool has_seen_body = false;
  for (const Function& function : module.functions()) {
    const bool is_whole = module.opcode(function.end - 1) == Op::FunctionEnd;
    if (function.block_count == 0 && has_seen_body && is_whole) {
      context.error(code::section_out_of_order, module[function.begin],
                    "{} has no body, and follows a function that has one. Put it before all such functions.",
                    {Ref{function.id}});
    }
    has_seen_body |= function.block_count > 0;
  }
}

}  // namespace

void check_sections(Context& context) {
  check_required_instructions(context);
  std::vector<Run> runs = find_runs(context);
  mark_runs_in_place(runs);
  for (const Run& run : runs) {
    if (!run.is_in_place) report_stray_run(context, run);
  }
  check_imported_functions_come_first(context);
}

}  // namespace spirv::validate
