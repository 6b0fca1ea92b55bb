// A logical pointer is no number, and a driver has to be able to tell where it leads. So few instructions take or give
// one, and those that choose between pointers need a capability. Only the opcodes whose types admit a pointer are here.
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"

namespace spirv::validate {
namespace {

bool handles_variable_pointers(Op opcode) {
  switch (opcode) {
    using enum Op;
    case Select:
    case Phi:
    case Function:
    case FunctionCall:
    case ReturnValue:
    case Load:
    case ConstantNull:
    case PtrAccessChain:
    case UntypedPtrAccessChainKHR:
    case PtrEqual:
    case PtrNotEqual:
    case PtrDiff: return true;
    default: return false;
  }
}

/// False if the instruction may not give or take this pointer.
bool check_pointer(Context& context, Instruction at, Id id, const char* verb) {
  const Type type = context.type_of(id);
  if (!type.is_pointer() || !is_logical(context, type.storage_class())) return true;
  if (handles_variable_pointers(at.opcode())) {
    return expect_variable_pointer(context, at, type.storage_class(),
                                   sentence("An {} that {}s a pointer", {at.opcode(), verb}));
  }
  context.error(code::logical_pointer, at, "{} is a logical pointer, into {} storage, and {} may not {} one.",
                {Ref{id}, type.storage_class(), at.opcode(), verb});
  return false;
}

void check_pointer_operands(Context& context, Instruction at) {
  if (context.result_type(at).is_pointer() && !check_pointer(context, at, at.result(), "give")) {
    context.last().mark_result_type();
    return;
  }
  for (const Operand& operand : at.operands()) {
    if (operand.category != OperandCategory::Id || check_pointer(context, at, at.word(operand), "take")) continue;
    context.last().mark_word(operand.offset);
    return;
  }
}

}  // namespace

bool is_logical(const Context& context, StorageClass storage) {
  const AddressingModel model = context.addressing_model();
  return (model == AddressingModel::Logical || model == AddressingModel::PhysicalStorageBuffer64) &&
         storage != StorageClass::PhysicalStorageBuffer && !context.relaxes_logical_pointers();
}

bool expect_variable_pointer(Context& context, Instruction at, StorageClass storage, Term what) {
  if (storage == StorageClass::StorageBuffer)
    return context.require(Capability::VariablePointersStorageBuffer, at, what);
  if (storage == StorageClass::Workgroup) return context.require(Capability::VariablePointers, at, what);
  context.error(code::logical_pointer, at, "{} needs it to point into StorageBuffer or Workgroup storage, not {}.",
                {what, storage});
  return false;
}

void check_pointer_result(Context& context, Instruction at) {
  if (context.result_type(at).is_pointer() && !check_pointer(context, at, at.result(), "give"))
    context.last().mark_result_type();
}

void add_logical_pointer_rules(Rules& rules) {
  using enum Op;
  rules.on({Select, Phi, Function, FunctionCall, ConstantNull, PtrAccessChain, UntypedPtrAccessChainKHR,
            CompositeExtract, ConvertUToPtr, PoisonKHR},
           check_pointer_result);
  rules.on({PtrEqual,
            PtrNotEqual,
            PtrDiff,
            InBoundsPtrAccessChain,
            UntypedInBoundsPtrAccessChainKHR,
            Bitcast,
            ConvertPtrToU,
            PtrCastToGeneric,
            GenericCastToPtr,
            GenericCastToPtrExplicit,
            GenericPtrMemSemantics,
            CompositeConstruct,
            CompositeConstructReplicateEXT,
            CompositeInsert,
            ConstantComposite,
            SpecConstantComposite,
            SpecConstantOp,
            SizeOf,
            LifetimeStart,
            LifetimeStop,
            GroupAsyncCopy,
            GroupWaitEvents},
           check_pointer_operands);
  rules.on(OpClass::Pipe, check_pointer_operands);
  rules.on(OpClass::DeviceSideEnqueue, check_pointer_operands);
}

}  // namespace spirv::validate
