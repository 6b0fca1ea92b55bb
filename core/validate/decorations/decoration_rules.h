#pragma once

#include "validate/decorations/decorated.h"
#include "validate/rules.h"

// The rules of this folder are about annotations: their form, what each decoration may be on, and what it asks there.

namespace spirv::validate {

void add_decoration_rules(Rules& rules);

/// The instructions that apply decorations and names, and the groups.
void add_annotation_rules(Rules& rules);
/// Whether the decoration is on the kind of thing that it is for. It reports if not.
bool check_decoration_target(Context& context, const Decorated& one);
/// What one decoration asks of a target of the right kind, and of its parameters.
void check_decoration_meaning(Context& context, const Decorated& one);
void check_linkage(Context& context);

/// "{kind} is for {wanted}, and {target} is {found}."
Finding report_wrong_target(Context& context, const Decorated& one, Term wanted, Term found);

}  // namespace spirv::validate
