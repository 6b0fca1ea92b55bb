#include "analysis/values.h"

#include <emscripten/bind.h>

#include <algorithm>

#include "arguments.h"
#include "json.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

void write_use_blocks(Json& json, const Structure& structure, const Value& value, std::span<const Position> uses,
                      std::vector<Position>& scratch) {
  scratch.assign(uses.begin(), uses.end());
  // A rebuilt value carries its operands to blocks in which no instruction names them.
  if (value.deciding_use != none) scratch.push_back(structure.position[value.deciding_use]);
  std::ranges::sort(scratch);
  scratch.erase(std::ranges::unique(scratch).begin(), scratch.end());
  json.array("useBlocks");
  for (const Position at : scratch) json.number({}, structure.label_at(at));
  json.end();
}

void write_incoming(Json& json, Instruction phi) {
  json.array("incoming");
  for (std::size_t at = 0; at + 1 < phi.arguments().size(); at += 2) {
    json.object().number("value", phi.argument(at)).number("parent", phi.argument(at + 1)).end();
  }
  json.end();
}

val values(const Handle& handle, Id id, std::uint8_t rule_number) {
  const Result<const Structure*> found = function_argument(handle, id);
  if (!found) return refusal(found.error());
  const Structure& structure = **found;
  const Module& module = handle.module();
  const PlacementRule rule{rule_number};
  const std::vector<Value> placed = place_values(handle.facts().constants(), structure, rule);
  const Adjacency uses = use_positions(module, structure, rule);
  std::vector<Position> scratch;
  JsonList list;
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const Value& value = placed[index];
    const Instruction instruction = module[value.instruction];
    Json& json = list.next();
    json.object()
        .number("id", instruction.result())
        .text("label", handle.label(instruction.result()))
        .number("instruction", value.instruction)
        .number("block", structure.label(value.block))
        .number("uses", value.uses)
        .boolean("isPhi", instruction.opcode() == Op::Phi)
        .text("placement", placement_name(value.placement))
        .text("reason", handle.with_labels(explain(module, structure, value)));
    if (value.scope != none) json.number("hoistTo", structure.label_at(structure.constructs[value.scope].begin));
    write_use_blocks(json, structure, value, uses[index], scratch);
    if (instruction.opcode() == Op::Phi) write_incoming(json, instruction);
    json.end();
  }
  return list.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) { emscripten::function("values", &values); }

}  // namespace spirv::bindings
