#include <algorithm>

#include "analysis/checks/checks.h"
#include "grammar/opcodes.h"

namespace spirv {
namespace {

constexpr std::string_view repair = "fix-interfaces";

void report_missing(const Facts& facts, ReachWalker& walker, const EntryPoint& entry, Report& report) {
  walker.walk(entry.function);
  for (const Id variable : entry.missing) {
    std::vector<Id> path = walker.path_to(facts.declarations().find(facts.module(), variable));
    Diagnostic& diagnostic =
        report.error("missing-interface-variable", entry.instruction,
                     "The entry point {} uses {} and does not list it: {}. Add it to the interface.",
                     {Quoted{entry.name}, Ref{variable}, Path{path}});
    diagnostic.ids.insert(diagnostic.ids.end(), path.begin(), path.end() - 1);
    diagnostic.path = std::move(path);
    diagnostic.fix = repair;
  }
}

void report_forbidden(const Module& module, const EntryPoint& entry, Id id, Report& report) {
  const Instruction listed = module.definition(id);
  if (!listed || belongs_in_interface(module, id)) return;
  const bool is_global_variable = is_variable(listed.opcode()) && module.function_of(listed.index()) == none;
  const std::string why =
      is_global_variable && module.header().version < version_word(1, 4)
          ? sentence("is in {} storage, and before SPIR-V 1.4 only Input and Output variables belong there",
                     {enumerant_name(OperandKind::StorageClass, listed.argument(0))})
          : "is not a global variable";
  report
      .error("forbidden-interface-variable", entry.instruction,
             "The entry point {} lists {}, which {}. Remove it from the interface.", {Quoted{entry.name}, Ref{id}, why})
      .fix = repair;
}

void report_duplicates(const Module& module, const EntryPoint& entry, Report& report) {
  std::vector<Id> sorted(entry.declared.begin(), entry.declared.end());
  std::ranges::sort(sorted);
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    if (sorted[at] != sorted[at - 1] || (at > 1 && sorted[at] == sorted[at - 2])) continue;
    Diagnostic& diagnostic =
        report.error("duplicate-interface-variable", entry.instruction,
                     "The entry point {} lists {} more than once, which is an error from SPIR-V 1.4. List it once.",
                     {Quoted{entry.name}, Ref{sorted[at]}});
    if (module.header().version < version_word(1, 4)) diagnostic.severity = Severity::Warning;
    diagnostic.fix = repair;
  }
}

void report_shared_names(std::span<const EntryPoint> entry_points, Report& report) {
  std::vector<const EntryPoint*> sorted;
  sorted.reserve(entry_points.size());
  for (const EntryPoint& entry : entry_points) sorted.push_back(&entry);
  std::ranges::sort(sorted, {},
                    [](const EntryPoint* entry) { return std::tie(entry->model, entry->name, entry->instruction); });
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    const EntryPoint& entry = *sorted[at];
    if (entry.model != sorted[at - 1]->model || entry.name != sorted[at - 1]->name) continue;
    report.error("duplicate-entry-point", entry.instruction,
                 "The entry points for {} and {} share the name {} and an execution model. Rename one.",
                 {Ref{sorted[at - 1]->function}, Ref{entry.function}, Quoted{entry.name}});
  }
}

}  // namespace

void check_entry_points(const Facts& facts, Report& report) {
  std::optional<ReachWalker> walker;
  for (const EntryPoint& entry : facts.entry_points()) {
    if (!entry.missing.empty()) {
      if (!walker) walker.emplace(facts.module(), facts.declarations());
      report_missing(facts, *walker, entry, report);
    }
    for (const Id id : entry.unused) report_forbidden(facts.module(), entry, id, report);
    report_duplicates(facts.module(), entry, report);
  }
  report_shared_names(facts.entry_points(), report);
}

}  // namespace spirv
