#pragma once

#include "validate/context.h"

// This finds what a module decorates, for the rules about decorations, layout and interfaces.

namespace spirv::validate {

/// An id, or one member of a struct.
struct Target {
  Id id;
  std::uint32_t member = none;

  bool is_member() const { return member != none; }
  auto operator<=>(const Target&) const = default;
};

/// One decoration on one target that is defined and can be believed.
struct Decorated {
  Target target;
  Decoration kind;
  /// The first parameter, or 0.
  Word value;
  /// The instruction that spells it out.
  Instruction at;

  bool is_through_group() const { return at.argument(0) != target.id; }
  /// Where `kind` is in `at`, counted as `Instruction::argument` counts. The parameters follow it.
  std::size_t kind_argument() const { return target.is_member() && !is_through_group() ? 2 : 1; }
};

/// In order of target, and for one target in module order.
std::vector<Decorated> find_decorated(const Context& context);

/// The instruction that gives a target this decoration, or the false one.
Instruction annotation(const Context& context, Target target, Decoration kind);

/// What stands before `Ref{target.id}` in a sentence: `member 1 "color" of `, or nothing.
std::string member_of(const Context& context, Target target);

/// The type of a member, or what the target holds.
Type held_type(const Context& context, Target target);
/// An array's element, and any other type itself.
inline Type without_outer_array(Type type) { return type.is_array() ? type.element() : type; }

/// Whether a variable is one of the two heaps of SPV_EXT_descriptor_heap.
bool is_descriptor_heap(const Context& context, Id variable);

}  // namespace spirv::validate
