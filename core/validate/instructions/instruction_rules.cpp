#include "validate/instructions/instruction_rules.h"

#include <algorithm>

#include "validate/instructions/families.h"
#include "validate/instructions/rows.h"
#include "validate/memory/memory.h"

namespace spirv::validate {
namespace {

/// The other folders word the types of these for themselves.
bool is_judged_elsewhere(Op opcode) {
  switch (opcode) {
    using enum Op;
    case Variable:
    case UntypedVariableKHR:
    case Load:
    case Store:
    case CopyMemory:
    case Phi:
    case Function:
    case FunctionParameter:
    case FunctionCall:
    case ReturnValue:
    case AbortKHR:
    case GraphARM:
    case GraphInputARM:
    case GraphSetOutputARM: return true;
    default: return false;
  }
}

void check_particulars(const Subject& subject) {
  switch (subject.operation().row().topic) {
    using enum Topic;
    case Arithmetic: return check_arithmetic(subject);
    case Bits: return check_bits(subject);
    case Comparisons: return check_select(subject);
    case Conversions: return check_conversion(subject);
    case Composites: return check_composite_operation(subject);
    case Derivatives: return check_derivative(subject);
    case Images: return check_image_operation(subject);
    case Groups: return check_group_operation(subject);
    case Primitives: return check_mesh_outputs(subject);
    case Rays: return check_ray_operation(subject);
    case Cooperative: return check_cooperative_operation(subject);
    case Tensors: return check_tensor_operation(subject);
    case Kernels: return check_kernel_operation(subject);
    case Miscellany: return check_clock(subject);
    case Extended: return check_extended_operation(subject);
    default: return;
  }
}

/// If no operand agrees with the result type, that may be the mistake, so the instructions that use it are not judged.
void report_errors(const Subject& subject, std::span<const Departure> departures) {
  std::size_t agreeing = 0;
  for (Position position = 0; position < subject.size(); ++position) {
    const OperandRule* rule = subject.operation().rule(position);
    agreeing += rule && rule->relations != 0 && rule->other == OperandRule::result;
  }
  for (const Departure& departure : departures) {
    report(subject, departure);
    const bool disagrees = departure.kind == Departure::Kind::Relation && departure.other == the_result;
    if (disagrees && --agreeing == 0) subject.context().distrust(subject.instruction());
  }
}

/// A logical pointer in the place of a value is never tolerated.
bool is_stray_pointer(const Subject& subject, const Departure& departure) {
  const Type type = subject.type(departure.position);
  return type.is_pointer() && departure.rule.wrapper != OperandRule::Wrapper::Pointer &&
         is_logical(subject.context(), type.storage_class());
}

void check_operation(Context& context, Instruction instruction) {
  const Subject subject(context, instruction);
  if (!subject.operation().row().is_modelled()) return;
  const std::vector<Departure> departures = departures_from_row(subject, Strictness::Specified);
  if (departures.empty()) return check_particulars(subject);

  const std::vector<Departure> errors = departures_from_row(subject, Strictness::Tolerated);
  if (!errors.empty()) return report_errors(subject, errors);
  const std::size_t reported = context.diagnostics().size();
  check_particulars(subject);
  if (context.diagnostics().size() != reported) return;
  for (const Departure& departure : departures)
    report(subject, departure).as_warning(!is_stray_pointer(subject, departure));
}

}  // namespace

void add_instruction_rules(Rules& rules) {
  for (const InstructionSpec& spec : core_instructions().instructions) {
    const Op opcode{spec.opcode};
    const Operation& row = *find_operation(opcode);
    const bool has_types =
        row.is_modelled() && row.topic != Topic::Declarations && (spec.result_word == 2 || row.operands.size() > 0);
    if (has_types && !is_judged_elsewhere(opcode)) rules.on(opcode, check_operation);
  }
  rules.on({Op::ExtInst, Op::SpecConstantOp}, check_operation);
  add_stage_limits(rules);
  add_image_type_rules(rules);
}

}  // namespace spirv::validate
