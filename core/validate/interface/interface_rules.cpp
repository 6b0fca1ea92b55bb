#include "validate/interface/interface_rules.h"

#include <algorithm>

#include "validate/interface/locations.h"

namespace spirv::validate {
namespace {

bool is_trusted_variable(const Context& context, Instruction at) {
  return is_variable(at.opcode()) && context.is_sound(at) && context.is_trusted(at.result());
}

/// Each variable once, in module order.
std::vector<Listed> listed_by(const Context& context, const EntryPoint& entry, BuiltIns built_ins) {
  std::vector<InstructionIndex> indices;
  for (const Id id : entry.declared) {
    if (is_trusted_variable(context, context.definition(id))) indices.push_back(context.module().index_of(id));
  }
  std::ranges::sort(indices);
  std::vector<Listed> listed;
  for (const InstructionIndex index : indices) {
    const Instruction variable = context.module()[index];
    if (!listed.empty() && listed.back().variable.index() == index) continue;
    listed.push_back({entry, variable, storage_class(variable), held_type(context, variable),
                      built_ins_held(context, built_ins, variable)});
  }
  return listed;
}

}  // namespace

BuiltIns built_ins_on(BuiltIns all, Id id) {
  return std::ranges::equal_range(all, id, {}, [](const Decorated& one) { return one.target.id; });
}

BuiltIns built_ins_held(const Context& context, BuiltIns all, Instruction variable) {
  // This is more than the grammar has, so a longer list is reported for its repeats, and the work stays linear.
  constexpr std::size_t most_of_one_struct = 256;
  BuiltIns found = built_ins_on(all, variable.result());
  if (found.empty()) found = built_ins_on(all, held_type(context, variable).without_arrays().id());
  return found.first(std::min(found.size(), most_of_one_struct));
}

void check_built_ins_and_interfaces(Context& context, BuiltIns built_ins) {
  check_built_in_declarations(context, built_ins);
  for (const InstructionIndex index : context.module().globals()) {
    const Instruction variable = context.module()[index];
    if (!is_trusted_variable(context, variable)) continue;
    check_built_in_uses(context, variable, built_ins_held(context, built_ins, variable));
    if (context.is_vulkan() || storage_class(variable) == StorageClass::TileAttachmentQCOM)
      check_resource(context, variable);
  }
  std::optional<LocationChecker> locations;
  if (context.is_vulkan()) {
    locations.emplace(context);
    check_push_constants(context);
  }
  for (const EntryPoint& entry : context.entry_points()) {
    const std::vector<Listed> listed = listed_by(context, entry, built_ins);
    check_stage_variables(context, listed);
    if (locations) locations->check(listed);
  }
}

}  // namespace spirv::validate
