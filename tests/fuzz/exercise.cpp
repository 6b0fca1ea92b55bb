#include "exercise.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "analysis/block_order.h"
#include "analysis/branch_conditions.h"
#include "analysis/declaration_order.h"
#include "analysis/diagnostics.h"
#include "analysis/values.h"
#include "inspect/details.h"
#include "inspect/notation.h"
#include "inspect/overview.h"
#include "inspect/search.h"
#include "inspect/sources.h"
#include "inspect/struct_layout.h"
#include "text/disassembler.h"
#include "text/labels.h"
#include "transform/passes.h"
#include "wgsl/wgsl.h"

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

  const Listing listing(module, labels, Listing::Style::InlineNotation);
  for (const Instruction instruction : module) {
    listing.line(instruction);
    nesting_depth(facts, instruction.index());
    named_operands(module, labels, instruction);
    declared_value(module, labels, instruction);
    if (const Instruction type = struct_behind(module, instruction)) struct_layout(facts, labels, type);
    for (const AppliedDecoration& decoration : facts.annotations().decorations(instruction.result())) {
      decoration_text(module, labels, decoration);
    }
  }
  find_overview(module);
  find_sources(module);
  search(facts, labels, "a", 10);
}

void analyse_function(const Module& module, const Structure& structure) {
  Trace trace;
  require(structured_order(module, structure.graph, &trace) == structure.order, "tracing", "changes no result");
  for (BlockIndex block = 0; block < structure.graph.blocks.size(); ++block) {
    branch_conditions(module, structure.graph, block);
  }
  for (const PlacementRule rule : {PlacementRule::Minimal, PlacementRule::Tint}) {
    const std::vector<Value> values = place_values(module, structure, rule);
    for (const Value& value : values) require(!explain(module, structure, value).empty(), "a value", "has a reason");
    require(use_positions(module, structure, rule).size() == values.size(), "a value", "has a list of uses");
    if (!values.empty()) place_values(module, structure, rule, {module[values.back().instruction].result(), &trace});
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
    analyse_function(module, facts.structure(function));
  }
}

void transform(const Facts& facts, const NameTable& names) {
  for (const Pass& pass : all_passes()) {
    const Result<Step> step = run_pass(pass, facts);
    if (!step || !step->module) continue;
    require(step->origins.size() == step->module->size(), pass.name, "gives each instruction an origin");
    carry_names(names, facts.module(), *step->module, step->origins);
  }
}

}  // namespace

void exercise(const Assembly& assembly) {
  const Facts facts(assembly.module);
  const IdNames labels = IdNames::friendly(assembly.module, assembly.names);
  print(facts, labels);
  analyse(facts, labels);
  transform(facts, assembly.names);
  wgsl::translate(facts, {.has_f16 = assembly.module.size() % 2 == 0});
}

}  // namespace spirv
