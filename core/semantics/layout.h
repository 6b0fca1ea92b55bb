#pragma once

#include "module/annotations.h"
#include "semantics/byte_count.h"
#include "semantics/constants.h"

namespace spirv {

/// How the matrices in a member are stored. The member's decorations say so, through any levels of array.
struct MatrixLayout {
  std::optional<Word> stride;
  bool is_row_major = false;
};

/// Where a struct's decorations put one member.
struct MemberLayout {
  Type type;
  std::optional<Word> offset;
  MatrixLayout matrix;
  /// `Layouts::size` and `Layouts::extent` of the member.
  ByteCount size;
  ByteCount extent;
  /// The bytes after `size` that no member covers, up to the next member in memory. 0 where that is not known.
  std::uint64_t padding = 0;
};

/// The layout of types in memory as the module's decorations give it. Array lengths follow the specialization of
/// `constants`. All types are measured in one pass, so each question takes constant time.
class Layouts {
 public:
  Layouts(const Constants& constants, const Annotations& annotations);

  /// In the order of declaration. Empty for any type but a struct.
  std::span<const MemberLayout> members(Type type) const;
  /// The numbers of a struct's members in order of offset. Those with no offset come last.
  std::span<const std::uint32_t> by_offset(Type type) const;
  /// Of an array or a pointer.
  std::optional<Word> array_stride(Type type) const;

  /// The room that a value takes: an array or a matrix is its stride times its count, and a struct runs to the end of
  /// the member that ends last. Nothing for a type with a runtime array in it.
  ByteCount size(Type type, MatrixLayout matrix = {}) const;
  /// Up to the last byte that holds data, so without the padding of a last element or column. A runtime array counts
  /// as empty.
  ByteCount extent(Type type, MatrixLayout matrix = {}) const;

 private:
  struct Measured {
    std::optional<Word> stride;
    /// Of a struct, its size and extent. Of an array, its size and the offset of the last thing in all its levels.
    ByteCount size;
    ByteCount extent;
    std::uint32_t first_member = 0;
    /// Of an array with no elements at some level.
    bool is_empty = false;
  };
  Measured measure_array(Type type, std::optional<Word> stride) const;
  Measured measure_struct(Type type, const Annotations& annotations);
  void find_padding(std::uint32_t first_member);

  const Constants& constants_;
  /// By type.
  std::vector<Measured> measured_;
  std::vector<MemberLayout> members_;
  std::vector<std::uint32_t> order_;
};

/// The size of a scalar or of a pointer into `PhysicalStorageBuffer`. A boolean has none.
ByteCount scalar_size(Type type);

}  // namespace spirv
