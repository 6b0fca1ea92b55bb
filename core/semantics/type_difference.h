#pragma once

#include <string>

#include "module/annotations.h"
#include "semantics/types.h"

namespace spirv {

/// The first place where two types differ, as a code and its parts. `describe` makes the sentence.
struct TypeDifference {
  enum class Code : std::uint8_t {
    /// They are alike, and differ at most in being two declarations.
    None,
    /// `left` and `right` are different things, such as `f32` and `i32`, or arrays of two lengths.
    Type,
    MemberCount,
    /// `decoration` is on one and not on the other, or has two values.
    Decoration,
    /// The same of `member` of the owners.
    MemberDecoration,
    /// The difference lies deeper than is worth spelling out.
    TooDeep,
  };

  Code code = Code::None;
  /// The parts that differ, which may be the two types that were compared.
  Type left;
  Type right;
  /// The innermost structs that lead to those parts, if any do, and through which member.
  Type left_owner;
  Type right_owner;
  std::uint32_t member = none;
  Decoration decoration{};
  std::optional<AppliedDecoration> on_left;
  std::optional<AppliedDecoration> on_right;

  explicit operator bool() const { return code != Code::None; }
};

/// A clause with no capital and no full stop, such as "member 1 has Offset 16 in %5 and none in %6". For types that are
/// alike it says that they are two declarations. It is empty if the types' own names already show the difference.
std::string describe(const Types& types, const TypeDifference& difference);

}  // namespace spirv
