#include "text/name_table.h"

#include <algorithm>
#include <cstring>

namespace spirv {
namespace {

std::uint64_t eight_bytes_at(const char* bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Fewer than eight bytes. Names of one length give the same number only if they are equal.
std::uint64_t few_bytes_of(std::string_view name) {
  if (name.empty()) return 0;
  const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(name[at]); };
  if (name.size() < 4) return byte(0) | byte(name.size() / 2) << 8 | byte(name.size() - 1) << 16;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::memcpy(&first, name.data(), 4);
  std::memcpy(&last, &name[name.size() - 4], 4);
  return std::uint64_t{first} << 32 | last;
}

std::uint32_t hash_of(std::string_view name) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = name.size() * golden_ratio;
  const auto mix = [&](std::uint64_t bytes) {
    hash = (hash ^ bytes) * golden_ratio;
    hash ^= hash >> 32;
  };
  if (name.size() < 8) {
    mix(few_bytes_of(name));
  } else {
    for (std::size_t at = 0; at + 8 < name.size(); at += 8) mix(eight_bytes_at(&name[at]));
    mix(eight_bytes_at(&name[name.size() - 8]));
  }
  return hash * golden_ratio >> 32;
}

/// Eight bytes at a time, where the C library of WebAssembly compares one.
bool are_equal(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  if (left.size() < 8) return few_bytes_of(left) == few_bytes_of(right);
  const auto agree_at = [&](std::size_t at) { return eight_bytes_at(&left[at]) == eight_bytes_at(&right[at]); };
  for (std::size_t at = 0; at + 8 < left.size(); at += 8) {
    if (!agree_at(at)) return false;
  }
  return agree_at(left.size() - 8);
}

}  // namespace

std::size_t NameTable::slot_of(std::string_view wanted, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    const NameIndex index = slots_[slot];
    if (index == none || (entries_[index].hash == hash && are_equal(name(index), wanted))) return slot;
  }
}

NameIndex NameTable::find(std::string_view name) const {
  return slots_.empty() ? none : slots_[slot_of(name, hash_of(name))];
}

NameIndex NameTable::add(std::string_view name, std::uint32_t value) {
  if (2 * size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(name);
  NameIndex& index = slots_[slot_of(name, hash)];
  if (index == none) {
    index = size();
    entries_.emplace_back(text_.size(), name.size(), hash, value);
    text_ += name;
  }
  return index;
}

void NameTable::grow() {
  slots_.assign(std::max<std::size_t>(64, 2 * slots_.size()), none);
  for (NameIndex index = 0; index < size(); ++index) slots_[slot_of(name(index), entries_[index].hash)] = index;
}

}  // namespace spirv
