#include <bit>

#include "validate/memory/codes.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

template <typename... Bit>
constexpr Word bits(Bit... each) {
  return (std::to_underlying(each) | ...);
}

using enum MemorySemantics;

constexpr Word acquiring = bits(Acquire, AcquireRelease);
constexpr Word releasing = bits(Release, AcquireRelease);
constexpr Word orders = acquiring | releasing | bits(SequentiallyConsistent);
constexpr Word vulkan_storage = bits(UniformMemory, WorkgroupMemory, ImageMemory, OutputMemory);

/// Ends the sentence "The memory semantics %x is Acquire|UniformMemory, ".
struct SemanticsFault {
  const char* text = nullptr;
  std::uint32_t vuid = 0;
  const char* subject = "MemorySemantics";
};

/// Vulkan's rules for semantics come with its memory model too, whatever the target.
bool follows_vulkan(const Context& context) {
  return context.is_vulkan() || context.memory_model() == MemoryModel::Vulkan;
}

SemanticsFault fault_of_order(const Context& context, Op opcode, Word value) {
  const Word order = value & orders;
  if (std::popcount(order) > 1) return {"which has more than one order", 10865};
  if (follows_vulkan(context) && order == bits(SequentiallyConsistent)) return {"and Vulkan has no such order", 10866};
  if ((opcode == Op::AtomicStore || opcode == Op::AtomicFlagClear) && (order & acquiring)) {
    return {"and a store cannot acquire", 10867};
  }
  if (opcode == Op::AtomicLoad && (order & releasing)) return {"and a load cannot release", 10868};

  if ((value & bits(MakeAvailable)) && !(order & releasing))
    return {"and MakeAvailable needs Release or AcquireRelease", 10872};
  if ((value & bits(MakeVisible)) && !(order & acquiring))
    return {"and MakeVisible needs Acquire or AcquireRelease", 10873};
  if ((value & bits(Volatile)) && find_instruction(opcode)->op_class != OpClass::Atomic) {
    return {"and only an atomic instruction can be Volatile", 10874};
  }
  return {};
}

SemanticsFault fault_in_vulkan(const Context& context, Op opcode, Word value, Id memory_scope) {
  const Word order = value & orders;

  if (opcode == Op::MemoryBarrier && order == 0)
    return {"where Vulkan needs Acquire, Release or AcquireRelease", 10869};
  if (order != 0 && !(value & vulkan_storage)) {
    return {"and in Vulkan an order needs UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory", 10870};
  }
  if (order == 0 && (value & vulkan_storage))
    return {"and in Vulkan a kind of memory needs Acquire, Release or AcquireRelease", 10871};
  if (order != 0 && context.constants().fixed_integer(memory_scope) == std::to_underlying(Scope::Invocation)) {
    return {"and in Vulkan Invocation scope takes no order", 4641, "None"};
  }
  if (opcode == Op::ControlBarrierArriveINTEL && (order & acquiring)) return {"and to arrive can only release", 13556};
  if (opcode == Op::ControlBarrierWaitINTEL && (order & releasing)) return {"and to wait can only acquire", 13557};
  return {};
}

/// What holds when a comparison fails may not be stronger than what holds when it succeeds.
SemanticsFault fault_of_unequal(const Context& context, Word value, Id equal_id) {
  const char* subject = "UnequalMemorySemantics";
  if (value & releasing) return {"and a comparison that fails stores nothing to release", 10875, subject};
  const std::optional<std::uint64_t> equal = context.constants().fixed_integer(equal_id);
  if (!equal) return {};
  const std::uint64_t added = value & ~*equal;
  if ((added & bits(SequentiallyConsistent)) || ((value & bits(Acquire)) && !(*equal & orders))) {
    return {"which is a stronger order than that for an equal comparison", 10876, subject};
  }
  if (!follows_vulkan(context)) return {};
  if (added & vulkan_storage) return {"which has a kind of memory that an equal comparison lacks", 10877, subject};
  if (added & bits(MakeVisible)) return {"which has MakeVisible where an equal comparison does not", 10878, subject};
  if ((value ^ *equal) & bits(Volatile)) return {"and both outcomes have to be Volatile, or neither", 10879, subject};
  return {};
}

std::string semantics_names(Word value) {
  std::string names;
  for (Word rest = value; rest != 0; rest &= rest - 1) {
    const std::string_view name = enumerant_name(OperandKind::MemorySemantics, rest & -rest);
    names += sentence("{}{}", {names.empty() ? "" : "|", name.empty() ? Part(rest & -rest) : Part(name)});
  }
  return names.empty() ? "Relaxed" : names;
}

}  // namespace

void check_memory_semantics(Context& context, Instruction at, std::size_t argument, Id memory_scope) {
  const Id id = at.argument(argument);
  const std::optional<Word> value = check_constant_word(context, at, id, "memory semantics");
  if (!value) return;
  for (const MemorySemantics bit : {UniformMemory, OutputMemory, MakeAvailable, MakeVisible, Volatile}) {
    const Capability needed = bit == UniformMemory ? Capability::Shader : Capability::VulkanMemoryModel;
    if (!(*value & bits(bit)) || context.has(needed)) continue;
    context.require(needed, at, sentence("The memory semantics {}", {semantics_names(bits(bit))}));
    context.last().mark_argument(argument);
    return;
  }
  const bool compares = at.opcode() == Op::AtomicCompareExchange || at.opcode() == Op::AtomicCompareExchangeWeak;
  SemanticsFault fault = fault_of_order(context, at.opcode(), *value);
  if (!fault.text && follows_vulkan(context)) fault = fault_in_vulkan(context, at.opcode(), *value, memory_scope);
  if (!fault.text && compares && argument == 3) fault = fault_of_unequal(context, *value, at.argument(2));
  if (!fault.text) return;
  context
      .error(code::memory_semantics, at, "The memory semantics {} is {}, {}.",
             {Ref{id}, semantics_names(*value), fault.text})
      .mark_argument(argument)
      .standalone(fault.subject, fault.vuid);
}

}  // namespace spirv::validate
