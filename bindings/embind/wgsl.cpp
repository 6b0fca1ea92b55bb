#include "wgsl/wgsl.h"

#include <emscripten/bind.h>

#include "handle.h"
#include "json.h"
#include "reply.h"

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

/// Gives the code followed by the JSON of all but the spans, the spans as words, and the size of the code, which is
/// ASCII.
val to_wgsl(const Handle& handle, bool has_f16) {
  wgsl::Translation translation = wgsl::translate(handle.facts(), {has_f16});
  Json json;
  json.object().array("unsupported");
  for (const wgsl::Unsupported& refusal : translation.unsupported) {
    json.object().number("instruction", refusal.instruction).text("reason", labelled(handle, refusal.reason)).end();
  }
  json.end().array("entryPoints");
  for (const wgsl::StageEntry& entry : translation.entry_points) {
    json.object().text("name", entry.name).text("wgslName", entry.wgsl_name).text("stage", entry.stage).end();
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

}  // namespace

EMSCRIPTEN_BINDINGS(wgsl) { emscripten::function("toWgsl", &to_wgsl); }

}  // namespace spirv::bindings
