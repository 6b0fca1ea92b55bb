#include <emscripten/bind.h>

#include "analysis/block_order.h"
#include "analysis/declaration_order.h"
#include "analysis/values.h"
#include "arguments.h"
#include "json.h"
#include "reply.h"
#include "transform/optimize/to_ssa.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val steps(const Handle& handle, const Trace& trace, Id variable = 0) {
  static constexpr std::string_view actions[] = {"push", "pop", "append", "prepend", "look", "drop"};
  JsonList list;
  for (const TraceStep& step : trace) {
    list.next()
        .object()
        .text("action", actions[std::to_underlying(step.action)])
        .number("node", step.node)
        .id_if_any("from", step.from)
        .text("sentence", handle.with_labels(step.sentence))
        .id_if_any("variable", variable)
        .end();
  }
  return list.finish();
}

val trace_global_order(const Handle& handle) {
  Trace trace;
  order_declarations(handle.module(), find_order_constraints(handle.module()), &trace);
  return steps(handle, trace);
}

val trace_interface(const Handle& handle, std::uint32_t index) {
  const Result<const EntryPoint*> entry = entry_point_argument(handle, index);
  if (!entry) return refusal(entry.error());
  Trace trace;
  ReachWalker(handle.module(), handle.facts().declarations()).walk((*entry)->function, &trace);
  return steps(handle, trace);
}

val trace_block_order(const Handle& handle, Id function) {
  const Result<const Structure*> structure = function_argument(handle, function);
  if (!structure) return refusal(structure.error());
  Trace trace;
  structured_order((*structure)->graph, &trace);
  return steps(handle, trace);
}

val trace_placement(const Handle& handle, Id function, Id value, std::uint8_t rule) {
  const Result<const Structure*> structure = function_argument(handle, function);
  if (!structure) return refusal(structure.error());
  Trace trace;
  place_values(handle.facts().constants(), **structure, PlacementRule{rule}, {value, &trace});
  if (!trace.empty()) return steps(handle, trace);
  return refusal({.code = "no-such-value",
                  .message = sentence("{} is not a value of the function {}.", {Ref{value}, Ref{function}}),
                  .ids = {value, function}});
}

val trace_phis(const Handle& handle, Id function, Id variable) {
  const Result<const Structure*> structure = function_argument(handle, function);
  if (!structure) return refusal(structure.error());
  const auto [followed, trace] = optimize::trace_phis(handle.facts(), (*structure)->graph.function, variable);
  if (!trace.empty() || variable == 0) return steps(handle, trace, followed);
  return refusal({.code = "no-such-value",
                  .message = sentence("{} is not a variable of the function {}.", {Ref{variable}, Ref{function}}),
                  .ids = {variable, function}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(trace) {
  emscripten::function("traceGlobalOrder", &trace_global_order);
  emscripten::function("traceInterface", &trace_interface);
  emscripten::function("traceBlockOrder", &trace_block_order);
  emscripten::function("tracePlacement", &trace_placement);
  emscripten::function("tracePhis", &trace_phis);
}

}  // namespace spirv::bindings
