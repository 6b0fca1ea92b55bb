#include <algorithm>

#include "validate/module/codes.h"
#include "validate/module/module_rules.h"

namespace spirv::validate {
namespace {

constexpr const char* repair = "fix-interfaces";

void report_missing(Context& context, ReachWalker& walker, const EntryPoint& entry) {
  const Module& module = context.module();
  const Facts& facts = context.facts();
  walker.walk(entry.function);
  for (const Id variable : entry.missing) {
    const std::vector<Id> path = walker.path_to(facts.declarations().find(facts.module(), variable));
    const Finding finding =
        context.error(code::missing_interface_variable, module[entry.instruction],
                      "The entry point {} uses {} and does not list it: {}. Add it to the interface.",
                      {Quoted{entry.name}, Ref{variable}, Path{path}});
    finding.path(path).fix(repair);
  }
}

void report_forbidden(Context& context, const EntryPoint& entry, Id id) {
  const Module& module = context.module();
  const Instruction listed = module.definition(id);
  if (!listed || belongs_in_interface(module, id)) return;
  const bool is_global_variable = is_variable(listed.opcode()) && module.function_of(listed.index()) == none;
  const std::string why =
      is_global_variable && module.header().version < version_word(1, 4)
          ? sentence("is in {} storage, and before SPIR-V 1.4 only Input and Output variables belong there",
                     {enumerant_name(OperandKind::StorageClass, listed.argument(0))})
          : "is not a global variable";
  context
      .error(code::forbidden_interface_variable, module[entry.instruction],
             "The entry point {} lists {}, which {}. Remove it from the interface.", {Quoted{entry.name}, Ref{id}, why})
      .fix(repair);
}

void report_duplicates(Context& context, const EntryPoint& entry) {
  const Module& module = context.module();
  std::vector<Id> sorted(entry.declared.begin(), entry.declared.end());
  std::ranges::sort(sorted);
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    if (sorted[at] != sorted[at - 1] || (at > 1 && sorted[at] == sorted[at - 2])) continue;
    const Finding finding =
        context.error(code::duplicate_interface_variable, module[entry.instruction],
                      "The entry point {} lists {} more than once, which is an error from SPIR-V 1.4. List it once.",
                      {Quoted{entry.name}, Ref{sorted[at]}});
    const bool is_built_in =
        context.annotations().has(sorted[at], Decoration::BuiltIn) ||
        context.has_on_member(held_type(context, context.definition(sorted[at])), Decoration::BuiltIn);
    if (context.is_vulkan() && is_built_in) {
      const bool is_input = context.type_of(sorted[at]).storage_class() == StorageClass::Input;
      finding.standalone("OpEntryPoint", is_input ? 9658 : 9659);
    } else {
      finding.as_warning(!context.is_at_least(4));
    }
    finding.fix(repair);
  }
}

void report_shared_names(Context& context, std::span<const EntryPoint> entry_points) {
  const Module& module = context.module();
  std::vector<const EntryPoint*> sorted;
  sorted.reserve(entry_points.size());
  for (const EntryPoint& entry : entry_points) sorted.push_back(&entry);
  std::ranges::sort(sorted, {},
                    [](const EntryPoint* entry) { return std::tie(entry->model, entry->name, entry->instruction); });
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    const EntryPoint& entry = *sorted[at];
    if (entry.model != sorted[at - 1]->model || entry.name != sorted[at - 1]->name) continue;
    context.error(code::duplicate_entry_point, module[entry.instruction],
                  "The entry points for {} and {} share the name {} and an execution model. Rename one.",
                  {Ref{sorted[at - 1]->function}, Ref{entry.function}, Quoted{entry.name}});
  }
}

}  // namespace

void check_interfaces(Context& context) {
  const Facts& facts = context.facts();
  std::optional<ReachWalker> walker;
  for (const EntryPoint& entry : facts.entry_points()) {
    if (!entry.missing.empty()) {
      if (!walker) walker.emplace(facts.module(), facts.declarations());
      report_missing(context, *walker, entry);
    }
    for (const Id id : entry.unused) report_forbidden(context, entry, id);
    report_duplicates(context, entry);
  }
  report_shared_names(context, facts.entry_points());
}

}  // namespace spirv::validate
