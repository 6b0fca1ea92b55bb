#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>

#include "module/sentence.h"

namespace spirv::wgsl {

/// Holds the small immutable things of one translation, and frees them all at once. It runs no destructor.
class Arena {
 public:
  template <typename T>
  T* make(const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (memory_.allocate(sizeof(T), alignof(T))) T(value);
  }

  template <typename T>
  std::span<T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    T* kept = static_cast<T*>(memory_.allocate(items.size_bytes(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), kept);
    return {kept, items.size()};
  }

  std::pmr::memory_resource* memory() { return &memory_; }

  std::string_view keep(std::string_view text) { return {copy(std::span(text)).data(), text.size()}; }
  std::string_view text(std::string_view pattern, std::initializer_list<Part> parts) {
    return keep(sentence(pattern, parts));
  }

 private:
  static constexpr std::size_t first_block_bytes = 32768;
  std::pmr::monotonic_buffer_resource memory_{first_block_bytes};
};

}  // namespace spirv::wgsl
