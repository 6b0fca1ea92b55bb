#include "wgsl/wgsl.h"

#include <emscripten/bind.h>

#include <bit>

#include "arguments.h"
#include "json.h"
#include "reply.h"
#include "wgsl/explanation.h"
#include "wgsl/texel_formats.h"
#include "wgsl_causes.h"
#include "wgsl_options.h"

namespace spirv::bindings {
namespace {

using emscripten::val;

/// Labelling ids means naming all of them, which most translations never need.
std::string labelled(const Handle& handle, const std::string& sentence) {
  return sentence.contains('%') ? handle.with_labels(sentence) : sentence;
}

std::vector<Word> span_words(std::span<const wgsl::Span> spans) {
  std::vector<Word> words(5 * spans.size());
  auto next = words.begin();
  for (const wgsl::Span& span : spans) {
    for (const Word word : {span.start, span.end, span.instruction, span.id, std::to_underlying(span.role)}) {
      *next++ = word;
    }
  }
  return words;
}

/// Each is a `GPUBindGroupLayoutEntry` with its group.
void write_layout(Json& json, std::span<const wgsl::LayoutEntry> layout) {
  json.array("layout");
  for (const auto& [group, binding, visibility, type] : layout) {
    json.object()
        .number("group", group)
        .number("binding", binding)
        .number("visibility", visibility)
        .object(type.member);
    if (type.view_dimension.empty()) {
      json.text("type", type.variety);
    } else if (type.format.empty()) {
      json.text("sampleType", type.variety)
          .text("viewDimension", type.view_dimension)
          .boolean("multisampled", type.is_multisampled);
    } else {
      json.text("access", type.variety).text("format", type.format).text("viewDimension", type.view_dimension);
    }
    json.end().end();
  }
  json.end();
}

/// What the options could settle in this module.
void write_choices(Json& json, const Handle& handle, const wgsl::Translation& translation) {
  json.array("features");
  for (const wgsl::FeatureSpec& spec : wgsl::feature_specs) {
    if (translation.features.has(spec.feature)) json.text("", spec.name);
  }
  json.end().array("specializationConstants");
  for (const wgsl::SettableConstant& constant : translation.constants) {
    json.object().number("id", constant.id).number("specId", constant.spec_id).text("type", constant.type);
    // JSON has no infinity, so the value crosses as the words of a double.
    json.numbers("value", std::bit_cast<std::array<Word, 2>>(constant.value));
    if (!constant.key.empty()) json.text("key", constant.key);
    json.end();
  }
  json.end().array("openFormats");
  for (const Id image : translation.open_formats) {
    json.object().number("id", image).array("formats");
    for (const wgsl::TexelFormat* format : wgsl::formats_for(handle.facts().types().of_value(image)))
      json.text("", format->name);
    json.end().end();
  }
  json.end();
}

/// Gives the code followed by the JSON of all but the spans, the spans as words, and the size of the code, which is
/// ASCII.
val to_wgsl(const Handle& handle, const val& given) {
  const WgslRequest request(handle, given);
  if (const std::optional<Error> problem = request.problem()) return refusal(*problem);
  wgsl::Translation translation = wgsl::translate(handle.facts(), request.options());
  Json json;
  json.object().array("unsupported");
  write_causes(json, handle, translation.unsupported);
  json.end();
  write_layout(json, translation.layout);
  write_choices(json, handle, translation);
  json.array("entryPoints");
  for (const wgsl::StageEntry& entry : translation.entry_points) {
    json.object().text("name", entry.name).text("wgslName", entry.wgsl_name).text("stage", entry.stage);
    if (!entry.own_layout.empty()) write_layout(json, entry.own_layout);
    json.end();
  }
  json.end().array("resources");
  for (const wgsl::Resource& resource : translation.resources) {
    json.object().number("id", resource.id).text("name", resource.name).text("kind", resource.kind);
    if (!resource.access.empty()) json.text("access", resource.access);
    json.index_if_any("element", resource.element)
        .number("group", resource.group)
        .number("binding", resource.binding)
        .end();
  }
  json.end().array("hostNotes");
  for (const wgsl::HostNote& note : translation.host_notes) {
    json.object().text("code", note.code).text("message", labelled(handle, note.message)).end();
  }
  json.end().end();
  // Nothing may be allocated once there is a view of the heap.
  std::vector<Word> words = span_words(translation.spans);
  val replies = val::array();
  replies.set(2, translation.code.size());
  translation.code += json.view();
  replies.set(0, reply(std::move(translation.code)));
  replies.set(1, reply(std::move(words)));
  return replies;
}

/// `key` differs whenever the options do.
val explain_wgsl(const Handle& handle, InstructionIndex index, const val& given, const std::string& key) {
  const WgslRequest request(handle, given);
  if (const std::optional<Error> problem = request.problem()) return refusal(*problem);
  if (const Result<Instruction> found = instruction_argument(handle, index); !found) return refusal(found.error());
  const wgsl::Explanation explanation = handle.wgsl_explanations(request.options(), key).of(index);
  const auto worded = [&](const Reason& reason) { return labelled(handle, reason.describe(handle.module())); };
  Json json;
  json.object().number("instruction", index).index_if_any("statedBy", explanation.stated_by);
  if (explanation.absence) json.text("absence", worded(explanation.absence));
  if (explanation.unsupported) json.text("unsupported", worded(explanation.unsupported));
  if (explanation.departure) {
    json.object("departure")
        .text("placement", placement_name(explanation.placement))
        .text("reason", worded(explanation.departure));
  }
  return json.finish();
}

}  // namespace

EMSCRIPTEN_BINDINGS(wgsl) {
  emscripten::function("toWgsl", &to_wgsl);
  emscripten::function("explainWgsl", &explain_wgsl);
}

}  // namespace spirv::bindings
