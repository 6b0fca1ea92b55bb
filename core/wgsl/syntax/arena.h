#pragma once

#include <algorithm>
#include <memory>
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
    return std::construct_at(room_for<T>(1), value);
  }

  template <typename T>
  std::span<T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    T* kept = room_for<T>(items.size());
    // Most spans hold one or two items, for which WebAssembly's call of `memcpy` costs more than the loop.
    for (std::size_t at = 0; at < items.size(); ++at) std::construct_at(kept + at, items[at]);
    return {kept, items.size()};
  }

  template <typename T>
  std::span<T> make_several(std::size_t count) {
    const std::span<T> made(room_for<T>(count), count);
    std::ranges::uninitialized_value_construct(made);
    return made;
  }

  std::pmr::memory_resource* memory() { return &memory_; }

  std::string_view keep(std::string_view text);
  std::string_view text(std::string_view pattern, std::initializer_list<Part> parts);

 private:
  static constexpr std::size_t first_block_bytes = 32768;
  static constexpr std::size_t alignment = 8;

  /// A call of the memory resource costs more than making a node, so it is asked for a page at a time.
  template <typename T>
  T* room_for(std::size_t count) {
    static_assert(alignof(T) <= alignment);
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    if (bytes > page_.size()) turn_page(bytes);
    return reinterpret_cast<T*>(std::exchange(page_, page_.subspan(bytes)).data());
  }
  [[gnu::noinline]] void turn_page(std::size_t at_least);

  std::pmr::monotonic_buffer_resource memory_{first_block_bytes};
  std::span<std::byte> page_;
  TextBuffer scratch_{128};
};

}  // namespace spirv::wgsl
