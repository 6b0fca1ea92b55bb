#pragma once

#include "analysis/facts.h"
#include "semantics/layout.h"

// A field is a variable or one of the struct members in it, at any depth. All elements of an array share their fields.

namespace spirv::reflect {

using FieldIndex = std::uint32_t;

/// SPIR-V's limit on the nesting of structs, which serves for the levels of an array too.
inline constexpr std::uint32_t deepest_nesting = 255;

/// The entry points that do one thing to a field.
struct Users {
  /// Indexes in ascending order, of those that do it to any part.
  std::vector<std::uint32_t> entry_points;
  /// The last that did it to all of the field.
  std::uint32_t last_of_whole = none;

  bool has(std::uint32_t entry_point) const { return std::ranges::binary_search(entry_points, entry_point); }
};

struct Field {
  Type type;
  /// What names and decorates it: a struct and the number of a member, or a variable and `none`.
  Id owner = 0;
  std::uint32_t member = none;
  FieldIndex parent = none;
  FieldIndex root = none;
  std::uint32_t depth = 0;
  /// Its members follow each other from here. A struct has none if there was no room for them.
  FieldIndex first_member = 0;
  std::uint32_t member_count = 0;
  Users readers;
  Users writers;
};

/// What is left of an allowance of work or of room. A few words can describe a vast type, so reflection has limits.
class Allowance {
 public:
  explicit Allowance(std::int64_t amount) : left(amount) {}

  /// False once it has run out.
  bool spend(std::size_t amount = 1) { return (left -= static_cast<std::int64_t>(amount)) > 0; }
  bool is_spent() const { return left <= 0; }

  std::int64_t left;
};

/// Appends the members of all the fields, level by level. Returns false if some had to be left out.
bool add_members(const Facts& facts, std::vector<Field>& fields, Allowance& room);

/// How many elements a type has through every level of array: 1 if it is no array, and 0 if that is not known.
std::uint64_t element_count(const Constants& constants, Type type);

/// A member's place in its struct, or null for a variable.
const MemberLayout* layout_of(const Facts& facts, std::span<const Field> fields, const Field& field);

/// The first instruction that gives the field this decoration, or `none`.
InstructionIndex decorated_by(const Annotations& annotations, const Field& field, Decoration kind);

}  // namespace spirv::reflect
