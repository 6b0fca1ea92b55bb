// What an entry point asks of the pipeline.
#include "module/named_operands.h"
#include "wgsl/declarations/decisions.h"
#include "wgsl/declarations/stage.h"

namespace spirv::wgsl {
namespace {

constexpr std::uint64_t invocations_by_default = 256;

bool is_built_in(const Annotations& annotations, Id target, BuiltIn built_in) {
  return annotations.find(target, Decoration::BuiltIn) == std::to_underlying(built_in);
}

bool shows_early_tests(const Program& program, Instruction global) {
  const Id id = global.result();
  if (!(program.usage.access(id) & Written)) return false;
  if (storage_class(global) != StorageClass::Output) return storage_class(global) != StorageClass::Private;
  return is_built_in(program.annotations, id, BuiltIn::FragDepth) ||
         is_built_in(program.annotations, id, BuiltIn::SampleMask);
}

}  // namespace

ExecutionModes::ExecutionModes(Program& program) {
  const Module& module = program.module;
  for (InstructionIndex index = 0; index < module.size(); ++index) {
    switch (module.opcode(index)) {
      case Op::ConstantComposite:
      case Op::SpecConstantComposite:
        if (is_built_in(program.annotations, module[index].result(), BuiltIn::WorkgroupSize))
          size_constant_ = module[index];
        break;
      case Op::Variable: has_effects_ |= !module.block_of(index) && shows_early_tests(program, module[index]); break;
      case Op::Kill:
      case Op::TerminateInvocation:
      case Op::DemoteToHelperInvocation: has_effects_ = true; break;
      default: break;
    }
  }
  for (const InstructionIndex index : module.globals()) {
    if (module.opcode(index) == Op::ExecutionMode || module.opcode(index) == Op::ExecutionModeId)
      read(program, module[index]);
  }
}

void ExecutionModes::read(Program& program, Instruction instruction) {
  const Id function = as<ops::ExecutionMode>(instruction).entry_point();
  const FunctionIndex index = program.module.find_function(function);
  // A stage that WGSL lacks is refused as a whole.
  if (index == none || program.calls[index].stages == 0) return;
  if (instruction.flaw() != Flaw::None) return program.report.refuse(instruction.index(), why::malformed_modes);
  const ExecutionMode mode = as<ops::ExecutionMode>(instruction).mode();
  if (mode == ExecutionMode::LocalSize || mode == ExecutionMode::LocalSizeId) modes_[function].size = instruction;
  if (mode == ExecutionMode::DepthReplacing) modes_[function].replaces_depth = true;
  if (treatment_of(mode) == Treatment::Refused || (mode == ExecutionMode::EarlyFragmentTests && has_effects_)) {
    const std::string_view name = enumerant_name(OperandKind::ExecutionMode, std::to_underlying(mode));
    program.report.refuse(instruction.index(), Reason(why::execution_mode, {name}));
  }
}

ExecutionModes::Modes ExecutionModes::of(const EntryPoint& entry_point) const {
  const auto found = modes_.find(entry_point.function);
  return found == modes_.end() ? Modes() : found->second;
}

void ExecutionModes::set_workgroup_size(Body& body, Signature& signature) const {
  Program& program = body.program;
  const EntryPoint& entry_point = *signature.entry_point;
  if (entry_point.model != ExecutionModel::GLCompute) return;
  const Instruction mode = of(entry_point).size;
  body.current = mode && !size_constant_ ? mode.index() : entry_point.instruction;
  const bool are_ids = size_constant_ || as<ops::ExecutionMode>(mode).mode() == ExecutionMode::LocalSizeId;
  const std::span<const Word> sizes = size_constant_ ? as<ops::ConstantComposite>(size_constant_).constituents()
                                                     : as<ops::ExecutionMode>(mode).parameters();
  if (sizes.empty()) return body.refuse(why::no_workgroup_size);
  std::uint64_t invocations = 1;
  bool rests_on_default = false;
  for (const Word size : sizes.first(std::min<std::size_t>(sizes.size(), 3))) {
    const bool is_literal = !are_ids || program.known.fixed_integer(size);
    const Word value = std::min<std::uint64_t>(are_ids ? program.known.integer(size).value_or(1) : size, UINT32_MAX);
    const Expression expression = is_literal ? body.syntax.number(value) : body.operand_as(size, Scalar::Unsigned);
    invocations = std::min<std::uint64_t>(invocations * value, UINT32_MAX);
    const bool is_fixed_wrongly = expression->time == Time::Constant && (value == 0 || invocations > INT32_MAX);
    if (is_fixed_wrongly || expression->time == Time::Run || (are_ids && !body.types.of_value(size).is_integer())) {
      body.refuse(why::workgroup_size);
    }
    rests_on_default |= are_ids && program.specialization.rests_on_default(size);
    signature.workgroup_size.push_back(expression);
  }
  if (invocations > invocations_by_default) program.report.note(Note::Limits);
  if (rests_on_default) {
    program.report.note("fixed-specialization", sentence("With that default, the workgroup size of {} is {}.",
                                                         {Quoted{entry_point.name}, invocations}));
  }
}

}  // namespace spirv::wgsl
