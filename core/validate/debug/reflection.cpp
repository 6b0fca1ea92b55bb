#include <algorithm>

#include "validate/debug/codes.h"
#include "validate/debug/debug_rules.h"

namespace spirv::validate {
namespace {

using enum ClspvReflectionOp;

constexpr Word newest_version = 7;
/// The first instruction of each version from 2 on. The two after those of version 5 are not checked by spirv-val.
constexpr ClspvReflectionOp version_starts[] = {SpecConstantSubgroupMaxSize, ArgumentPointerPushConstant,
                                                ArgumentStorageTexelBuffer, ConstantDataPointerPushConstant};
constexpr std::string_view string_operands[] = {"Name", "Type Name", "Attributes", "Data", "FormatString"};

bool check_version(Context& context, const Extended& one) {
  const Instruction import = context.definition(one.at.argument(0));
  const ClspvReflectionOp opcode{one.spec.opcode};
  const Word version = import_version(import).value_or(0);
  Word needed = std::ranges::upper_bound(version_starts, opcode) - version_starts + 1;
  if (opcode == Kernel && one.size() > 2) needed = 5;
  if (opcode >= NormalizedSamplerMaskPushConstant) needed = 1;
  if (version >= needed && version <= newest_version) return true;
  context.error(code::import_version, one.at, "This {} needs a version of its set from {} to {}, and {} imports {}.",
                {one.spec.name, needed, newest_version, import, Quoted{import.string_at(2)}});
  return false;
}

void check_kernel(Context& context, const Extended& one) {
  const Instruction name = context.definition(one[1]);
  bool is_compute = false;
  bool is_named = name.opcode() != Op::String;
  for (const Instruction entry : context.entry_points_naming(one[0])) {
    is_compute = entry.argument(1) == one[0] && ExecutionModel{entry.argument(0)} == ExecutionModel::GLCompute;
    is_named = is_named || entry.string_at(3) == name.string_at(2);
    if (!is_compute) break;
  }
  if (!is_compute) {
    report_debug_operand(context, one, 0, "the function of GLCompute entry points only");
  } else if (!is_named) {
    context.error(code::debug_operand, one.at, "The Name {} is {}, which is not the name of an entry point for {}.",
                  {name, Quoted{name.string_at(2)}, Ref{one[0]}});
  }
}

/// What the operand has to be, if it is not that.
const char* unmet(const Context& context, const Extended& one, std::size_t position) {
  const std::string_view name = one.operand(position).name;
  const Instruction found = context.definition(one[position]);
  const auto is_own = [&](ClspvReflectionOp opcode) {
    return found.opcode() == Op::ExtInst && found.argument(0) == one.at.argument(0) &&
           ClspvReflectionOp{found.argument(1)} == opcode;
  };
  if (name == "Variable") return is_variable(found.opcode()) ? nullptr : "a variable";
  if (name == "Decl" || name == "Kernel") return is_own(Kernel) ? nullptr : "a Kernel of the same import";
  if (name == "ArgInfo") return is_own(ArgumentInfo) ? nullptr : "an ArgumentInfo of the same import";
  if (std::ranges::contains(string_operands, name)) return found.opcode() == Op::String ? nullptr : "an OpString";
  return unsigned_constant(context, one[position]) ? nullptr : "a 32-bit unsigned OpConstant";
}

}  // namespace

void check_reflection(Context& context, const Extended& one) {
  if (!check_version(context, one)) return;
  const ClspvReflectionOp opcode{one.spec.opcode};
  if (opcode == Kernel) check_kernel(context, one);
  for (std::size_t position = opcode == Kernel ? 1 : 0; position < one.size(); ++position) {
    const char* wanted = unmet(context, one, position);
    if (wanted)
      report_debug_operand(context, one, position, wanted).as_warning(opcode >= NormalizedSamplerMaskPushConstant);
  }
}

}  // namespace spirv::validate
