// Lowers atomics and barriers.
#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

struct AtomicOperation {
  Op opcode;
  Operator what;
};

constexpr AtomicOperation atomic_operations[] = {
    {Op::AtomicIIncrement, Op::IAdd},  {Op::AtomicIDecrement, Op::ISub},  {Op::AtomicIAdd, Op::IAdd},
    {Op::AtomicISub, Op::ISub},        {Op::AtomicSMin, GlslOp::SMin},    {Op::AtomicUMin, GlslOp::UMin},
    {Op::AtomicSMax, GlslOp::SMax},    {Op::AtomicUMax, GlslOp::UMax},    {Op::AtomicAnd, Op::BitwiseAnd},
    {Op::AtomicOr, Op::BitwiseOr},     {Op::AtomicXor, Op::BitwiseXor},   {Op::AtomicFAddEXT, Op::FAdd},
    {Op::AtomicFMinEXT, GlslOp::NMin}, {Op::AtomicFMaxEXT, GlslOp::NMax},
};

Scope scope_of(const Lowering& lowering, Id id) {
  return static_cast<Scope>(lowering.constants.integer(id).value_or(0));
}

/// What a scope and its memory semantics release, as `AtomicFlag`s.
std::uint32_t releases(const Lowering& lowering, Id scope_id, Id semantics_id) {
  using enum MemorySemantics;
  const std::uint64_t semantics = lowering.constants.integer(semantics_id).value_or(UINT32_MAX);
  const auto has = [&](MemorySemantics bit) { return (semantics & std::to_underlying(bit)) != 0; };
  if (!has(Release) && !has(AcquireRelease) && !has(SequentiallyConsistent)) return 0;
  const Scope scope = scope_of(lowering, scope_id);
  const bool is_wide = scope == Scope::CrossDevice || scope == Scope::Device || scope == Scope::QueueFamily;
  const bool covers_buffers = has(UniformMemory) || has(CrossWorkgroupMemory) || !has(WorkgroupMemory);
  return releases_to_group | (is_wide && covers_buffers ? std::uint32_t{releases_to_all} : 0);
}

void lower_atomic(Lowering& lowering, const AtomicOperation* operation) {
  const Instruction atomic = lowering.instruction;
  const Op opcode = atomic.opcode();
  const Pointer pointer = lowering.pointer(atomic.argument(0));
  if (!pointer.target.type.is_number()) return lowering.refuse("{} is supported only on a number.", {opcode});
  const ScalarFormat format = Lowering::format_of(pointer.target.type);
  const bool compares = opcode == Op::AtomicCompareExchange || opcode == Op::AtomicCompareExchangeWeak;
  const bool has_operand = opcode != Op::AtomicLoad && opcode != Op::AtomicIIncrement && opcode != Op::AtomicIDecrement;
  const Number value = has_operand ? lowering.operand(3 + compares)[0] : lowering.integer(1, format);
  const Number comparator = compares ? lowering.operand(5)[0] : Number();
  Word flags = releases(lowering, atomic.argument(1), atomic.argument(2));
  if (opcode != Op::AtomicStore) flags |= atomic_reads;
  if (opcode != Op::AtomicLoad) flags |= atomic_writes;
  if (compares) flags |= atomic_compares;
  if (opcode != Op::AtomicLoad) note_write(lowering, pointer);
  if (format.width < 32) lowering.program.has_narrow_accesses = true;
  const Word computation =
      operation ? lowering.add_computation({operation->what, format, {{{0, format}, {0, format}}}}) : none;
  const std::uint32_t words =
      lowering.add_words({computation, format.width / 8, flags, lowering.use(value.low), lowering.use(value.high),
                          lowering.use(comparator.low), lowering.use(comparator.high)});
  const Slot result = lowering.fresh(2);
  lowering.emit(Code::Atomic, result, lowering.use(pointer.offset), lowering.use(pointer.region), words);
  if (opcode != Op::AtomicStore) lowering.define(Number{result, result + 1, format});
}

}  // namespace

bool lower_synchronisation(Lowering& lowering) {
  const Instruction instruction = lowering.instruction;
  const Op opcode = instruction.opcode();
  const AtomicOperation* operation = std::ranges::find(atomic_operations, opcode, &AtomicOperation::opcode);
  if (operation != std::end(atomic_operations)) {
    lower_atomic(lowering, operation);
  } else if (opcode >= Op::AtomicLoad && opcode <= Op::AtomicCompareExchangeWeak) {
    lower_atomic(lowering, nullptr);
  } else if (opcode == Op::MemoryBarrier) {
    lowering.emit(Code::Fence, 0, 0, 0, releases(lowering, instruction.argument(0), instruction.argument(1)));
  } else if (opcode == Op::ControlBarrier) {
    // Its release to the workgroup is the barrier itself, so only a wider one counts as a fence.
    const std::uint32_t flags = releases(lowering, instruction.argument(1), instruction.argument(2));
    if ((flags & releases_to_all) != 0) lowering.emit(Code::Fence, 0, 0, 0, flags);
    if (scope_of(lowering, instruction.argument(0)) == Scope::Subgroup) {
      lowering.emit(Code::SubgroupBarrier, 0);
    } else {
      lowering.end_run(Code::Barrier,
                       lowering.use(lowering.callees[lowering.module.function_of(instruction.index())].call_path));
    }
  } else {
    // One fragment covers each pixel, so none can overlap another.
    return opcode == Op::BeginInvocationInterlockEXT || opcode == Op::EndInvocationInterlockEXT;
  }
  return true;
}

}  // namespace spirv::run
