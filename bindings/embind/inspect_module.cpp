#include <emscripten/bind.h>

#include "handle.h"
#include "inspect/overview.h"
#include "inspect/search.h"
#include "json.h"
#include "module/adjacency.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

val overview(const Handle& handle) {
  const Module& module = handle.module();
  const Overview found = find_overview(module);
  Json json;
  json.object()
      .number("bytes", module.words().size_bytes())
      .number("instructions", module.size())
      .text("byteOrder", module.byte_order() == ByteOrder::Big ? "big" : "little")
      .number("computedBound", module.computed_bound())
      .text_if_any("addressingModel", unless_empty(found.addressing_model))
      .text_if_any("memoryModel", unless_empty(found.memory_model))
      .array("capabilities");
  for (const std::string& capability : found.capabilities) json.text({}, capability);
  json.end().array("extensions");
  for (const std::string_view extension : found.extensions) json.text({}, extension);
  json.end().array("imports");
  for (const InstructionIndex index : found.imports) {
    json.object().number("id", module[index].result()).text("name", module[index].string_at(2)).end();
  }
  json.end().array("sections");
  for (const SectionSize& size : found.sections) {
    json.object()
        .text("name", section_name(size.section))
        .number("instruction", size.instruction)
        .number("instructions", size.instructions)
        .number("bytes", size.words * sizeof(Word))
        .end();
  }
  json.end().array("functions");
  for (const Function& function : module.functions()) {
    json.object()
        .number("id", function.id)
        .text("label", handle.label(function.id))
        .number("instructions", function.end - function.begin)
        .number("bytes", (module.word_offset(function.end) - module.word_offset(function.begin)) * sizeof(Word))
        .end();
  }
  return json.finish();
}

val sources(const Handle& handle) {
  const Sources& found = handle.sources();
  const std::vector<SourceRun> runs = found.runs();
  std::vector<Adjacency::Pair> pairs(runs.size());
  for (std::uint32_t run = 0; run < runs.size(); ++run) pairs[run] = {runs[run].found.file, run};
  const Adjacency runs_by_file(found.files.size(), pairs);
  Json json;
  json.array();
  for (std::size_t index = 0; index < found.files.size(); ++index) {
    const SourceFile& file = found.files[index];
    json.object()
        .text("name", file.name)
        .text_if_any("language", unless_empty(file.language))
        .text_if_any("text", unless_empty(file.text));
    if (file.is_unmatched) json.boolean("unmatched", true);
    json.array("lines");
    for (const std::uint32_t run_index : runs_by_file[index]) {
      const SourceRun& run = runs[run_index];
      json.object().number("line", run.found.line).number("instruction", run.first).number("count", run.count).end();
    }
    json.end().end();
  }
  return json.finish();
}

std::string hit_text(const Handle& handle, const SearchHit& hit, const std::string& query) {
  if (hit.kind == SearchHit::Kind::Id) return handle.label(handle.module()[hit.instruction].result());
  return hit.kind == SearchHit::Kind::Number ? query : std::string(hit.text);
}

val search_hits(const Handle& handle, const std::string& query, std::uint32_t start, std::uint32_t limit) {
  constexpr std::string_view kinds[] = {"name", "id", "opcode", "string", "enumerant", "number"};
  const std::vector<SearchHit> hits = search(handle.facts(), handle.labels(), query);
  JsonList list;
  for (std::size_t at = start; at < hits.size() && at - start < limit; ++at) {
    const SearchHit& hit = hits[at];
    Json& json = list.next();
    json.object()
        .text("kind", kinds[std::to_underlying(hit.kind)])
        .number("instruction", hit.instruction)
        .id_if_any("id", handle.module()[hit.instruction].result())
        .text("text", hit_text(handle, hit, query))
        .index_if_any("member", hit.member);
    if (hit.is_block_name) json.boolean("isBlockName", true);
    json.end();
  }
  return list.finish();
}

std::uint32_t count_hits(const Handle& handle, const std::string& query) {
  return search(handle.facts(), handle.labels(), query).size();
}

}  // namespace

EMSCRIPTEN_BINDINGS(inspect_module) {
  emscripten::function("overview", &overview);
  emscripten::function("sources", &sources);
  emscripten::function("search", &search_hits);
  emscripten::function("countHits", &count_hits);
}

}  // namespace spirv::bindings
