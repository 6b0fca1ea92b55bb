#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "module/instruction.h"

namespace spirv {

using NameIndex = std::uint32_t;

/// Distinct names, each with a number, in order of arrival. It keeps its own copy of their text in one buffer.
class NameTable {
 public:
  /// `none` if the name is not here.
  NameIndex find(std::string_view name) const;
  /// Adds the name with this value, unless it is here already. Gives its index either way.
  NameIndex add(std::string_view name, std::uint32_t value);

  std::size_t size() const { return entries_.size(); }
  /// Lasts until the next `add`.
  std::string_view name(NameIndex index) const { return {text_.data() + entries_[index].offset, entries_[index].size}; }
  std::uint32_t value(NameIndex index) const { return entries_[index].value; }
  void set_value(NameIndex index, std::uint32_t value) { entries_[index].value = value; }

 private:
  struct Entry {
    std::uint32_t offset;
    std::uint32_t size;
    std::uint32_t hash;
    std::uint32_t value;
  };

  /// The slot that holds the name, or the free one where it belongs.
  std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::string text_;
  std::vector<Entry> entries_;
  /// Open addressing; at most half full.
  std::vector<NameIndex> slots_;
};

}  // namespace spirv
