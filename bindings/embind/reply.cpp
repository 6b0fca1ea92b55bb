#include "reply.h"

#include <emscripten/bind.h>

namespace spirv::bindings {
namespace {

using emscripten::val;

std::string last_text;
std::vector<Word> last_words;

void release_reply() {
  std::string().swap(last_text);
  std::vector<Word>().swap(last_words);
}

}  // namespace

val reply(std::string text) {
  last_text = std::move(text);
  return val(emscripten::typed_memory_view(last_text.size(), reinterpret_cast<const std::uint8_t*>(last_text.data())));
}

val reply(std::vector<Word> words) {
  last_words = std::move(words);
  return val(emscripten::typed_memory_view(last_words.size(), last_words.data()));
}

val refusal(const Error& error) {
  val fields = val::object();
  fields.set("code", std::string(error.code));
  fields.set("message", error.message);
  if (error.line != none) fields.set("line", error.line);
  if (error.column != none) fields.set("column", error.column);
  if (error.word_offset != none) fields.set("wordOffset", error.word_offset);
  if (!error.ids.empty()) fields.set("ids", val::array(error.ids.begin(), error.ids.end()));
  val wrapper = val::object();
  wrapper.set("refusal", fields);
  return wrapper;
}

EMSCRIPTEN_BINDINGS(reply) { emscripten::function("releaseReply", &release_reply); }

}  // namespace spirv::bindings
