#include <emscripten/bind.h>

#include "analysis/branch_conditions.h"
#include "arguments.h"
#include "json.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

val functions(const Handle& handle) {
  Json json;
  json.array();
  for (const Function& function : handle.module().functions()) {
    // A function whose id is taken or missing cannot be asked about. A diagnostic reports it.
    if (handle.module().index_of(function.id) != function.begin) continue;
    json.object()
        .number("id", function.id)
        .text_if_any("name", handle.facts().annotations().name(function.id))
        .text("label", handle.label(function.id))
        .number("blockCount", function.block_count)
        .number("instruction", function.begin)
        .number("instructionCount", function.end - function.begin)
        .end();
  }
  return json.finish();
}

/// Three lists, each after its length.
val control_flow(const Handle& handle, Id id) {
  const Result<const Structure*> found = function_argument(handle, id);
  if (!found) return refusal(found.error());
  const Structure& structure = **found;
  std::vector<Word> words(3 + structure.order.size() + 4 * structure.constructs.size() + 3 * structure.edges.size());
  auto next = words.begin();
  const auto put = [&](auto... values) { ((*next++ = static_cast<Word>(values)), ...); };
  put(structure.order.size());
  for (const BlockIndex block : structure.order) put(structure.label(block));
  put(structure.constructs.size());
  for (const Construct& construct : structure.constructs) {
    put(construct.kind, structure.label_at(construct.begin), structure.label_at(construct.end), construct.depth);
  }
  put(structure.edges.size());
  for (const Edge& edge : structure.edges) put(structure.label(edge.from), structure.label(edge.to), edge.kind);
  return reply(std::move(words));
}

val blocks(const Handle& handle, Id id) {
  const Result<const Structure*> found = function_argument(handle, id);
  if (!found) return refusal(found.error());
  const Structure& structure = **found;
  const Module& module = handle.module();
  const Dominators dominators(structure.graph.successors);
  const auto label = [&](BlockIndex block) { return block == none ? 0 : structure.label(block); };
  JsonList list;
  for (BlockIndex index = 0; index < structure.graph.blocks.size(); ++index) {
    Json& json = list.next();
    const Block& block = structure.graph.blocks[index];
    const Position position = structure.position[index];
    json.object()
        .number("id", block.label)
        .text("label", handle.label(block.label))
        .number("instruction", block.begin)
        .number("instructionCount", block.end - block.begin)
        .index_if_any("position", position)
        .index_if_any("construct", position == none ? none : structure.inner[position])
        .boolean("reachable", dominators.is_reachable(index))
        .id_if_any("dominator", label(dominators.immediate(index)))
        .id_if_any("merge", label(structure.graph.headers[index].merge))
        .id_if_any("continueTarget", label(structure.graph.headers[index].continue_target));
    if (block.terminator != none) json.text("terminator", opcode_name(module.opcode(block.terminator)));
    json.array("targets");
    for (const BranchCondition& target : branch_conditions(module, structure.graph, index)) {
      json.object().number("block", label(target.block)).text("when", target.when).end();
    }
    json.end().end();
  }
  return list.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(functions) {
  emscripten::function("functions", &functions);
  emscripten::function("controlFlow", &control_flow);
  emscripten::function("blocks", &blocks);
}

}  // namespace spirv::bindings
