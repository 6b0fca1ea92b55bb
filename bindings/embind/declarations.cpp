#include <emscripten/bind.h>

#include "analysis/resources.h"
#include "arguments.h"
#include "inspect/details.h"
#include "json.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

std::string enumerant_or_number(OperandKind kind, Word value) {
  const std::string_view name = enumerant_name(kind, value);
  return name.empty() ? sentence("{}", {value}) : std::string(name);
}

void write_variable(Json& json, const Handle& handle, Id variable) {
  const Annotations& annotations = handle.facts().annotations();
  json.text("storageClass",
            enumerant_or_number(OperandKind::StorageClass, handle.module().definition(variable).argument(0)))
      .number_if_any("set", annotations.find(variable, Decoration::DescriptorSet))
      .number_if_any("binding", annotations.find(variable, Decoration::Binding))
      .number_if_any("location", annotations.find(variable, Decoration::Location))
      .text_if_any("blockName", block_name(handle.facts(), handle.module().definition(variable)));
  if (const auto built_in = annotations.find(variable, Decoration::BuiltIn)) {
    json.text("builtIn", enumerant_or_number(OperandKind::BuiltIn, *built_in));
  }
}

val declarations(const Handle& handle) {
  static constexpr std::string_view kinds[] = {"function", "variable", "constant", "type", "other"};
  const DeclarationGraph& graph = handle.facts().declarations();
  JsonList list;
  for (DeclarationIndex node = 0; node < graph.nodes.size(); ++node) {
    Json& json = list.next();
    const Declaration& declaration = graph.nodes[node];
    json.object()
        .number("id", declaration.id)
        .text("kind", kinds[std::to_underlying(declaration.kind)])
        .text_if_any("name", handle.facts().annotations().name(declaration.id))
        .text("label", handle.label(declaration.id))
        .number("instruction", declaration.instruction);
    if (declaration.kind == DeclarationKind::Variable) write_variable(json, handle, declaration.id);
    json.array("dependencies");
    for (const DeclarationIndex dependency : graph.dependencies[node]) json.number({}, graph.nodes[dependency].id);
    json.end().end();
  }
  return list.finish();
}

val entry_points(const Handle& handle) {
  Json json;
  json.array();
  for (const EntryPoint& entry : handle.facts().entry_points()) {
    json.object()
        .text("name", entry.name)
        .text("model", enumerant_or_number(OperandKind::ExecutionModel, std::to_underlying(entry.model)))
        .number("function", entry.function)
        .number("instruction", entry.instruction)
        .numbers("declared", entry.declared)
        .numbers("required", entry.required)
        .numbers("missing", entry.missing)
        .numbers("unused", entry.unused)
        .end();
  }
  return json.finish();
}

/// The instructions whose access is of one of two kinds, once each.
std::vector<InstructionIndex> instructions_that(const AccessGroup& group, AccessKind kind, AccessKind other) {
  std::vector<InstructionIndex> found;
  for (const AccessSite& site : group.sites) {
    const bool is_new = found.empty() || found.back() != site.instruction;
    if (is_new && (site.kind == kind || site.kind == other)) found.push_back(site.instruction);
  }
  return found;
}

void write_accesses(Json& json, const Resource& resource) {
  using enum AccessKind;
  json.array("accesses");
  for (const AccessGroup& group : resource.accesses) {
    json.object()
        .numbers("path", group.path)
        .numbers("reads", instructions_that(group, Read, ReadAndWritten))
        .numbers("writes", instructions_that(group, Written, ReadAndWritten))
        .numbers("escapes", instructions_that(group, Escapes, Escapes))
        .end();
  }
  json.end();
}

void write_resource(Json& json, const Handle& handle, const Resource& resource) {
  json.object().number("id", resource.id).text("label", handle.label(resource.id));
  write_variable(json, handle, resource.id);
  json.boolean("read", resource.is_read).boolean("written", resource.is_written).numbers("path", resource.path);
  if (resource.is_written) json.numbers("writePath", resource.write_path);
  write_accesses(json, resource);
  json.end();
}

val reach(const Handle& handle, std::uint32_t index) {
  const Result<const EntryPoint*> entry = entry_point_argument(handle, index);
  if (!entry) return refusal(entry.error());
  const Reach found = handle.facts().reach(**entry);
  Json json;
  json.object()
      .numbers("functions", found.functions)
      .boolean("complete", !handle.module().has_unexplained_words())
      .boolean("accessesComplete", found.has_all_accesses);
  json.array("resources");
  for (const Resource& resource : found.resources) write_resource(json, handle, resource);
  return json.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(declarations) {
  emscripten::function("declarations", &declarations);
  emscripten::function("entryPoints", &entry_points);
  emscripten::function("reach", &reach);
}

}  // namespace spirv::bindings
