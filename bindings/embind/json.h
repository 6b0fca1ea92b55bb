#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "module/text_buffer.h"

namespace spirv::bindings {

/// Builds a result as JSON text, which crosses to JavaScript in one step where `emscripten::val` takes one a field.
/// Calls chain: `json.object().number("id", id).text("name", name).end()`. Inside an array, the key is empty.
class Json {
 public:
  Json& object(std::string_view key = {}) { return open(key, '{', '}'); }
  Json& array(std::string_view key = {}) { return open(key, '[', ']'); }
  /// Closes the innermost object or array.
  Json& end();

  Json& number(std::string_view key, std::uint64_t value);
  Json& boolean(std::string_view key, bool value);
  Json& text(std::string_view key, std::string_view value);
  Json& numbers(std::string_view key, std::span<const std::uint32_t> values);

  /// These leave the field out if the index is `none`, the id is 0 or the optional is empty.
  Json& index_if_any(std::string_view key, std::uint32_t index);
  Json& id_if_any(std::string_view key, std::uint32_t id);
  Json& number_if_any(std::string_view key, std::optional<std::uint32_t> value);
  Json& text_if_any(std::string_view key, std::optional<std::string_view> value);

  /// Closes whatever is open, and gives the text as a `reply`.
  emscripten::val finish();
  std::size_t size() const { return text_.size(); }
  std::string_view view() const { return text_.view(); }

 private:
  Json& open(std::string_view key, char opening, char closing);
  void begin_value(std::string_view key);

  TextBuffer text_{256};
  std::string closers_;
};

/// A long array, handed to JavaScript in pieces so that the heap never holds all of its text.
class JsonList {
 public:
  /// The writer for one more element.
  Json& next();
  /// A JavaScript array.
  emscripten::val finish();

 private:
  void flush();

  std::optional<Json> piece_;
  emscripten::val elements_ = emscripten::val::array();
};

}  // namespace spirv::bindings
