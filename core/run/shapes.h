#pragma once

#include "run/program.h"
#include "semantics/layout.h"

namespace spirv::run {

/// The most slots that a program, and so one value, may take.
inline constexpr std::uint32_t most_slots = 1 << 20;

/// A type where it lies in memory, with what the levels around it say about its matrices.
struct Placed {
  Type type;
  Packing packing;
  MatrixLayout matrix;
};

/// How many slots each type takes, and where its parts are in each kind of memory.
class Shapes {
 public:
  Shapes(const Constants& constants, const Annotations& annotations);

  /// `none` for a type whose values the machine cannot hold.
  std::uint32_t slots(Type type) const { return type ? shapes_[type.index()].slots : none; }
  /// The first slot of a part of a composite.
  std::uint32_t slot_of(Type type, std::uint32_t index) const;
  /// Components, columns, elements or members; 0 for a runtime array.
  std::uint32_t count(Type type) const;

  /// In bytes. A runtime array counts as empty.
  std::uint64_t size(const Placed& placed) const;
  /// From one part of a vector, matrix or array to the next.
  std::uint64_t stride(const Placed& placed) const;
  std::uint64_t offset(const Placed& placed, std::uint32_t index) const;
  Placed part(const Placed& placed, std::uint32_t index) const;
  /// Appends one for each slot of a type that has slots.
  void add_pieces(const Placed& placed, std::uint64_t offset, std::vector<Piece>& pieces) const;
  const Layouts& layouts() const { return layouts_; }

 private:
  struct Shape {
    std::uint32_t slots = none;
    /// Under `Packing::Natural`.
    std::uint64_t size = 0;
    std::uint32_t alignment = 1;
    std::uint32_t first_member = 0;
  };
  struct Member {
    std::uint32_t slot;
    std::uint64_t natural_offset;
  };
  Shape measure(Type type, const Annotations& annotations);
  Shape measure_struct(Type type, bool is_packed);
  Shape shape(Type type) const { return type ? shapes_[type.index()] : Shape(); }

  const Constants& constants_;
  Layouts layouts_;
  std::vector<Shape> shapes_;
  std::vector<Member> members_;
};

/// Types that nest deeper have no slots, so that walking one may recurse.
inline constexpr std::uint32_t deepest_type = 64;

}  // namespace spirv::run
