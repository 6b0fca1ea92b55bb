#include <emscripten/bind.h>

#include "arguments.h"
#include "inspect/details.h"
#include "inspect/notation.h"
#include "inspect/struct_layout.h"
#include "json.h"
#include "reply.h"
#include "semantics/layout.h"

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
                      mode == ListingMode::Inline ? &handle.facts().types() : nullptr);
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
  json.object("type").number("id", type).text("text", notation(handle.facts().types(), handle.labels(), type)).end();
}

void add_layout(Json& json, const Handle& handle, Type type) {
  json.array("layout");
  for (const MemberRow& member : struct_layout(handle.facts(), handle.labels(), type)) {
    json.object().text_if_any("name", member.name);
    add_type(json, handle, member.type);
    json.number_if_any("offset", member.offset).number_if_any("size", member.size).array("notes");
    for (const std::string& note : member.notes) json.text({}, note);
    json.end().end();
  }
  json.end();
  const ByteCount size = handle.facts().layouts().size(type);
  if (size && *size <= UINT32_MAX && !type.contains(Trait::SpecializedLength)) json.number("layoutSize", *size);
}

void add_source(Json& json, const Sources& sources, const SourcePosition& position) {
  const auto [file, line] = position.found;
  json.object("source").number("file", file).number("line", line).number("column", position.column).end();
  json.object("statedSource")
      .text("file", sources.files[position.stated.file].name)
      .number("line", position.stated.line);
  if (const std::string text = sources.quote(position); !text.empty()) json.text("text", text);
  if (sources.files[file].is_unmatched) json.boolean("unmatched", true);
  json.end();
}

val instruction_details(const Handle& handle, InstructionIndex index) {
  const Module& module = handle.module();
  const Result<Instruction> found = instruction_argument(handle, index);
  if (!found) return refusal(found.error());
  const Instruction instruction = *found;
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
      .text_if_any("value", declared_value(handle.facts().types(), labels, instruction))
      .text_if_any("blockName", block_name(handle.facts(), instruction))
      .number("useCount", handle.facts().users(id).size());
  if (id != 0) json.number("id", id).text("label", labels.text(id));
  if (instruction.type() != 0) add_type(json, handle, instruction.type());
  if (const Type type = struct_behind(handle.facts().types(), instruction)) add_layout(json, handle, type);
  if (const SourcePosition* position = handle.sources().position_of(index))
    add_source(json, handle.sources(), *position);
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
