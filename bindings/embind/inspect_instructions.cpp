#include <emscripten/bind.h>

#include "handle.h"
#include "inspect/details.h"
#include "inspect/notation.h"
#include "inspect/struct_layout.h"
#include "json.h"
#include "module/sentence.h"
#include "reply.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

/// In the order of the API's list.
enum class ListingMode : std::uint8_t { Friendly, Raw, Inline };

Id function_holding(const Module& module, InstructionIndex index) {
  const FunctionIndex function = module.function_of(index);
  return function == none ? 0 : module.functions()[function].id;
}

void add_token(Json& json, const ListingToken& token) {
  json.text("text", token.text);
  if (token.kind == TokenKind::Result || token.kind == TokenKind::Id) json.number("id", token.id);
}

val listing(const Handle& handle, InstructionIndex start, std::uint32_t count, std::uint32_t mode_index) {
  constexpr std::string_view kinds[] = {"result", "id",     "opcode", "enumerant",
                                        "number", "string", "raw",    "punctuation"};
  const Module& module = handle.module();
  const auto mode = static_cast<ListingMode>(mode_index);
  const IdNames numbers = IdNames::numbers(module);
  const Listing lines(module, mode == ListingMode::Raw ? numbers : handle.labels(),
                      mode == ListingMode::Inline ? Listing::Style::InlineNotation : Listing::Style::Ids);
  JsonList list;
  for (InstructionIndex index = start; index < module.size() && index - start < count; ++index) {
    Json& json = list.next();
    json.object().number("instruction", index).number("depth", nesting_depth(handle.facts(), index)).array("tokens");
    for (const ListingToken& token : lines.tokens(module[index])) {
      add_token(json.object().text("kind", kinds[std::to_underlying(token.kind)]), token);
      json.end();
    }
    json.end().end();
  }
  return list.finish();
}

void add_type(Json& json, const Handle& handle, Id type) {
  json.object("type").number("id", type).text("text", notation(handle.module(), handle.labels(), type)).end();
}

void add_layout(Json& json, const Handle& handle, Instruction type) {
  json.array("layout");
  for (const MemberLayout& member : struct_layout(handle.facts(), handle.labels(), type)) {
    json.object().text_if_any("name", member.name);
    add_type(json, handle, member.type);
    json.number_if_any("offset", member.offset).number_if_any("size", member.size).array("notes");
    for (const std::string& note : member.notes) json.text({}, note);
    json.end().end();
  }
  json.end();
}

val instruction_details(const Handle& handle, InstructionIndex index) {
  const Module& module = handle.module();
  if (index >= module.size()) {
    return refusal(
        {"bad-argument", sentence("There is no instruction {}: the module has {}.", {index, module.size()})});
  }
  const Instruction instruction = module[index];
  const IdNames& labels = handle.labels();
  const Id id = instruction.result();
  const Block* block = module.block_of(index);
  Json json;
  json.object()
      .number("instruction", index)
      .number("wordOffset", module.word_offset(index))
      .text("opcode", opcode_text(instruction))
      .text("text", Listing(module, labels).line(instruction))
      .id_if_any("function", function_holding(module, index))
      .id_if_any("block", block ? block->label : 0)
      .text_if_any("value", declared_value(module, labels, instruction))
      .number("useCount", handle.facts().users(id).size());
  if (id != 0) json.number("id", id).text("label", labels.text(id));
  if (instruction.type() != 0) add_type(json, handle, instruction.type());
  if (const Instruction type = struct_behind(module, instruction)) add_layout(json, handle, type);
  if (const SourceRun* run = handle.sources().run_of(index)) {
    json.object("source").number("file", run->file).number("line", run->line).number("column", run->column).end();
  }
  json.array("operands");
  for (const NamedOperand& operand : named_operands(module, labels, instruction)) {
    add_token(json.object().text("name", operand.name), operand.token);
    json.end();
  }
  json.end().array("decorations");
  for (const AppliedDecoration& decoration : handle.facts().annotations().decorations(id)) {
    json.object()
        .number("instruction", decoration.instruction)
        .text("text", decoration_text(module, labels, decoration))
        .end();
  }
  return json.finish();
}

val definition(const Handle& handle, Id id) { return index_or_undefined(handle.module().index_of(id)); }

val uses(const Handle& handle, Id id) {
  JsonList list;
  for (const InstructionIndex user : users_of(handle.facts(), id)) {
    list.next()
        .object()
        .number("instruction", user)
        .id_if_any("function", function_holding(handle.module(), user))
        .end();
  }
  return list.finish();
}

std::string label(const Handle& handle, Id id) { return handle.label(id); }

Id id_of(const Handle& handle, const std::string& label) {
  return id_labelled(handle.module(), handle.labels(), label);
}

}  // namespace

EMSCRIPTEN_BINDINGS(inspect_instructions) {
  emscripten::function("listing", &listing);
  emscripten::function("instruction", &instruction_details);
  emscripten::function("definition", &definition);
  emscripten::function("uses", &uses);
  emscripten::function("label", &label);
  emscripten::function("idOf", &id_of);
}

}  // namespace spirv::bindings
