#include "reflect/workgroups.h"

#include <map>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "semantics/layout_rules.h"

namespace spirv::reflect {
namespace {

bool has_workgroups(ExecutionModel model) {
  using enum ExecutionModel;
  return model == GLCompute || model == Kernel || model == TaskEXT || model == MeshEXT || model == TaskNV ||
         model == MeshNV;
}

WorkgroupSize stated_by(const Constants& constants, Instruction instruction) {
  const bool is_mode = instruction.result() == 0;
  const bool is_literal = is_mode && as<ops::ExecutionMode>(instruction).mode() == ExecutionMode::LocalSize;
  WorkgroupSize size{.instruction = instruction.index()};
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const Word operand = instruction.argument(is_mode ? 2 + axis : axis);
    size.constants[axis] = is_literal ? 0 : operand;
    size.extent[axis] = is_literal ? operand
                        : is_mode  ? constants.value(operand).bits()
                                   : constants.value(instruction.result()).part(axis).bits();
  }
  return size;
}

bool is_block(const Facts& facts, Type type) { return facts.annotations().has(type.id(), Decoration::Block); }

}  // namespace

std::vector<WorkgroupSize> find_workgroup_sizes(const Facts& facts) {
  const Module& module = facts.module();
  std::map<Id, InstructionIndex> modes;
  // A constant that is decorated as the size overrides every mode.
  InstructionIndex built_in = none;
  for (const InstructionIndex index : module.globals()) {
    const Instruction instruction = module[index];
    if (instruction.opcode() == Op::ExecutionMode || instruction.opcode() == Op::ExecutionModeId) {
      const ExecutionMode mode = as<ops::ExecutionMode>(instruction).mode();
      if (mode == ExecutionMode::LocalSize || mode == ExecutionMode::LocalSizeId)
        modes[as<ops::ExecutionMode>(instruction).entry_point()] = index;
    } else if (instruction.result() != 0 && is_constant(instruction.opcode()) &&
               facts.annotations().find(instruction.result(), Decoration::BuiltIn) ==
                   std::to_underlying(BuiltIn::WorkgroupSize)) {
      built_in = index;
    }
  }
  std::vector<WorkgroupSize> sizes;
  for (const EntryPoint& entry : facts.entry_points()) {
    const auto mode = modes.find(entry.function);
    const InstructionIndex stating = built_in != none ? built_in : mode != modes.end() ? mode->second : none;
    const bool has_size = stating != none && has_workgroups(entry.model);
    sizes.push_back(has_size ? stated_by(facts.constants(), module[stating]) : WorkgroupSize{});
  }
  return sizes;
}

ByteCount shared_size(const Facts& facts, Type type) {
  return is_block(facts, type) ? facts.layouts().extent(type) : facts.layouts(LayoutRule::Std430).size(type);
}

ByteCount shared_total(const Facts& facts, std::span<const Field> fields, std::span<const FieldIndex> variables) {
  ByteCount total = 0;
  for (const FieldIndex variable : variables) {
    const Type type = fields[variable].type;
    if (!total) break;
    const ByteCount size = shared_size(facts, type);
    total = is_block(facts, type) ? greater_of(total, size)
                                  : plus(round_up(*total, facts.layouts(LayoutRule::Std430).alignment(type)), size);
  }
  return total;
}

}  // namespace spirv::reflect
