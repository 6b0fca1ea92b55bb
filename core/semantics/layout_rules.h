#pragma once

#include "semantics/layout.h"

namespace spirv {

/// Vulkan calls the alignments of these three "extended", "base" and "scalar".
enum class LayoutRule : std::uint8_t { Std140, Std430, Scalar };

/// "std140", "std430" or "scalar".
std::string_view rule_name(LayoutRule rule);

/// What one of the standard rules asks of each type, and where it would put things. Of the decorations only `RowMajor`
/// counts. `is_row_major` is that of the member which holds `type`. Each question takes constant time.
class RuleLayouts {
 public:
  RuleLayouts(const Constants& constants, const Layouts& decorated, LayoutRule rule);

  /// At least 1. A boolean counts as 32 bits, as it does in workgroup memory.
  Word alignment(Type type, bool is_row_major = false) const;
  /// A struct's is rounded up to its alignment, except by the scalar rule. A runtime array counts as empty.
  ByteCount size(Type type, bool is_row_major = false) const;
  /// The least stride of an array's elements, or of a matrix's columns or rows.
  ByteCount stride(Type type, bool is_row_major = false) const;
  /// Where a member goes if each is put as early as the rule allows.
  ByteCount offset(Type type, std::uint32_t member) const;

 private:
  struct Measured {
    Word alignment = 1;
    ByteCount size;
    ByteCount stride;
  };
  Measured measure(Type type, bool is_row_major) const;
  Measured measure_vector(Type component, ByteCount count) const;
  Measured measure_sequence(const Measured& element, ByteCount count) const;
  Measured measure_struct(Type type, const Layouts& decorated);
  const Measured& measured(Type type, bool is_row_major) const;

  const Constants& constants_;
  LayoutRule rule_;
  /// Two for each type: column-major, then row-major.
  std::vector<Measured> measured_;
  /// By type, where its members start in `offsets_`.
  std::vector<std::uint32_t> first_members_;
  std::vector<ByteCount> offsets_;
};

/// Whether a vector of `size` bytes at `offset` crosses a 16-byte boundary as the relaxed block layout forbids.
inline bool straddles_improperly(std::uint64_t offset, std::uint64_t size) {
  return size <= 16 ? size > 0 && offset / 16 != (offset + size - 1) / 16 : offset % 16 != 0;
}

}  // namespace spirv
