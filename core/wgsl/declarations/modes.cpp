// What an entry point asks of the pipeline.
#include "module/types.h"
#include "wgsl/declarations/stage.h"

namespace spirv::wgsl {
namespace {

constexpr std::size_t most_modes = 64;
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

ExecutionModes::ExecutionModes(const Program& program) {
  const Module& module = program.module;
  for (InstructionIndex index = 0; index < module.size(); ++index) {
    switch (module.opcode(index)) {
      case Op::ExecutionMode:
      case Op::ExecutionModeId: modes_.push_back(std::uint64_t{module[index].argument(0)} << 32 | index); break;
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
  std::ranges::sort(modes_);
}

void ExecutionModes::set_workgroup_size(Body& body, Signature& signature, std::span<const Word> sizes,
                                        bool are_ids) const {
  signature.workgroup_size.clear();
  std::uint64_t invocations = 1;
  for (const Word size : sizes.first(std::min<std::size_t>(sizes.size(), 3))) {
    const bool is_literal = !are_ids || integer_constant(body.program.module, size);
    const Word value = are_ids ? body.program.specialization.default_value(size).value_or(1) : size;
    const Expression expression = is_literal ? body.syntax.number(value) : body.operand_as(size, Scalar::Unsigned);
    invocations = std::min<std::uint64_t>(invocations * value, UINT32_MAX);
    const bool is_fixed_wrongly = expression->time == Time::Constant && (value == 0 || invocations > INT32_MAX);
    if (is_fixed_wrongly || expression->time == Time::Run || (are_ids && !body.types.of_value(size).is_integer())) {
      body.refuse("a workgroup size must be positive, and simple enough for an override");
    }
    signature.workgroup_size.push_back(expression);
  }
  if (invocations > invocations_by_default) body.program.report.note(Note::Limits);
}

void ExecutionModes::apply(Body& body, Signature& signature) const {
  const EntryPoint& entry_point = *signature.entry_point;
  const bool is_compute = entry_point.model == ExecutionModel::GLCompute;
  auto key = std::ranges::lower_bound(modes_, std::uint64_t{entry_point.function} << 32);
  for (std::size_t count = 0; key != modes_.end() && *key >> 32 == entry_point.function; ++key) {
    const Instruction instruction = body.program.module[static_cast<InstructionIndex>(*key)];
    body.current = instruction.index();
    if (++count > most_modes || instruction.flaw() != Flaw::None)
      return body.refuse("the execution modes are malformed");
    const ExecutionMode mode{instruction.argument(1)};
    switch (mode) {
      case ExecutionMode::LocalSize:
      case ExecutionMode::LocalSizeId:
        if (is_compute && !size_constant_)
          set_workgroup_size(body, signature, instruction.arguments().subspan(2), mode == ExecutionMode::LocalSizeId);
        break;
      // What WebGPU does anyway, and promises that only help to optimise.
      case ExecutionMode::OriginUpperLeft:
      case ExecutionMode::DepthReplacing:
      case ExecutionMode::DepthGreater:
      case ExecutionMode::DepthLess:
      case ExecutionMode::DepthUnchanged:
      case ExecutionMode::LocalSizeHint:
      case ExecutionMode::LocalSizeHintId: break;
      default:
        if (mode == ExecutionMode::EarlyFragmentTests && !has_effects_) break;
        body.refuse(sentence("WGSL has no execution mode {}",
                             {enumerant_name(OperandKind::ExecutionMode, instruction.argument(1))}));
    }
  }
  body.current = entry_point.instruction;
  if (is_compute && size_constant_) set_workgroup_size(body, signature, size_constant_.arguments(), true);
  if (is_compute && signature.workgroup_size.empty()) body.refuse("a compute shader needs a workgroup size");
}

}  // namespace spirv::wgsl
