#include "module/sections.h"
#include "validate/form/codes.h"
#include "validate/form/form.h"

namespace spirv::validate {
namespace {

bool is_only_information(const Module& module, Instruction instruction) {
  const ExtSet set = extended_set_of(module, instruction);
  return is_non_semantic(set) || is_debug_info(set);
}

/// Whether the rules of the instruction itself say what kind of id each of its operands is.
bool judges_own_operands(const Module& module, Instruction user) {
  const InstructionSpec& spec = *find_instruction(user.opcode());
  switch (spec.op_class) {
    case OpClass::Debug:
    case OpClass::Annotation:
    case OpClass::ModeSetting:
    case OpClass::TypeDeclaration: return true;
    default: return spec.declares == Declares::Type || is_only_information(module, user);
  }
}

/// The opcode whose operands these are, which for `OpSpecConstantOp` is the one that it names.
Op operation_of(Instruction user) {
  return user.opcode() == Op::SpecConstantOp ? static_cast<Op>(user.argument(0)) : user.opcode();
}

bool takes_type_at(Instruction user, const Operand& operand) {
  const std::size_t position =
      operand.offset - (user.words().size() - user.arguments().size()) - (user.opcode() == Op::SpecConstantOp ? 1 : 0);
  switch (operation_of(user)) {
    case Op::Function:
    case Op::UntypedVariableKHR: return position == 1;
    case Op::UntypedAccessChainKHR:
    case Op::UntypedInBoundsAccessChainKHR:
    case Op::UntypedPtrAccessChainKHR:
    case Op::UntypedInBoundsPtrAccessChainKHR:
    case Op::UntypedArrayLengthKHR:
    case Op::UntypedImageTexelPointerEXT:
    case Op::UntypedVariableLengthArrayINTEL:
    case Op::CooperativeMatrixLengthKHR:
    case Op::CooperativeMatrixLengthNV:
    case Op::ConstantSizeOfEXT:
    case Op::AbortKHR:
    case Op::AsmINTEL: return position == 0;
    default: return false;
  }
}

bool takes_label_at(Instruction user, const Operand& operand) {
  switch (user.opcode()) {
    case Op::Branch:
    case Op::SelectionMerge:
    case Op::LoopMerge: return true;
    case Op::BranchConditional:
    case Op::Switch: return operand.offset > 1;
    case Op::Phi: return operand.offset % 2 == 0;
    default: return false;
  }
}

bool takes_function_at(Instruction user, const Operand& operand) {
  switch (user.opcode()) {
    case Op::FunctionCall: return operand.offset == 3;
    case Op::EnqueueKernel:
    case Op::GetKernelNDrangeSubGroupCount:
    case Op::GetKernelNDrangeMaxSubGroupSize:
    case Op::GetKernelWorkGroupSize:
    case Op::GetKernelPreferredWorkGroupSizeMultiple:
    case Op::GetKernelLocalSizeForSubgroupCount:
    case Op::GetKernelMaxNumSubgroups:
    case Op::CooperativeMatrixPerElementOpNV:
    case Op::CooperativeMatrixReduceNV:
    case Op::CooperativeMatrixLoadTensorNV:
    case Op::ConstantFunctionPointerINTEL:
    case Op::TaskSequenceCreateALTERA: return true;
    default: return false;
  }
}

/// These have no type, and stand for something that other instructions name.
bool is_vendor_declaration(Op opcode) {
  return opcode == Op::AliasDomainDeclINTEL || opcode == Op::AliasScopeDeclINTEL ||
         opcode == Op::AliasScopeListDeclINTEL || opcode == Op::AsmTargetINTEL || opcode == Op::ConstantStringAMDX ||
         opcode == Op::SpecConstantStringAMDX;
}

}  // namespace

void report_wrong_kind(Context& context, Instruction user, Id id, const char* wanted) {
  const Instruction definition = context.definition(id);
  if (!definition) return;
  context
      .error(code::wrong_kind_of_id, user, "{} needs {} where it has {}, which is an {}. Use another id.",
             {user.opcode(), wanted, Ref{id}, definition.opcode()})
      .mark(id);
  context.set_unsound(user);
}

void check_kind_of_use(Context& context, Instruction user, const Operand& operand, Instruction definition) {
  const Module& module = context.module();
  const Op opcode = definition.opcode();
  if (takes_label_at(user, operand) || (is_extended(user.opcode()) && operand.offset == 3)) return;
  if (is_extended(opcode) && !is_non_semantic(extended_set_of(module, definition))) return;
  if (is_only_information(module, user)) return;
  if (is_extended(opcode)) {
    const Section section = section_of(module, user.index());
    if (section == Section::Names || section == Section::Annotations) return;
    context.error(code::wrong_kind_of_id, user,
                  "{} uses {}, which is non-semantic and may be removed. Only a non-semantic instruction may use it.",
                  {user.opcode(), definition});
    return context.set_unsound(user);
  }
  if (judges_own_operands(module, user) || is_vendor_declaration(opcode)) return;
  if (opcode == Op::String && is_vendor_declaration(user.opcode())) return;
  if (opcode == Op::Function ? takes_function_at(user, operand) : takes_type_at(user, operand)) return;
  // The callee has a message of its own.
  if (user.opcode() == Op::FunctionCall && operand.offset == 3) return;
  report_wrong_kind(context, user, definition.result(), takes_type_at(user, operand) ? "a type" : "a value");
}

}  // namespace spirv::validate
