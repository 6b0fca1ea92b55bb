#include "json.h"

#include "module/sentence.h"
#include "reply.h"

namespace spirv::bindings {

void Json::begin_value(std::string_view key) {
  if (size() > 0 && !view().ends_with('{') && !view().ends_with('[')) text_.put(',');
  if (key.empty()) return;
  text_.put('"');
  text_.put(key);
  text_.put("\":");
}

Json& Json::open(std::string_view key, char opening, char closing) {
  begin_value(key);
  text_.put(opening);
  closers_ += closing;
  return *this;
}

Json& Json::end() {
  text_.put(closers_.back());
  closers_.pop_back();
  return *this;
}

Json& Json::number(std::string_view key, std::uint64_t value) {
  begin_value(key);
  Part(value).put_into(text_);
  return *this;
}

Json& Json::boolean(std::string_view key, bool value) {
  begin_value(key);
  text_.put(value ? "true" : "false");
  return *this;
}

Json& Json::text(std::string_view key, std::string_view value) {
  constexpr std::string_view hex = "0123456789abcdef";
  begin_value(key);
  text_.put('"');
  std::size_t plain_from = 0;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const auto byte = static_cast<unsigned char>(value[at]);
    if (byte >= ' ' && byte != '"' && byte != '\\') continue;
    text_.put(value.substr(plain_from, at - plain_from));
    text_.put("\\u00");
    text_.put(hex[byte / 16]);
    text_.put(hex[byte % 16]);
    plain_from = at + 1;
  }
  text_.put(value.substr(plain_from));
  text_.put('"');
  return *this;
}

Json& Json::numbers(std::string_view key, std::span<const std::uint32_t> values) {
  array(key);
  for (const std::uint32_t value : values) number({}, value);
  return end();
}

Json& Json::index_if_any(std::string_view key, std::uint32_t index) {
  return index == none ? *this : number(key, index);
}

Json& Json::id_if_any(std::string_view key, std::uint32_t id) { return id == 0 ? *this : number(key, id); }

Json& Json::number_if_any(std::string_view key, std::optional<std::uint32_t> value) {
  return value ? number(key, *value) : *this;
}

Json& Json::text_if_any(std::string_view key, std::optional<std::string_view> value) {
  return value ? text(key, *value) : *this;
}

emscripten::val Json::finish() {
  while (!closers_.empty()) end();
  return reply(std::move(text_).take());
}

Json& JsonList::next() {
  constexpr std::size_t piece_size = 128 << 10;
  if (piece_ && piece_->size() > piece_size) flush();
  return piece_ ? *piece_ : piece_.emplace().array();
}

void JsonList::flush() {
  if (!piece_) return;
  emscripten::val::module_property("appendJson")(elements_, piece_->finish());
  piece_.reset();
}

emscripten::val JsonList::finish() {
  flush();
  return elements_;
}

}  // namespace spirv::bindings
