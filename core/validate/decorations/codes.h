#pragma once

#include "validate/codes.h"

// The codes of the rules about decorations.

namespace spirv::validate::code {

inline constexpr const char* decoration_section = "SPIR-V 3.2, Enumerants: Decoration";

/// An annotation names a member that its target does not have.
inline constexpr Code no_such_member{"no-such-member"};
/// A decoration is applied with the wrong instruction, or a decoration group is misused.
inline constexpr Code wrong_annotation{"wrong-annotation"};
/// A decoration is on something that it cannot apply to.
inline constexpr Code decoration_target{"wrong-decoration-target", decoration_section};
/// A decoration has a parameter that it cannot take.
inline constexpr Code decoration_value{"wrong-decoration-value", decoration_section};
/// One id or member has a decoration twice.
inline constexpr Code repeated_decoration{"repeated-decoration", universal_rules};
/// A decoration cannot go with another, or with the module's memory model or target.
inline constexpr Code conflicting_decoration{"conflicting-decoration", decoration_section};
/// Something lacks a decoration that its use calls for.
inline constexpr Code missing_decoration{"missing-decoration", decoration_section};
/// What is imported is also defined, or what is only declared is not imported.
inline constexpr Code wrong_linkage{"wrong-linkage", universal_rules};

}  // namespace spirv::validate::code
