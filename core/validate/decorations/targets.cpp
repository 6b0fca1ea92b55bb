#include <algorithm>

#include "validate/decorations/codes.h"
#include "validate/decorations/decoration_rules.h"

namespace spirv::validate {
namespace {

/// The ids that a decoration may be on.
enum class On : std::uint8_t {
  Anything,
  Nothing,
  AnythingButType,
  Value,
  SpecConstant,
  Struct,
  Array,
  ArrayOrPointer,
  ByteArray,
  Variable,
  MemoryObject,
  WrappingArithmetic,
  MatrixConversion,
};

/// In the order of `On`.
constexpr const char* target_words[] = {
    "anything but a member",
    "a member of a struct",
    "a variable, a function or a value",
    "a value",
    "a scalar specialization constant",
    "a struct type",
    "an array type",
    "an array or pointer type",
    "an array type of 8-bit integers",
    "a variable",
    "a variable or a pointer parameter",
    "OpIAdd, OpISub, OpIMul, OpShiftLeftLogical, OpSNegate or an extended instruction",
    "a conversion of a cooperative matrix",
};

/// The decoration may also be on a member.
constexpr std::uint8_t or_member = 1;
/// spirv-val checks the target however the decoration is applied. Elsewhere it checks only OpDecorate and
/// OpMemberDecorate, and a fault that comes through a group or another instruction is a warning.
constexpr std::uint8_t always = 2;

struct Row {
  Decoration kind;
  On on;
  std::uint8_t flags = 0;
};

using enum Decoration;

constexpr Row rows[] = {
    {RelaxedPrecision, On::AnythingButType, or_member | always},
    {SpecId, On::SpecConstant},
    {Block, On::Struct, always},
    {BufferBlock, On::Struct, always},
    {RowMajor, On::Nothing, or_member},
    {ColMajor, On::Nothing, or_member},
    {MatrixStride, On::Nothing, or_member},
    {OffsetIdEXT, On::Nothing, or_member | always},
    {ArrayStride, On::ArrayOrPointer},
    {ArrayStrideIdEXT, On::Array, always},
    {UTFEncodedKHR, On::ByteArray, or_member},
    {GLSLShared, On::Struct},
    {GLSLPacked, On::Struct},
    {CPacked, On::Struct},
    {BuiltIn, On::Variable, or_member},
    {NoPerspective, On::MemoryObject, or_member},
    {Flat, On::MemoryObject, or_member},
    {Patch, On::MemoryObject, or_member},
    {Centroid, On::MemoryObject, or_member},
    {Sample, On::MemoryObject, or_member},
    {Restrict, On::MemoryObject, or_member},
    {Aliased, On::MemoryObject},
    {Volatile, On::MemoryObject, or_member},
    {Coherent, On::MemoryObject, or_member},
    {NonWritable, On::MemoryObject, or_member | always},
    {NonReadable, On::MemoryObject, or_member | always},
    {XfbBuffer, On::MemoryObject, or_member},
    {XfbStride, On::MemoryObject, or_member},
    {Component, On::MemoryObject, or_member | always},
    {Stream, On::MemoryObject, or_member},
    {RestrictPointer, On::MemoryObject},
    {AliasedPointer, On::MemoryObject},
    {PerPrimitiveEXT, On::MemoryObject, or_member},
    {Invariant, On::Variable, or_member},
    {Constant, On::Variable},
    {Location, On::Variable, or_member | always},
    {Index, On::Variable},
    {Binding, On::Variable},
    {DescriptorSet, On::Variable},
    {InputAttachmentIndex, On::Variable},
    {Uniform, On::Value, always},
    {UniformId, On::Value, always},
    {NoSignedWrap, On::WrappingArithmetic, always},
    {NoUnsignedWrap, On::WrappingArithmetic, always},
    {CooperativeMatrixTransposeEXT, On::MatrixConversion},
    {SaturatedConversion, On::Anything},
    {FuncParamAttr, On::Anything},
    {FPRoundingMode, On::Anything},
    {FPFastMathMode, On::Anything},
    {LinkageAttributes, On::Anything},
    {NoContraction, On::Anything},
    {Alignment, On::Anything},
    {AlignmentId, On::Anything},
    {MaxByteOffset, On::Anything},
    {MaxByteOffsetId, On::Anything},
    {NonUniform, On::Anything},
    {CounterBuffer, On::Anything},
};

bool is_one_of(Op opcode, std::initializer_list<Op> opcodes) { return std::ranges::contains(opcodes, opcode); }

bool fits(const Context& context, Instruction target, On on) {
  const Op opcode = target.opcode();
  const Type declared = context.type(target.result());
  const Type type = context.result_type(target);
  switch (on) {
    case On::Anything: return true;
    case On::Nothing: return false;
    case On::AnythingButType: return !declared;
    case On::Value: return type && !type.is_void();
    case On::SpecConstant:
      return is_one_of(opcode,
                       {Op::SpecConstant, Op::SpecConstantTrue, Op::SpecConstantFalse, Op::SpecConstantDataKHR});
    case On::Struct: return declared.is_struct();
    case On::Array: return declared.is_array();
    case On::ArrayOrPointer: return declared.is_array() || declared.is_pointer();
    case On::ByteArray: return declared.is_array() && declared.element().is_int() && declared.element().width() == 8;
    case On::Variable: return is_variable(opcode);
    case On::MemoryObject:
      return is_variable(opcode) ||
             (type.is_pointer() &&
              is_one_of(opcode, {Op::FunctionParameter, Op::RawAccessChainNV, Op::BufferPointerEXT}));
    case On::MatrixConversion:
      return type.is(TypeKind::CooperativeMatrix) &&
             ((opcode >= Op::ConvertFToU && opcode <= Op::FConvert) || opcode == Op::CooperativeMatrixConvertNV);
    case On::WrappingArithmetic:
      return is_extended(opcode) ||
             is_one_of(opcode, {Op::IAdd, Op::ISub, Op::IMul, Op::ShiftLeftLogical, Op::SNegate});
  }
  return true;
}

/// In a shader the size of a workgroup is a constant, and in a kernel it is a variable like the other built-ins.
bool is_constant_built_in(const Context& context, const Decorated& one) {
  return one.kind == BuiltIn && one.value == std::to_underlying(BuiltIn::WorkgroupSize) &&
         context.has(Capability::Shader);
}

}  // namespace

Finding report_wrong_target(Context& context, const Decorated& one, Term wanted, Term found) {
  return context
      .error(code::decoration_target, one.at, "{} is for {}, and {}{} is {}.",
             {one.kind, wanted, member_of(context, one.target), Ref{one.target.id}, found})
      .mark_argument(0);
}

bool check_decoration_target(Context& context, const Decorated& one) {
  const Row* row = std::ranges::find(rows, one.kind, &Row::kind);
  if (row == std::end(rows)) return true;
  const Instruction target = context.definition(one.target.id);
  const char* wanted = target_words[std::to_underlying(row->on)];
  if (one.target.is_member()) {
    if (row->flags & or_member) return true;
    context
        .error(code::decoration_target, one.at, "{} is for {}, and cannot be on {}{}.",
               {one.kind, row->on == On::Anything ? "an id" : wanted, member_of(context, one.target), target})
        .mark_argument(one.kind_argument())
        .as_warning(one.is_through_group() && row->on != On::Value && row->on != On::WrappingArithmetic);
    return false;
  }
  const bool wants_constant = is_constant_built_in(context, one);
  if (wants_constant ? is_constant(target.opcode()) : fits(context, target, row->on)) return true;
  const bool is_plain = one.at.opcode() == Op::Decorate && !one.is_through_group();
  report_wrong_target(context, one, wants_constant ? "a constant when it is a shader's WorkgroupSize" : wanted,
                      sentence("an {}", {target.opcode()}))
      .as_warning(!is_plain && !(row->flags & always));
  return false;
}

}  // namespace spirv::validate
