#include "validate/diagnostics.h"

#include <emscripten/bind.h>

#include "handle.h"
#include "json.h"
#include "reply.h"
#include "validation_options.h"

namespace spirv::bindings {
namespace {

void write_source(Json& json, const Sources& sources, InstructionIndex instruction) {
  const SourcePosition* position = sources.position_of(instruction);
  if (!position) return;
  json.object("source").text("file", sources.files[position->stated.file].name).number("line", position->stated.line);
  if (position->column != 0) json.number("column", position->column);
  json.end();
}

void write_place(Json& json, const Handle& handle, InstructionIndex instruction) {
  const Module& module = handle.module();
  json.number("instruction", instruction);
  const FunctionIndex function = module.function_of(instruction);
  if (function != none) json.id_if_any("function", module.functions()[function].id);
  if (const Block* block = module.block_of(instruction)) json.id_if_any("block", block->label);
  write_source(json, handle.sources(), instruction);
}

emscripten::val diagnostics(const Handle& handle, const emscripten::val& given) {
  const Result<ValidationOptions> options = validation_options(given);
  if (!options) return refusal(options.error());
  JsonList list;
  for (const Diagnostic& diagnostic : diagnose(handle.facts(), *options)) {
    Json& json = list.next();
    json.object()
        .text("severity", diagnostic.severity == Severity::Error ? "error" : "warning")
        .text("code", diagnostic.code)
        .text("message", handle.with_labels(diagnostic.message))
        .numbers("ids", diagnostic.ids)
        .index_if_any("operand", diagnostic.operand)
        .numbers("related", diagnostic.related)
        .text("section", diagnostic.section);
    if (!diagnostic.vuid.empty()) json.text("vuid", diagnostic.vuid);
    if (diagnostic.instruction != none) write_place(json, handle, diagnostic.instruction);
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
