#include "validate/interface/built_in_table.h"
#include "validate/interface/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {

namespace {

/// `quads` and `linear` are where some entry point has those ways to group derivatives.
void check_built_in_size(Context& context, const Decorated& one, Instruction quads, Instruction linear) {
  const Instruction size = context.definition(one.target.id);
  if (!is_constant(size.opcode())) return;
  if (context.is_vulkan()) {
    const BuiltInRow& row = *find_built_in(BuiltIn::WorkgroupSize);
    context.limit_to_stages(size, row.inputs, "The built-in WorkgroupSize").vuid(row.vuid(row.vuids.stage));
  }
  if (size.opcode() != Op::ConstantComposite || size.arguments().size() != 3) return;
  const auto along = [&](std::size_t axis) { return context.constants().fixed_integer(size.argument(axis)); };
  if (!along(0) || !along(1) || !along(2)) return;
  const std::uint64_t x = along(0).value_or(0);
  const std::uint64_t y = along(1).value_or(0);
  const std::uint64_t z = along(2).value_or(0);
  const auto refuse = [&](const char* why) {
    return context.error(code::operand_value, size, "The WorkgroupSize {} is {} by {} by {}, {}.", {size, x, y, z, why})
        .related(one.at);
  };
  if (x == 0 || y == 0 || z == 0) {
    refuse("which leaves a workgroup with no invocations");
  } else if (quads && (x % 2 != 0 || y % 2 != 0)) {
    refuse("where DerivativeGroupQuadsKHR needs the first two to be even")
        .related(quads)
        .standalone("DerivativeGroupQuadsKHR", 10151);
  } else if (linear && x * y * z % 4 != 0) {
    refuse("where DerivativeGroupLinearKHR needs a multiple of 4 in all")
        .related(linear)
        .standalone("DerivativeGroupLinearKHR", 10152);
  }
}

}  // namespace

void check_workgroup_sizes(Context& context, BuiltIns built_ins) {
  Instruction quads;
  Instruction linear;
  for (const EntryPoint& entry : context.entry_points()) {
    if (!quads) quads = context.mode(entry, ExecutionMode::DerivativeGroupQuadsKHR);
    if (!linear) linear = context.mode(entry, ExecutionMode::DerivativeGroupLinearKHR);
  }
  for (const Decorated& one : built_ins) {
    if (BuiltIn{one.value} == BuiltIn::WorkgroupSize) check_built_in_size(context, one, quads, linear);
  }
}

}  // namespace spirv::validate
