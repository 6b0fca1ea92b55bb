#pragma once

#include "validate/rules.h"

// The rules of this folder are about what a module declares for the whole of itself: its capabilities, extensions and
// models, and its entry points with their modes.

namespace spirv::validate {

void add_module_rules(Rules& rules);

void add_environment_rules(Rules& rules);
void add_execution_mode_rules(Rules& rules);
void add_graph_rules(Rules& rules);

/// That the module declares the capabilities, extensions and version that the grammar asks for what it uses.
void check_requirements(Context& context);
void check_entry_points(Context& context);
void check_interfaces(Context& context);

}  // namespace spirv::validate
