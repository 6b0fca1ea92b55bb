// Reports on a run that is over: its findings, and the steps of the invocation that was traced.
#include <emscripten/bind.h>

#include "run/run.h"
#include "run_types.h"

namespace spirv::bindings {
namespace {

using run::Run;

void write_occasion(Json& json, const Run& run, const run::Occasion& occasion) {
  json.index_if_any("instruction", occasion.instruction);
  if (occasion.invocation != none) json.numbers("invocation", run.machine.dispatch.id_of(occasion.invocation));
}

void write_occasion_if_any(Json& json, std::string_view key, const Run& run, const run::Occasion& occasion) {
  if (occasion.instruction == none && occasion.invocation == none) return;
  write_occasion(json.object(key), run, occasion);
  json.end();
}

void write_recorded(Json& json, const Handle& handle, const Run& run, const run::RecordedStep& step, RunTypes& types) {
  const Instruction instruction = handle.module()[step.instruction];
  json.object()
      .number("instruction", step.instruction)
      .number("depth", step.depth)
      .number("lanes", step.lanes)
      .id_if_any(instruction.opcode() == Op::Label ? "block" : "id", step.shown)
      .index_if_any("storedAt", step.stored_at);
  if (!step.value.empty()) {
    json.number("type", types.number_of({handle.facts().types().of_value(step.shown), run::Packing::Slots}))
        .numbers("words", step.value);
    if (step.undefined != 0) json.numbers("undefinedWords", std::bit_cast<std::array<Word, 2>>(step.undefined));
  }
  if (step.variable != 0) json.number("variable", step.variable).text("path", step.path);
  if (instruction.opcode() == Op::Store) json.boolean("stores", true);
  write_occasion_if_any(json, "storedBy", run, step.stored_by);
  json.array("operands");
  for (const auto& [id, made_at] : step.sources) json.object().number("id", id).number("step", made_at).end();
  json.end().end();
}

emscripten::val run_results(const Handle& handle, const Run& run) {
  const run::Machine& machine = run.machine;
  Json json;
  json.object().boolean("finished", machine.is_finished()).number("steps", machine.steps_run()).array("findings");
  for (const run::Finding& finding : machine.findings.all()) {
    json.object().text("code", run::fault_code(finding.fault)).text("message", handle.with_labels(finding.message));
    write_occasion(json, run, finding.at);
    write_occasion_if_any(json, "related", run, finding.related);
    if (machine.traced != none && finding.at.invocation == machine.traced) json.number("step", finding.recorded);
    json.end();
  }
  json.end();
  if (machine.traced == none) return json.finish();
  const std::uint32_t lane = machine.traced % machine.dispatch.group_size() % run.request.subgroup_size;
  json.object("trace").boolean("complete", !machine.recorder.is_cut_short()).number("lane", lane).array("subgroup");
  const std::uint32_t first = machine.traced - lane;
  const std::uint32_t lanes =
      std::min(run.request.subgroup_size, machine.dispatch.group_size() - first % machine.dispatch.group_size());
  for (std::uint32_t other = first; other < first + lanes; ++other) {
    // A pixel past the picture's edge keeps its lane, but the lanes after the last vertex hold nothing.
    const run::Invocation id = machine.dispatch.id_of(other);
    if (run.program.model != ExecutionModel::Vertex || machine.dispatch.contains(id)) json.numbers({}, id);
  }
  RunTypes types(handle, run.shapes);
  json.end().array("steps");
  for (const run::RecordedStep& step : machine.recorder.steps()) write_recorded(json, handle, run, step, types);
  types.write(json.end());
  return json.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(run_results) { emscripten::function("runResults", &run_results); }

}  // namespace spirv::bindings
