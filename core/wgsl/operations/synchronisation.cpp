// Atomics and barriers.
#include <array>

#include "wgsl/operations/operation.h"
#include "wgsl/program/place_functions.h"

namespace spirv::wgsl {
namespace {

using enum Scalar;

/// WGSL's exchange may fail although the values are equal, and SPIR-V's may not.
void declare_exchange(Program& program, const PlaceFunction& function) {
  const std::string_view type = program.types.name(*function.reference.type);
  const std::string_view expected = inner_name(program, "expected");
  const std::string_view value = inner_name(program, "value");
  const std::string_view result = inner_name(program, "result");
  Printer& out = program.helpers;
  out.begin_paragraph();
  out << "fn " << function.name << function.signature(sentence("{}: {}, {}: {}", {expected, type, value, type}));
  const auto exchange = [&] {
    out << result << " = atomicCompareExchangeWeak(" << program.syntax.address_of(function.reference.place);
    out << ", " << expected << ", " << value << ");\n";
  };
  out << " -> " << type << " {\n  var ";
  exchange();
  out << "  while !" << result << ".exchanged && " << result << ".old_value == " << expected << " {\n    ";
  exchange();
  out << "  }\n  return " << result << ".old_value;\n}\n";
}

constexpr Word ordering = std::to_underlying(MemorySemantics::Acquire) | std::to_underlying(MemorySemantics::Release) |
                          std::to_underlying(MemorySemantics::AcquireRelease) |
                          std::to_underlying(MemorySemantics::SequentiallyConsistent);

constexpr std::pair<MemorySemantics, std::string_view> barriers[] = {
    {MemorySemantics::UniformMemory, "storageBarrier"},
    {MemorySemantics::ImageMemory, "textureBarrier"},
    {MemorySemantics::WorkgroupMemory, "workgroupBarrier"},
};
constexpr Word device_memory =
    std::to_underlying(MemorySemantics::UniformMemory) | std::to_underlying(MemorySemantics::ImageMemory);
constexpr Word workgroup_memory = std::to_underlying(MemorySemantics::WorkgroupMemory);

/// A scope or a mask of semantics. One that is not known asks for everything.
Word setting(const Body& body, Id id) { return body.program.known.integer(id).value_or(UINT32_MAX); }

Outcome atomic(Body& body, const Operation& operation) {
  const Rule& rule = operation.rule;
  const Reference& place = body.reference(operation[0]);
  if (!place.layout || place.layout->kind != Layout::Kind::Atomic) {
    return cannot(why::atomic_place);
  }
  if (rule.sign != None && rule.sign != place.type->scalar) return cannot(why::atomic_signedness);
  const Word semantics = setting(body, operation[2]);
  if ((semantics & ordering) && (semantics & (device_memory | workgroup_memory))) {
    return cannot(why::atomic_ordering);
  }
  if (operation.result != 0 && &operation.type != place.type) return cannot(why::pointee_type);
  const Expression pointer = body.syntax.address_of(place.place);
  const auto value = [&](std::size_t position) { return body.operand(operation[position], *place.type); };
  const auto opcode = static_cast<Op>(rule.number);
  if (opcode == Op::AtomicCompareExchange) {
    return call_on_place(body.program, "compare_exchange", place, std::array{value(5), value(4)},
                         [&](const PlaceFunction& function) { declare_exchange(body.program, function); });
  }
  if (opcode == Op::AtomicLoad) return load(body.program, place);
  return body.syntax.call(rule.spelling, {pointer, operation.arguments.size() > 3 ? value(3) : body.syntax.number(1)},
                          HasEffects);
}

bool is_wider_than_workgroup(Word scope, Word semantics) {
  const bool is_narrow = Scope{scope} >= Scope::Workgroup && Scope{scope} <= Scope::Invocation;
  return !is_narrow && (semantics & device_memory);
}

Outcome emit_barriers(Body& body, Word scope, Word semantics) {
  if (is_wider_than_workgroup(scope, semantics)) body.program.report.note(Note::BarrierScope);
  body.allow_only_in(Compute, why::barriers_in);
  if (!(semantics & device_memory)) semantics |= workgroup_memory;
  for (const auto& [memory, name] : barriers) {
    if (!(semantics & std::to_underlying(memory))) continue;
    if (memory == MemorySemantics::ImageMemory) body.program.report.need(Directive::ReadableStorageTextures);
    body.emit(evaluation(body.syntax.call(name, {}, HasEffects | Synchronises)));
  }
  return nullptr;
}

Outcome control_barrier(Body& body, const Operation& operation) {
  if (Scope{setting(body, operation[0])} != Scope::Workgroup) return cannot(why::barrier_scope);
  body.is_after_barrier = true;
  return emit_barriers(body, setting(body, operation[1]), setting(body, operation[2]));
}

/// GLSL's `memoryBarrierBuffer(); barrier();` is meant for the workgroup, whatever scope it is given.
bool leads_to_control_barrier(const Module& module, InstructionIndex fence) {
  constexpr InstructionIndex farthest = 8;
  for (const Instruction next : module.instructions(fence + 1, std::min(fence + farthest, module.size()))) {
    if (next.opcode() != Op::MemoryBarrier && !has_no_meaning(module, next)) return next.opcode() == Op::ControlBarrier;
  }
  return false;
}

/// WGSL has no fence, so this waits as well.
Outcome memory_barrier(Body& body, const Operation& operation) {
  const Word scope = setting(body, operation[0]);
  const Word semantics = setting(body, operation[1]);
  if (is_wider_than_workgroup(scope, semantics) && !leads_to_control_barrier(body.program.module, body.current)) {
    return cannot(why::fence_scope);
  }
  return emit_barriers(body, scope, semantics);
}

constexpr Rule rules[] = {
    {Op::AtomicLoad, atomic},
    {Op::AtomicStore, atomic, "atomicStore"},
    {Op::AtomicExchange, atomic, "atomicExchange"},
    {Op::AtomicCompareExchange, atomic},
    {Op::AtomicIIncrement, atomic, "atomicAdd"},
    {Op::AtomicIDecrement, atomic, "atomicSub"},
    {Op::AtomicIAdd, atomic, "atomicAdd"},
    {Op::AtomicISub, atomic, "atomicSub"},
    {Op::AtomicSMin, atomic, "atomicMin", Signed},
    {Op::AtomicUMin, atomic, "atomicMin", Unsigned},
    {Op::AtomicSMax, atomic, "atomicMax", Signed},
    {Op::AtomicUMax, atomic, "atomicMax", Unsigned},
    {Op::AtomicAnd, atomic, "atomicAnd"},
    {Op::AtomicOr, atomic, "atomicOr"},
    {Op::AtomicXor, atomic, "atomicXor"},
    {Op::ControlBarrier, control_barrier},
    {Op::MemoryBarrier, memory_barrier},
};

}  // namespace

Rules synchronisation_rules() { return rules; }

bool can_load_uniformly(Body& body, const Reference& source) {
  if (source.space != "workgroup" || source.layout || source.is_component || !body.is_after_barrier) return false;
  Expression place = source.place;
  for (; place->kind == Node::Kind::Member || place->kind == Node::Kind::Index; place = place->children[0]) {
    if (place->kind == Node::Kind::Index && place->children[1]->time != Time::Constant) return false;
  }
  return place->kind == Node::Kind::Name;
}

}  // namespace spirv::wgsl
