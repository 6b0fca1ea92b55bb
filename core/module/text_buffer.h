#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace spirv {

/// In WebAssembly, a call of `memcpy` costs more than copying a short text like this.
inline void copy_short(std::string_view text, char* to) {
  const char* const from = text.data();
  const std::size_t size = text.size();
  if (size >= 8) {
    for (std::size_t done = 0; done + 8 < size; done += 8) std::memcpy(to + done, from + done, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

/// A string that is quick to add short pieces to.
class TextBuffer {
 public:
  explicit TextBuffer(std::size_t capacity = 0) { grow(capacity); }
  TextBuffer(const TextBuffer&) = delete;

  void put(char character) {
    make_room(1);
    *at_++ = character;
  }
  void put(std::string_view text) {
    make_room(text.size());
    copy_short(text, std::exchange(at_, at_ + text.size()));
  }
  /// At most 16.
  void put_spaces(std::size_t count) {
    make_room(16);
    std::memcpy(at_, "                ", 16);
    at_ += count;
  }
  void put_number(std::uint32_t number);

  std::size_t size() const { return at_ - text_.data(); }
  std::string_view view() const { return {text_.data(), size()}; }
  void clear() { at_ = text_.data(); }
  std::string take() &&;

 private:
  void make_room(std::size_t count) {
    if (count > static_cast<std::size_t>(end_ - at_)) grow(count);
  }
  [[gnu::noinline]] void grow(std::size_t count);

  std::string text_;
  char* at_ = text_.data();
  char* end_ = at_;
};

/// How many digits a number has in decimal.
inline std::size_t digit_count(std::uint32_t number) {
  std::size_t count = 1;
  for (; number >= 100'000; number /= 100'000) count += 5;
  return count + (number >= 10) + (number >= 100) + (number >= 1000) + (number >= 10'000);
}

}  // namespace spirv
