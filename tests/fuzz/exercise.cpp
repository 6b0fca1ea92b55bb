#include "exercise.h"
#include "analysis/resources.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ranges>

#include "analysis/block_order.h"
#include "analysis/branch_conditions.h"
#include "analysis/declaration_order.h"
#include "analysis/values.h"
#include "diff/summary.h"
#include "inspect/details.h"
#include "inspect/notation.h"
#include "inspect/overview.h"
#include "inspect/search.h"
#include "inspect/sources.h"
#include "inspect/struct_layout.h"
#include "reflect/costs.h"
#include "reflect/reflection.h"
#include "run/run.h"
#include "text/disassembler.h"
#include "text/labels.h"
#include "transform/optimize/to_ssa.h"
#include "transform/passes.h"
#include "validate/diagnostics.h"
#include "wgsl/explanation.h"

namespace spirv {
namespace {

void require(bool condition, std::string_view subject, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "Broken promise: %.*s %s\n", static_cast<int>(subject.size()), subject.data(), promise);
  std::abort();
}

void print(const Facts& facts, const IdNames& labels) {
  const Module& module = facts.module();
  require(disassemble(module, IdNames::friendly(module)).has_value(), "a small module", "disassembles");
  const Result<Assembly> again = assemble(*disassemble(module, IdNames::numbers(module)));
  require(
      again && std::ranges::equal(again->module.words().subspan(header_words), module.words().subspan(header_words)),
      "disassembly", "assembles to the same words");

  const Listing listing(module, labels, &facts.types());
  for (const Instruction instruction : module) {
    listing.line(instruction);
    nesting_depth(facts, instruction.index());
    named_operands(module, labels, instruction);
    declared_value(facts.types(), labels, instruction);
    if (const Type type = struct_behind(facts.types(), instruction)) struct_layout(facts, labels, type);
    for (const AppliedDecoration& decoration : facts.annotations().decorations(instruction.result())) {
      decoration_text(module, labels, decoration);
    }
  }
  find_overview(module);
  find_sources(facts.constants());
  search(facts, labels, "a");
  search(facts, labels, "1");
}

void analyse_function(const Facts& facts, const Structure& structure) {
  const Module& module = facts.module();
  Trace trace;
  require(structured_order(structure.graph, &trace) == structure.order, "tracing", "changes no result");
  for (BlockIndex block = 0; block < structure.graph.blocks.size(); ++block) {
    branch_conditions(module, structure.graph, block);
  }
  for (const PlacementRule rule : {PlacementRule::Minimal, PlacementRule::Tint}) {
    const std::vector<Value> values = place_values(facts.constants(), structure, rule);
    for (const Value& value : values) require(!explain(module, structure, value).empty(), "a value", "has a reason");
    require(use_positions(module, structure, rule).size() == values.size(), "a value", "has a list of uses");
    if (!values.empty())
      place_values(facts.constants(), structure, rule, {module[values.back().instruction].result(), &trace});
  }
}

void analyse(const Facts& facts, const IdNames& labels) {
  const Module& module = facts.module();
  for (const Diagnostic& diagnostic : diagnose(facts)) with_labels(diagnostic.message, labels);
  Trace trace;
  order_declarations(module, find_order_constraints(module), &trace);
  for (const EntryPoint& entry : facts.entry_points()) {
    facts.reach(entry);
    ReachWalker(module, facts.declarations()).walk(entry.function, &trace);
  }
  for (FunctionIndex function = 0; function < module.functions().size(); ++function) {
    analyse_function(facts, facts.structure(function));
  }
}

void compare(const Facts& before, const Facts& after, bool ignores_debug) {
  summarise(before, after, diff::compare(before.module(), after.module(), ignores_debug));
}

void describe_interface(const Facts& facts) {
  const reflect::Reflection found = reflect::reflect(facts);
  require(found.stages.size() == facts.entry_points().size(), "reflection", "covers every entry point");
  for (const reflect::Field& field : found.fields) {
    reflect::layout_of(facts, found.fields, field);
    reflect::attribute_format(field.type);
    if (field.parent == none) continue;
    require(std::ranges::includes(found.fields[field.parent].readers.entry_points, field.readers.entry_points),
            "whoever reads a member", "reads its struct");
  }
  for (const reflect::Stage& stage : found.stages) reflect::shared_total(facts, found.fields, stage.shared);
  for (const reflect::InstructionCost& cost : reflect::find_costs(facts).instructions)
    require(cost.live_values <= facts.module().size(), "a count of live values", "is at most that of instructions");
}

/// The later passes of the sequence meet phis and constants that few inputs have by themselves.
void optimize_fully(const Module& input) {
  std::optional<Module> latest;
  for (const std::string_view name : optimizing_passes()) {
    Result<Step> step = run_pass(*std::ranges::find(all_passes(), name, &Pass::name), Facts(latest ? *latest : input));
    if (step && step->module) latest = std::move(step->module);
  }
}

void transform(const Facts& facts, const NameTable& names) {
  optimize_fully(facts.module());
  for (const Function& function : facts.module().functions() | std::views::take(4)) {
    for (const TraceStep& step : optimize::trace_phis(facts, function, 0).steps)
      require(!step.sentence.empty(), "placing phis", "has a sentence for each step");
  }
  for (const Pass& pass : all_passes()) {
    const Result<Step> step = run_pass(pass, facts);
    if (!step) continue;
    for (const Decision& decision : step->decisions)
      require(!decision.reason.describe(facts.module()).empty(), pass.name, "gives each decision a reason");
    if (!step->module) continue;
    require(step->origins.size() == step->module->size(), pass.name, "gives each instruction an origin");
    carry_names(names, facts.module(), *step->module, step->origins);
    compare(facts, Facts(*step->module), step->origins.size() % 2 == 0);
  }
}

/// As in the API, a module with errors does not run.
void interpret(const Facts& facts) {
  if (std::ranges::contains(diagnose(facts), Severity::Error, &Diagnostic::severity)) return;
  const auto size = static_cast<std::uint32_t>(facts.module().size());
  for (const EntryPoint& entry : facts.entry_points() | std::views::take(4)) {
    run::Request request{
        .extent = {2, 2, 1}, .subgroup_size = 4U << size % 4, .finds_non_finite = size % 3 == 0, .most_steps = 20'000};
    if (size % 5 < 2) request.traced = run::Invocation{};
    run::Run run(facts, entry, request, {});
    if (std::uint64_t{run.program.slot_count} * run.machine.dispatch.group_size() > 1 << 22) continue;
    if (run.program.regions.size() > 1 << 12 ||
        std::ranges::max(run.program.regions, {}, &run::Region::size).size > 1 << 20)
      continue;
    for (const run::Port& port : run.program.ports) {
      for (const auto& memory : std::span(run.machine.memories).subspan(port.first_region, port.count)) {
        memory->bytes.resize(512);
        for (std::size_t word = 0; word < 128; ++word) memory->bytes[word * 4] = word % 7;
        memory->image = {.extent = {4, 4, 1}, .levels = 2};
      }
    }
    while (run.machine.advance()) {
    }
    require(run.machine.is_finished() || !run.machine.findings.all().empty(), "a run that ends early", "says why");
  }
}

/// The module's size picks the options, so that each is reached and a finding can be replayed.
void translate(const Facts& facts, const Assembly& assembly) {
  const InstructionIndex size = assembly.module.size();
  const std::array given{SpecializedValue{size % 4, static_cast<double>(size % 5)}};
  wgsl::Options options{.written_names = &assembly.names, .specialization = given};
  for (const wgsl::FeatureSpec& spec : wgsl::feature_specs) {
    if ((size >> std::to_underlying(spec.feature) & 1) == 0) options.features.add(spec.feature);
  }
  if (wgsl::find_unsuitable(facts, options)) options.specialization = {};
  const wgsl::Translation translation = wgsl::translate(facts, options);
  for (const wgsl::Unsupported& refusal : translation.unsupported)
    require(!refusal.reason.describe(assembly.module).empty(), "what WGSL cannot state", "has a reason");
  const wgsl::Explanations explanations(facts, translation);
  for (InstructionIndex index = 0; index < assembly.module.size(); ++index) {
    const wgsl::Explanation explanation = explanations.of(index);
    require(explanation.stated_by == index || explanation.absence, "an instruction without WGSL", "has a reason");
  }
}

}  // namespace

void exercise(const Assembly& assembly) {
  const Facts facts(assembly.module);
  const IdNames labels = IdNames::friendly(assembly.module, assembly.names);
  print(facts, labels);
  analyse(facts, labels);
  require(diff::compare(assembly.module, assembly.module, false).changes.empty(), "a module", "is the same as itself");
  describe_interface(facts);
  transform(facts, assembly.names);
  interpret(facts);
  translate(facts, assembly);
}

}  // namespace spirv
