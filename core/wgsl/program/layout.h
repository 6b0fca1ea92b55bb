#pragma once

#include <map>

#include "semantics/layout.h"
#include "wgsl/program/types.h"
#include "wgsl/program/usage.h"

namespace spirv::wgsl {

struct Layout;

struct Field {
  const Layout* layout;
  std::uint32_t member;
  std::uint32_t offset;
  /// Its `@size`, or 0.
  std::uint32_t size = 0;
  /// The earlier member in whose last element's padding it lies, as HLSL packs a cbuffer; or `none`.
  std::uint32_t host = none;
};

/// Such a member, as one more member of the struct that pads each element. Only the last element's is ever used.
struct Guest {
  const Layout* layout;
  std::string_view name;
  /// From the start of the element.
  std::uint32_t offset;
};

/// The WGSL type that holds a value in memory with exactly the module's offsets and strides.
struct Layout {
  enum class Kind : std::uint8_t {
    /// The value's own type.
    Plain,
    Atomic,
    /// An array of `element`s that stands for an array, for a matrix's columns or for a vector's components.
    Elements,
    /// A row-major matrix: `element` holds its transpose.
    Transposed,
    /// A struct of its own, whose members have the same names.
    Struct,
  };

  Kind kind = Kind::Plain;
  const Type* type;
  std::uint64_t size = 0;
  std::uint32_t align = 1;
  const Layout* element = nullptr;
  /// If it is not 0, each element is the member `value` of a struct of this size.
  std::uint32_t padded_stride = 0;
  /// In order of offset.
  std::span<const Guest> guests;
  /// By member.
  std::span<const Field> fields;
  /// The members in order of offset. It is empty where offsets do not count, and they keep their own order.
  std::span<const std::uint32_t> order;
  Reason problem;
  bool holds_atomics = false;
  /// Whether it keeps to the rules that WGSL first had for uniform buffers: arrays and structs in steps of 16 bytes.
  bool suits_any_uniform = true;

  /// These are declared when first needed.
  mutable std::string_view name;
  mutable std::string_view loader;
};

/// Makes `whole` as aligned as `part`, and gives it the part's problem.
void take_in(Layout& whole, const Layout& part);
/// The greatest alignment up to `limit` that an offset or a stride has.
std::uint8_t align_within(std::uint8_t limit, std::uint32_t offset);
/// What a guest is called in the struct that pads its host's elements.
inline constexpr std::string_view guest_pattern = "packed_{}";

/// WGSL lays memory out by fixed rules, and SPIR-V by decorations. This finds, and declares, the WGSL types whose rules
/// give what the decorations say.
class Layouts {
 public:
  Layouts(const Facts& facts, const Usage& usage, Types& types, Arena& arena, Names& names, Options options)
      : facts_(facts), usage_(usage), types_(types), arena_(arena), names_(names), options_(options) {}

  /// `access` is that of the variable. Only a buffer follows offsets and strides.
  const Layout& of(const Type& type, std::uint8_t access, bool is_buffer);
  std::string_view name(const Layout& layout);
  /// Its type's name as a part of another name: `array_vec3f_4`.
  std::string stem(const Layout& layout);
  const Printer& declarations() const { return declarations_; }

 private:
  /// What a type's surroundings ask of it.
  struct Demand {
    bool is_buffer;
    bool allows_atomics;
    bool is_atomic;
    bool is_row_major = false;
    std::uint8_t most_align = 16;
    std::uint32_t matrix_stride = 0;
  };

  const Layout& find(const Type& type, Demand demand);
  /// Tries again with the least alignment if rounding its size up would take more than `room`.
  const Layout& fit(const Type& type, Demand demand, std::uint64_t room);
  Layout scalar_layout(const Type& type, Demand demand) const;
  Layout vector_layout(const Type& type, Demand demand);
  Layout matrix_layout(const Type& type, Demand demand);
  Layout elements_layout(const Type& type, Demand demand, std::uint32_t stride);
  Layout struct_layout(const Type& type, Demand demand);
  void place_fields(Layout& layout, std::span<Field> fields, Demand demand);
  /// Moves into a field the ones after it that start before its end, and gives how many.
  std::size_t lodge_guests(const Type& type, std::span<Field> fields, std::span<const std::uint32_t> order,
                           Demand demand);
  /// `host` with room for the guests, whose offsets count from its start. Null if they do not lie in its padding.
  const Layout* with_guests(const Layout& host, Demand demand, std::vector<Guest> guests);
  Demand demand_of_member(const Type& type, const Field& field, Demand outer) const;
  std::string_view spell_elements(const Layout& layout);
  std::string_view declare_padded(const Layout& layout);
  std::string_view declare_struct(const Layout& layout);

  const Facts& facts_;
  const Usage& usage_;
  Types& types_;
  Arena& arena_;
  Names& names_;
  Options options_;
  std::map<std::pair<const Type*, std::uint64_t>, const Layout*> known_;
  /// The structs that pad an element to a stride.
  std::map<std::pair<const Layout*, std::uint32_t>, std::string_view> padded_;
  Printer declarations_;
};

}  // namespace spirv::wgsl
