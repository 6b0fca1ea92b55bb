#include "module/sections.h"

#include <algorithm>
#include <array>

#include "analysis/checks/checks.h"
#include "grammar/opcodes.h"
#include "module/types.h"

namespace spirv {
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
  if (is_variable(opcode)) return storage_class(instruction) == StorageClass::Function;
  if (is_extended(opcode)) {
    const ExtSet set = extended_set_of(module, instruction);
    return set != ExtSet::Unknown && !is_non_semantic(set) && !is_debug_info(set);
  }
  // Extensions add declarations of every class, so only the core's instructions are judged.
  constexpr std::uint16_t first_extension_opcode = 4096;
  const InstructionSpec* spec = find_instruction(opcode);
  if (!spec || spec->opcode >= first_extension_opcode || opcode == Op::Undef || is_line(opcode)) return false;
  return section_of(module, instruction.index()) == Section::Declarations &&
         spec->op_class != OpClass::TypeDeclaration && spec->op_class != OpClass::ConstantCreation &&
         opcode != Op::ConstantPipeStorage;
}

std::vector<Run> find_runs(const Module& module, Report& report) {
  std::vector<Run> runs;
  bool has_seen_function = false;
  for (const Instruction instruction : module) {
    const Op opcode = instruction.opcode();
    if (starts_graph_section(opcode)) break;
    const Section section = section_of(module, instruction.index());
    const bool is_global = module.function_of(instruction.index()) == none;
    has_seen_function |= !is_global;
    if (is_global && belongs_only_in_blocks(module, instruction)) {
      Diagnostic& diagnostic =
          report.error("misplaced-instruction", instruction.index(),
                       "This {} is outside every function. Move it into one, or remove it.", {opcode});
      if (opcode == Op::Nop) diagnostic.fix = "tidy";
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

void report_stray_run(const Module& module, const Run& run, Report& report) {
  const auto number = std::to_underlying(run.section);
  const std::string subject =
      run.length == 1 ? sentence("This {} is", {module.opcode(run.first)})
                      : sentence("This {} and the {} after it are", {module.opcode(run.first), run.length - 1});
  const std::string after = number == 0 ? "" : sentence("after the {} and ", {section_name(Section(number - 1))});
  Diagnostic& diagnostic =
      report.error("section-out-of-order", run.first, "{} out of order. Put the {} {}before the {}.",
                   {subject, section_name(run.section), after, section_name(Section(number + 1))});
  if (module.function_of(run.first) == none) diagnostic.fix = "order-globals";
  if (module[run.first].result() != 0) diagnostic.ids = {module[run.first].result()};
}

void check_required_instructions(const Module& module, Report& report) {
  std::size_t memory_models = 0;
  bool has_entry_point = false;
  for (const InstructionIndex index : module.globals()) {
    has_entry_point |= section_of(module, index) == Section::EntryPoints || starts_graph_section(module.opcode(index));
    if (module.opcode(index) == Op::MemoryModel && ++memory_models > 1) {
      report.error("memory-model-count", index, "This is a second OpMemoryModel. Keep only one.");
    }
  }
  if (memory_models == 0) {
    report.error("memory-model-count", none, "The module has no OpMemoryModel. Add one after the imports.");
  }
  if (!has_entry_point && !declares_capability(module, Capability::Linkage)) {
    report.error("no-entry-point", none,
                 "The module has no OpEntryPoint. Add one, or the Linkage capability for a library.");
  }
}

void check_imported_functions_come_first(const Module& module, Report& report) {
  bool has_seen_body = false;
  for (const Function& function : module.functions()) {
    const bool is_whole = module.opcode(function.end - 1) == Op::FunctionEnd;
    if (function.block_count == 0 && has_seen_body && is_whole) {
      report.error("section-out-of-order", function.begin,
                   "{} has no body, and follows a function that has one. Put it before all such functions.",
                   {Ref{function.id}});
    }
    has_seen_body |= function.block_count > 0;
  }
}

}  // namespace

void check_sections(const Module& module, Report& report) {
  check_required_instructions(module, report);
  std::vector<Run> runs = find_runs(module, report);
  mark_runs_in_place(runs);
  for (const Run& run : runs) {
    if (!run.is_in_place) report_stray_run(module, run, report);
  }
  check_imported_functions_come_first(module, report);
}

}  // namespace spirv
