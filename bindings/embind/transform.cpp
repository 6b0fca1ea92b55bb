#include <emscripten/bind.h>

#include "handle.h"
#include "json.h"
#include "reply.h"
#include "transform/passes.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val list_passes() {
  Json json;
  json.array();
  for (const Pass& pass : all_passes()) json.object().text("name", pass.name).text("summary", pass.summary).end();
  return json.finish();
}

val step_reply(const Handle& input, const Pass& pass, const Step& step) {
  Json json;
  json.object().text("pass", pass.name).boolean("changed", step.module.has_value()).array("decisions");
  for (const Decision& decision : step.decisions) {
    json.object()
        .number("id", decision.id)
        .boolean("changed", decision.changed)
        .text("reason", input.with_labels(decision.reason))
        .index_if_any("instruction", decision.instruction)
        .end();
  }
  json.end().array("changes");
  for (const Change& change : step.changes) {
    json.object()
        .text("kind", change_kind_name(change.kind))
        .index_if_any("before", change.before)
        .index_if_any("after", change.after)
        .number("count", change.count)
        .end();
  }
  return json.finish();
}

/// Gives `step`, a reply, and a new handle as `output` if anything changed.
val run_numbered_pass(const Handle& input, std::uint32_t number) {
  const Pass& pass = all_passes()[number];
  Result<Step> step = run_pass(pass, input.facts());
  if (!step) {
    step.error().message = input.with_labels(step.error().message);
    return refusal(step.error());
  }
  const val output = step->module ? give(input.derive(std::move(*step->module), step->origins)) : val::undefined();
  val result = val::object();
  result.set("output", output);
  // Last, since a reply is lost if the heap grows.
  result.set("step", step_reply(input, pass, *step));
  return result;
}

val copy_module(const Handle& input) { return give(input.derive_unchanged()); }

}  // namespace

EMSCRIPTEN_BINDINGS(transform) {
  emscripten::function("passes", &list_passes);
  emscripten::function("runPass", &run_numbered_pass);
  emscripten::function("copyModule", &copy_module);
}

}  // namespace spirv::bindings
