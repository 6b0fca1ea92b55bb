#pragma once

#include "validate/layout/layout_checks.h"

namespace spirv::validate {

/// Where one layout rule holds in a module: the types that it reaches, what it asks of each, and where each may start.
class Placement {
 public:
  Placement(const Context& context, LayoutRule rule, std::span<const LaidOut> roots);

  LayoutRule rule() const { return rule_; }
  /// Whether a vector needs only the alignment of its components, and has to stay clear of 16-byte boundaries.
  bool is_relaxed() const { return is_relaxed_; }
  /// The first use that brings the type under this rule, or null.
  const LaidOut* root(Type type) const { return placed_[type.index()].root; }
  /// A bit for each distance past a 16-byte boundary at which the type starts somewhere.
  std::uint16_t starts(Type type) const { return placed_[type.index()].starts; }
  /// As a member of a struct, which `matrix` describes.
  Word alignment(Type type, MatrixLayout matrix) const;
  /// The bytes from its start in which nothing else may lie, under any specialization. The padding of a matrix's last
  /// column counts. That of a last row does not, since `spirv-val` lets a member lie there and HLSL puts one there.
  std::uint64_t room(Type type, MatrixLayout matrix) const;

 private:
  struct Placed {
    const LaidOut* root = nullptr;
    /// These two are a struct's.
    std::uint64_t room = 0;
    Word alignment = 1;
    std::uint16_t starts = 0;
  };

  void reach(Type part, const Placed& whole, std::uint64_t offset);
  void reach_parts(Type type);

  const Context& context_;
  const RuleLayouts& standard_;
  LayoutRule rule_;
  bool is_relaxed_;
  /// By type.
  std::vector<Placed> placed_;
};

/// An offset or a stride, as a literal or as an id gives it.
struct Spacing {
  /// The false instruction if nothing gives it.
  Instruction at;
  /// Nothing where a specialization may change it.
  std::optional<std::uint64_t> bytes;
};

Spacing offset_of(const Context& context, Target member);
Spacing stride_of(const Context& context, Type array);
/// What the options say of a descriptor of this type in a heap; zeros if they say nothing, or it is no descriptor.
DescriptorLayout descriptor_layout(const Context& context, Type type);

}  // namespace spirv::validate
