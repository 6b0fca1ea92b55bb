#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "module/instruction.h"
#include "module/text_buffer.h"

namespace spirv {

/// An id in a sentence. It is written as `%12`, which the bindings replace with the id's label.
struct Ref {
  Id id;
};

/// Text from a module, such as an entry point's name. It is written in double quotes, with quotes, backslashes
/// and control characters escaped, so that it can be told from the sentence around it.
struct Quoted {
  std::string_view text;
};

/// Ids written as `%1 -> %2 -> %3`. The middle of a long one is left out.
struct Path {
  std::span<const Id> ids;
};

/// Something that can fill a `{}`.
class Part {
 public:
  Part(std::string_view text) : kind_(Kind::Text), items_(text.data()), number_(text.size()) {}
  Part(const char* text) : Part(std::string_view(text)) {}
  Part(const std::string& text) : Part(std::string_view(text)) {}
  Part(std::uint64_t number) : kind_(Kind::Number), number_(number) {}
  Part(Op opcode) : Part(opcode_name(opcode)) {}
  Part(Ref ref) : kind_(Kind::Ref), number_(ref.id) {}
  Part(Quoted quoted) : kind_(Kind::Quoted), items_(quoted.text.data()), number_(quoted.text.size()) {}
  Part(Path path) : kind_(Kind::Path), items_(path.ids.data()), number_(path.ids.size()) {}

  void put_into(TextBuffer& out) const;
  /// Of a `Ref`; otherwise 0.
  Id id() const { return kind_ == Kind::Ref ? static_cast<Id>(number_) : 0; }

 private:
  enum class Kind : std::uint8_t { Text, Number, Ref, Quoted, Path };
  Kind kind_;
  /// The characters or the ids, of which there are `number_`. Every call builds its parts, so they are kept small.
  const void* items_ = nullptr;
  std::uint64_t number_;
};

/// Fills each `{}` of the pattern with the next part. `std::format` would add a third to the WebAssembly.
std::string sentence(std::string_view pattern, std::initializer_list<Part> parts);
void put_sentence(TextBuffer& out, std::string_view pattern, std::initializer_list<Part> parts);

/// "1 column" or "2 columns".
std::string counted(std::uint64_t count, std::string_view noun);
/// "a 4-component vector" or "an 8-bit integer".
std::string with_article(std::string_view noun);

void append_number(std::string& out, std::uint64_t number);

}  // namespace spirv
