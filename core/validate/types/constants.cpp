#include <algorithm>

#include "validate/form/codes.h"
#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

/// A number that is narrower than its words has zeros above it, or copies of its sign if it is a signed integer.
void check_literals(Context& context, Instruction at) {
  const Type type = at.opcode() == Op::Switch ? context.type_of(at.argument(0)) : context.result_type(at);
  const Word used = type.width() % 32;
  if (used == 0) return;
  for (const Operand& operand : at.operands()) {
    if (operand.category != OperandCategory::TypedNumber) continue;
    const Word last = at.words(operand).back();
    const bool is_negative = type.is_int() && type.is_signed() && (last >> (used - 1) & 1) != 0;
    if ((is_negative ? ~last : last) >> used == 0) continue;
    context
        .error(code::malformed_literal, at, "The bits above this {}-bit literal have to be {}.",
               {type.width(), is_negative ? "1, like its sign" : "0"})
        .mark_word(operand.offset);
  }
}

bool has_null(Type type) {
  switch (type.kind()) {
    case TypeKind::Pointer: return type.storage_class() != StorageClass::PhysicalStorageBuffer;
    case TypeKind::Tensor: return type.tensor().shape != 0;
    case TypeKind::Other: return type.opcode() >= Op::TypeEvent && type.opcode() <= Op::TypeQueue;
    case TypeKind::RuntimeArray: return false;
    default: return type.is_scalar() || type.is_composite();
  }
}

void check_nulls(Context& context) {
  const Module& module = context.module();
  std::vector<bool> lacks_null;
  for (const InstructionIndex index : module.globals()) {
    const Instruction at = module[index];
    if (at.opcode() != Op::ConstantNull || context.is_faulted(at) || !context.result_type(at)) continue;
    if (lacks_null.empty()) lacks_null = context.types().containing([](Type type) { return !has_null(type); });
    if (!lacks_null[context.result_type(at).index()]) continue;
    context
        .error(code::invalid_constant, at, "The type of {} is {}, which has no null value.", {at, Described{at.type()}})
        .mark_result_type();
  }
}

bool may_always_be_specialized(Op operation) {
  using enum Op;
  // From the logical operations to the integer comparisons, and from the shifts to OpNot, the opcodes are in a row.
  if ((operation >= LogicalEqual && operation <= SLessThanEqual) ||
      (operation >= ShiftRightLogical && operation <= Not))
    return true;
  constexpr Op others[] = {SConvert,
                           FConvert,
                           SNegate,
                           IAdd,
                           ISub,
                           IMul,
                           UDiv,
                           SDiv,
                           UMod,
                           SRem,
                           SMod,
                           VectorShuffle,
                           CompositeExtract,
                           CompositeInsert,
                           CooperativeMatrixLengthNV,
                           CooperativeMatrixLengthKHR,
                           UntypedAccessChainKHR,
                           UntypedInBoundsAccessChainKHR,
                           UntypedPtrAccessChainKHR,
                           UntypedInBoundsPtrAccessChainKHR};
  return std::ranges::contains(others, operation);
}

void check_specialized_operation(Context& context, Instruction at) {
  const auto operation = static_cast<Op>(at.argument(0));
  const auto require = [&](Capability capability) {
    context.require(capability, at, sentence("{} on constants", {operation}));
  };
  switch (operation) {
    using enum Op;
    case QuantizeToF16: return require(Capability::Shader);
    case UConvert:
      if (context.is_at_least(4) || context.has(Capability::Kernel) ||
          context.has_extension("SPV_AMD_gpu_shader_int16"))
        return;
      context.error(code::needs_newer_version, at, "OpUConvert on constants needs SPIR-V 1.4 in a shader.")
          .mark_argument(0);
      return;
    case AccessChain:
    case InBoundsAccessChain:
    case PtrAccessChain:
    case InBoundsPtrAccessChain:
    case ConvertFToS:
    case ConvertSToF:
    case ConvertFToU:
    case ConvertUToF:
    case ConvertPtrToU:
    case ConvertUToPtr:
    case GenericCastToPtr:
    case PtrCastToGeneric:
    case Bitcast:
    case FNegate:
    case FAdd:
    case FSub:
    case FMul:
    case FDiv:
    case FRem:
    case FMod:
      if (context.has(Capability::Kernel)) return;
      context.error(code::invalid_constant, at, "Only a kernel may use {} in OpSpecConstantOp.", {operation})
          .mark_argument(0);
      return;
    default:
      if (may_always_be_specialized(operation)) return;
      context.error(code::invalid_constant, at, "OpSpecConstantOp cannot compute {}.", {operation}).mark_argument(0);
  }
}

void check_undefined_value(Context& context, Instruction at) {
  context.expect_result(!context.result_type(at).is_void(), at, "a type that has values");
}

void check_size_of(Context& context, Instruction at) {
  const Type size = context.result_type(at);
  context.expect_result(size.is_int() && (size.width() == 32 || size.width() == 64), at, "a 32-bit or 64-bit integer");
  const Type type = context.type(at.argument(0));
  const bool is_descriptor = type.is(TypeKind::Image) || type.is(TypeKind::Sampler) || type.is(TypeKind::Tensor) ||
                             type.is(TypeKind::AccelerationStructure) || type.opcode() == Op::TypeBufferEXT;
  context.expect_operand(is_descriptor, at, at.argument(0), "operand", "the type of a descriptor");
}

void check_data(Context& context, Instruction at) {
  const Type type = context.result_type(at);
  if (!context.expect_result(type.is(TypeKind::Array) && type.element().is_int(), at, "an array of integers") ||
      !context.expect_result(!context.annotations().has(type.id(), Decoration::ArrayStride), at,
                             "an array with no ArrayStride")) {
    return;
  }
  const std::uint64_t words = (std::uint64_t{type.count()} * type.element().width() + 31) / 32;
  if (!at.arguments().empty() && (type.count() == 0 || at.arguments().size() == words)) return;
  context.error(code::invalid_constant, at, "{} has {} of data, where {} takes {}.",
                {at, counted(at.arguments().size(), "word"), Described{type.id()}, std::max<std::uint64_t>(words, 1)});
}

void check_function_pointer(Context& context, Instruction at) {
  const Type pointee = context.result_type(at).pointee();
  const Instruction function = context.definition(at.argument(0));
  if (context.expect_result(pointee.is(TypeKind::Function), at, "a pointer to a function") &&
      context.expect_operand(function.opcode() == Op::Function, at, at.argument(0), "operand", "a function")) {
    context.expect_result(function.argument(1) == pointee.id(), at, "a pointer to that function's type");
  }
}

}  // namespace

void add_constant_rules(Rules& rules) {
  rules.on({Op::ConstantTrue, Op::ConstantFalse, Op::SpecConstantTrue, Op::SpecConstantFalse},
           [](Context& context, Instruction at) {
             context.expect_result(context.result_type(at).is_bool(), at, "a Boolean");
           });
  rules.on(Op::ConstantSampler, [](Context& context, Instruction at) {
    context.expect_result(context.result_type(at).is(TypeKind::Sampler), at, "a sampler");
  });
  rules.on({Op::Constant, Op::SpecConstant, Op::Switch}, check_literals);
  rules.on(Op::SpecConstantOp, check_specialized_operation);
  rules.on({Op::Undef, Op::PoisonKHR}, check_undefined_value);
  rules.on(Op::ConstantSizeOfEXT, check_size_of);
  rules.on({Op::ConstantDataKHR, Op::SpecConstantDataKHR}, check_data);
  rules.on(Op::ConstantFunctionPointerINTEL, check_function_pointer);
  rules.on_module(check_nulls);
}

}  // namespace spirv::validate
