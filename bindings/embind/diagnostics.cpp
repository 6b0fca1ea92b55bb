#include "analysis/diagnostics.h"

#include <emscripten/bind.h>

#include "handle.h"
#include "json.h"

namespace spirv::bindings {
namespace {

void write_place(Json& json, const Module& module, InstructionIndex instruction) {
  json.number("instruction", instruction);
  const FunctionIndex function = module.function_of(instruction);
  if (function != none) json.id_if_any("function", module.functions()[function].id);
  if (const Block* block = module.block_of(instruction)) json.id_if_any("block", block->label);
}

emscripten::val diagnostics(const Handle& handle) {
  JsonList list;
  for (const Diagnostic& diagnostic : diagnose(handle.facts())) {
    Json& json = list.next();
    json.object()
        .text("severity", diagnostic.severity == Severity::Error ? "error" : "warning")
        .text("code", diagnostic.code)
        .text("message", handle.with_labels(diagnostic.message))
        .numbers("ids", diagnostic.ids);
    if (diagnostic.instruction != none) write_place(json, handle.module(), diagnostic.instruction);
    if (diagnostic.edge_from != 0) {
      json.object("edge").number("from", diagnostic.edge_from).number("to", diagnostic.edge_to).end();
    }
    if (!diagnostic.path.empty()) json.numbers("path", diagnostic.path);
    if (!diagnostic.fix.empty()) json.text("fix", diagnostic.fix);
    json.end();
  }
  return list.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(diagnostics) { emscripten::function("diagnostics", &diagnostics); }

}  // namespace spirv::bindings
