#include "validate/module/module_rules.h"

namespace spirv::validate {

void add_module_rules(Rules& rules) {
  add_environment_rules(rules);
  add_execution_mode_rules(rules);
  add_graph_rules(rules);
  rules.on_module(check_entry_points);
  rules.on_module(check_interfaces);
}

}  // namespace spirv::validate
