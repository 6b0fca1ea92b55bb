#include "reflect/costs.h"

#include <emscripten/bind.h>

#include <map>

#include "handle.h"
#include "json.h"

namespace spirv::bindings {
namespace {

using namespace reflect;

void write_tally(Json& json, const Tally& tally) {
  static constexpr std::string_view keys[] = {"arithmetic", "texture", "memory", "branches", "calls", "barriers"};
  for (std::size_t work = 0; work < std::size(keys); ++work) json.number(keys[work], tally.counts[work]);
  json.number("loopDepth", tally.loop_depth).number("liveValues", tally.live_values);
}

void write_functions(Json& json, const Handle& handle, const Costs& costs) {
  json.array("functions");
  for (const Function& function : handle.module().functions()) {
    if (function.block_count == 0) continue;
    Tally tally;
    InstructionIndex peak = function.begin;
    for (InstructionIndex index = function.begin; index < function.end; ++index) {
      if (costs.instructions[index].live_values > tally.live_values) peak = index;
      tally.add(costs.instructions[index]);
    }
    json.object()
        .number("id", function.id)
        .text("label", handle.label(function.id))
        .number("instruction", function.begin)
        .number("peakInstruction", peak);
    write_tally(json, tally);
    json.end();
  }
  json.end();
}

void write_lines(Json& json, const Handle& handle, const Costs& costs) {
  struct Line {
    /// The first that does work of a kind that is counted.
    InstructionIndex first = none;
    Tally tally;
  };
  const Sources& sources = handle.sources();
  json.array("lines");
  for (const Function& function : handle.module().functions()) {
    std::map<std::uint64_t, Line> lines;
    for (InstructionIndex index = function.begin; index < function.end; ++index) {
      const SourcePosition* position = sources.position_of(index);
      if (!position) continue;
      Line& line = lines[std::uint64_t{position->found.file} << 32 | position->found.line];
      line.tally.add(costs.instructions[index]);
      if (costs.instructions[index].work != Work::Other) line.first = std::min(line.first, index);
    }
    for (const auto& [key, line] : lines) {
      if (line.first == none) continue;
      const SourcePosition& position = *sources.position_of(line.first);
      json.object()
          .number("file", position.found.file)
          .number("line", position.found.line)
          .text("text", sources.quote(position))
          .number("function", function.id)
          .number("instruction", line.first);
      write_tally(json, line.tally);
      json.end();
    }
  }
  json.end().array("files");
  for (const SourceFile& file : sources.files) json.text({}, file.name);
  json.end();
}

emscripten::val static_costs(const Handle& handle) {
  const Costs costs = find_costs(handle.facts());
  Json json;
  json.object().boolean("complete", costs.is_complete);
  write_functions(json, handle, costs);
  write_lines(json, handle, costs);
  return json.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(costs) { emscripten::function("costs", &static_costs); }

}  // namespace spirv::bindings
