#include "validate/diagnostics.h"

#include "validate/debug/debug_rules.h"
#include "validate/decorations/decoration_rules.h"
#include "validate/flow/flow.h"
#include "validate/form/form.h"
#include "validate/instructions/instruction_rules.h"
#include "validate/layout/layout_checks.h"
#include "validate/memory/memory.h"
#include "validate/module/module_rules.h"
#include "validate/types/type_rules.h"

namespace spirv {
namespace {

validate::Rules all_rules() {
  validate::Rules rules;
  add_module_rules(rules);
  add_type_rules(rules);
  add_memory_rules(rules);
  add_instruction_rules(rules);
  add_flow_rules(rules);
  add_decoration_rules(rules);
  add_layout_rules(rules);
  add_debug_rules(rules);
  rules.finish();
  return rules;
}

}  // namespace

std::vector<Diagnostic> diagnose(const Facts& facts, const ValidationOptions& options) {
  static const validate::Rules rules = all_rules();
  validate::Context context(facts, options);
  check_form(context);
  check_requirements(context);
  check_repeated_types(context);
  rules.apply(context);
  return std::move(context).in_module_order();
}

}  // namespace spirv
