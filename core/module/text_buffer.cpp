#include "module/text_buffer.h"

#include <algorithm>
#include <array>

namespace spirv {
namespace {

constexpr auto digit_pairs = [] {
  std::array<char, 200> pairs{};
  for (std::size_t number = 0; number < 100; ++number) {
    pairs[2 * number] = '0' + number / 10;
    pairs[2 * number + 1] = '0' + number % 10;
  }
  return pairs;
}();

}  // namespace

void TextBuffer::put_number(std::uint32_t number) {
  make_room(10);
  char* const first = at_;
  char* digit = first + digit_count(number);
  at_ = digit;
  for (; number >= 10; number /= 100) std::memcpy(digit -= 2, &digit_pairs[2 * (number % 100)], 2);
  if (digit != first) *first = '0' + number;
}

void TextBuffer::grow(std::size_t count) {
  const std::size_t used = size();
  text_.resize_and_overwrite(std::max(used + count, 2 * used), [](char*, std::size_t size) { return size; });
  at_ = text_.data() + used;
  end_ = text_.data() + text_.size();
}

std::string TextBuffer::take() && {
  text_.resize(size());
  return std::move(text_);
}

}  // namespace spirv
