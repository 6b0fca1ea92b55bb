#include "wgsl/syntax/arena.h"

namespace spirv::wgsl {

std::string_view Arena::keep(std::string_view text) {
  char* const kept = room_for<char>(text.size());
  copy_short(text, kept);
  return {kept, text.size()};
}

std::string_view Arena::text(std::string_view pattern, std::initializer_list<Part> parts) {
  scratch_.clear();
  put_sentence(scratch_, pattern, parts);
  return keep(scratch_.view());
}

void Arena::turn_page(std::size_t at_least) {
  constexpr std::size_t page_bytes = 4096;
  const std::size_t bytes = std::max(at_least, page_bytes);
  page_ = {static_cast<std::byte*>(memory_.allocate(bytes, alignment)), bytes};
}

}  // namespace spirv::wgsl
