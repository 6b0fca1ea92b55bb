// These are the rules for the instructions that work out one pointer from another, or ask about what it points to. That
// a base is a pointer and an index an integer is in the table of operations.
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

/// The type that an index leads to, or the unknown type if the index is at fault.
Type step_into(Context& context, Instruction at, Type whole, Id index, bool is_logical_chain) {
  const auto refuse = [&](const char* pattern, Terms terms) {
    context.error(code::invalid_index, at, pattern, terms);
    return Type();
  };
  if (!whole.is_composite() && whole.opcode() != Op::TypeNodePayloadArrayAMDX) {
    return refuse("The index {} is one too many: those before it lead to {}, which has no parts.",
                  {Ref{index}, Described{whole.id()}});
  }
  const Constant value = context.constants().plain_scalar(index);
  const Type type = value ? value.type() : context.type_of(index);
  if (!type.is_int()) return {};
  if (type.is_signed() && value.signed_bits() < 0 && (is_logical_chain || whole.is_struct())) {
    return refuse("The index {} is {}, which is outside {}.", {Ref{index}, value.signed_bits(), Described{whole.id()}});
  }
  if (!whole.is_struct()) return whole.is_composite() ? whole.element() : context.type(whole.declaration().argument(0));
  if (!value) {
    return refuse("The index {} chooses a member of {}, so it has to be an OpConstant, and is an {}.",
                  {Ref{index}, Described{whole.id()}, context.definition(index).opcode()});
  }
  if (value.bits() < whole.members().size()) return whole.members()[value.bits()];
  return refuse("The index {} is {}, and {} has {}.",
                {Ref{index}, value.bits(), Described{whole.id()}, counted(whole.members().size(), "member")});
}

void report_chain_result(Context& context, Instruction at, Type last_whole, Id last_index, Type reached) {
  const Id declared = context.result_type(at).pointee().id();
  const Finding finding =
      context.error(code::result_type, at, "{} is declared to point to {}, but ", {at, Described{declared}});
  if (last_whole.is_struct()) {
    finding.append("member {} of {}",
                   {context.constants().fixed_integer(last_index).value_or(0), Ref{last_whole.id()}});
  } else {
    finding.append(last_whole ? "an element of {}" : "what its base points to", {Ref{last_whole.id()}});
  }
  finding.append(" is {}.{}", {Described{reached.id()}, Difference{declared, reached.id()}})
      .mark_result_type()
      .fix(fix_access_chains);
}

/// An array of blocks is an array of descriptors, which cannot be read as anything else.
bool check_base_type(Context& context, Instruction at, const ChainParts& chain) {
  const Type type = context.type(chain.base_type);
  if (!type ||
      !context.expect_operand(!type.is_pointer(), at, chain.base_type, "base type", "a type that is no pointer"))
    return false;
  const auto is_block_array = [&](Type one) { return one.is_array() && is_block(context, one.element()); };
  Instruction base = context.definition(chain.base);
  if (base.opcode() == Op::CopyObject) base = context.definition(base.argument(0));
  const Type actual = held_type(context, base);
  if (actual == type || (!is_block_array(type) && !is_block_array(actual))) return true;
  context.error(code::operand_type, at,
                "The base type {} is not what {} points to, as it has to be where either is an array of blocks.",
                {Ref{chain.base_type}, Ref{chain.base}});
  return false;
}

void check_element_in_vulkan(Context& context, Instruction at, const ChainParts& chain, StorageClass storage) {
  if (storage == StorageClass::PhysicalStorageBuffer || chain.base_type != 0) return;
  if (storage == StorageClass::Workgroup || storage == StorageClass::StorageBuffer) {
    const bool is_workgroup = storage == StorageClass::Workgroup;
    if (!expect_variable_pointer(context, at, storage, at.opcode()))
      context.last().standalone("Base", is_workgroup ? 7651 : 7652);
    return;
  }
  context
      .error(code::wrong_storage_class, at,
             "The base {} is in {} storage, where Vulkan needs Workgroup, StorageBuffer or PhysicalStorageBuffer.",
             {Ref{chain.base}, storage})
      .mark_result_type()
      .standalone("Base", 7650);
}

void check_element(Context& context, Instruction at, const ChainParts& chain, Type stepped_over) {
  using enum StorageClass;
  const Type base = context.type_of(chain.base);
  const StorageClass storage = base.storage_class();
  const bool is_laid_out = storage == Uniform || storage == StorageBuffer || storage == PhysicalStorageBuffer ||
                           storage == PushConstant ||
                           (storage == Workgroup && context.has(Capability::WorkgroupMemoryExplicitLayoutKHR));
  if (is_block(context, stepped_over) && context.constants().fixed_integer(chain.element).value_or(0) != 0) {
    context.error(code::invalid_index, at, "The element {} is not 0, and the block {} has no neighbours in memory.",
                  {Ref{chain.element}, Ref{stepped_over.id()}});
  } else if (is_laid_out && context.has(Capability::Shader) &&
             !context.annotations().has(base.id(), Decoration::ArrayStride) &&
             !context.annotations().has(base.id(), Decoration::ArrayStrideIdEXT)) {
    context
        .error(code::operand_type, at,
               "The type {} of the base {} needs an ArrayStride, which says how far one element is.",
               {Ref{base.id()}, Ref{chain.base}})
        // spirv-val passes over this opcode.
        .as_warning(at.opcode() == Op::InBoundsPtrAccessChain);
  } else if (context.is_vulkan()) {
    check_element_in_vulkan(context, at, chain, storage);
  }
}

void check_chain(Context& context, Instruction at) {
  const ChainParts chain = access_chain(at);
  const bool is_untyped = chain.base_type != 0;
  const Type result = context.result_type(at);
  const Type base = context.type_of(chain.base);
  if (!result.is_pointer() || !base.is_pointer()) return;
  if (!context.expect_result(result.is_untyped_pointer() == is_untyped, at,
                             is_untyped ? "an untyped pointer" : "a typed pointer"))
    return;
  if (is_untyped ? !check_base_type(context, at, chain)
                 : !context.expect_operand(!base.is_untyped_pointer(), at, chain.base, "base", "a typed pointer"))
    return;
  if (chain.indexes.size() > context.options().max_access_chain_indexes) {
    context.error(code::over_limit, at, "{} has {} indexes, and the limit is {}.",
                  {at, chain.indexes.size(), context.options().max_access_chain_indexes});
    return;
  }
  Type reached = is_untyped ? context.type(chain.base_type) : base.pointee();
  if (chain.element != 0) check_element(context, at, chain, reached);
  const bool is_logical_chain = is_logical(context, base.storage_class());
  Type whole;
  for (const Id index : chain.indexes) {
    if (!reached) return;
    whole = std::exchange(reached, step_into(context, at, reached, index, is_logical_chain));
  }
  if (!reached) return;
  if (result.storage_class() != base.storage_class()) {
    const Finding finding =
        context.error(code::result_type, at, "{} is declared to point into {} storage, but its base {} is in {}.",
                      {at, result.storage_class(), Ref{chain.base}, base.storage_class()});
    if (finding.mark_result_type() && !is_untyped) finding.fix(fix_access_chains);
  } else if (!is_untyped && result.pointee() != reached) {
    report_chain_result(context, at, whole, chain.indexes.empty() ? 0 : chain.indexes.back(), reached);
  }
}

void check_raw_chain(Context& context, Instruction at) {
  using enum StorageClass;
  const Type result = context.result_type(at);
  const StorageClass storage = result.storage_class();
  if (!result.is_pointer() ||
      !context.expect_result(
          result.pointee() && (storage == StorageBuffer || storage == PhysicalStorageBuffer || storage == Uniform), at,
          "a typed pointer into a buffer") ||
      !context.expect_result(
          !result.pointee().is(TypeKind::Array) && !result.pointee().is_matrix() && !result.pointee().is_struct(), at,
          "a pointer to a scalar or a vector")) {
    return;
  }
  const Instruction stride = context.definition(at.argument(1));
  if (stride.opcode() != Op::Constant)
    context.error(code::not_constant, at, "The stride {} has to be an OpConstant, and is an {}.",
                  {stride, stride.opcode()});
  const bool per_component =
      (at.argument(4) & std::to_underlying(RawAccessChainOperands::RobustnessPerComponentNV)) != 0;
  const bool per_element = (at.argument(4) & std::to_underlying(RawAccessChainOperands::RobustnessPerElementNV)) != 0;
  const char* fault = per_component && per_element ? "is per component or per element, and not both"
                      : (per_component || per_element) && storage == PhysicalStorageBuffer
                          ? "is not for PhysicalStorageBuffer storage"
                      : per_element && context.constants().fixed_integer(stride.result()) == 0
                          ? "per element needs a stride that is not 0"
                          : nullptr;
  if (fault) context.error(code::memory_operands, at, "Robustness {}.", {fault}).mark_argument(4);
}

void check_array_length(Context& context, Instruction at) {
  const bool is_untyped = at.opcode() == Op::UntypedArrayLengthKHR;
  const Id pointer = at.argument(is_untyped ? 1 : 0);
  const std::size_t member = is_untyped ? 2 : 1;
  const Type result = context.result_type(at);
  const Type holder = is_untyped ? context.type(at.argument(0)) : context.type_of(pointer).pointee();
  if (!context.expect_result(!result.is_int() || result.width() >= 32, at, "an unsigned integer of 32 or 64 bits") ||
      !context.expect_operand(context.type_of(pointer).is_untyped_pointer() == is_untyped, at, pointer, "operand",
                              is_untyped ? "an untyped pointer" : "a typed pointer") ||
      !context.expect_operand(!holder.members().empty() && holder.members().back().is(TypeKind::RuntimeArray), at,
                              at.argument(0), "operand", "a struct that ends in a runtime array")) {
    return;
  }
  if (at.argument(member) != holder.members().size() - 1) {
    context
        .error(code::invalid_index, at, "The member is {}, and the runtime array of {} is member {}.",
               {at.argument(member), Ref{holder.id()}, holder.members().size() - 1})
        .mark_argument(member);
  } else if (context.is_vulkan() && context.type_of(pointer).storage_class() == StorageClass::Uniform &&
             context.annotations().has(holder.id(), Decoration::Block)) {
    context
        .error(code::forbidden_access, at, "{} points to a uniform buffer, whose length Vulkan does not give.",
               {Ref{pointer}})
        .standalone("OpArrayLength", 11805);
  }
}

void check_comparison(Context& context, Instruction at) {
  const Type left = context.type_of(at.argument(0));
  const Type right = context.type_of(at.argument(1));
  if (!left.is_pointer() || !right.is_pointer()) return;
  const bool may_differ = at.opcode() != Op::PtrDiff && (left.is_untyped_pointer() || right.is_untyped_pointer()) &&
                          left.storage_class() == right.storage_class();
  if (!may_differ && !context.expect_type(at, at.argument(1), "second operand", left.id(), "the type of the first"))
    return;
  if (context.addressing_model() == AddressingModel::Logical && context.relaxes_logical_pointers()) {
    expect_variable_pointer(context, at, left.storage_class(), at.opcode());
  }
  if (context.addressing_model() == AddressingModel::Logical ||
      left.storage_class() != StorageClass::PhysicalStorageBuffer)
    return;
  context.error(code::wrong_storage_class, at,
                "{} points into PhysicalStorageBuffer storage, which {} does not take. Convert it to an integer.",
                {Ref{at.argument(0)}, at.opcode()});
}

void check_buffer_pointer(Context& context, Instruction at) {
  const Type result = context.result_type(at);
  const Id buffer = at.argument(0);
  if (result.is_pointer()) {
    context.expect_result(
        result.storage_class() == StorageClass::Uniform || result.storage_class() == StorageClass::StorageBuffer, at,
        "a pointer into Uniform or StorageBuffer storage");
  }
  context.expect_operand(context.type_of(buffer).is_untyped_pointer() &&
                             is_heap(context, pointer_origin(context, buffer), BuiltIn::ResourceHeapEXT),
                         at, buffer, "buffer", "an untyped pointer into the ResourceHeapEXT");
}

}  // namespace

void add_access_chain_rules(Rules& rules) {
  using enum Op;
  rules.on({AccessChain, InBoundsAccessChain, PtrAccessChain, InBoundsPtrAccessChain, UntypedAccessChainKHR,
            UntypedInBoundsAccessChainKHR, UntypedPtrAccessChainKHR, UntypedInBoundsPtrAccessChainKHR},
           check_chain);
  rules.on(RawAccessChainNV, check_raw_chain);
  rules.on({ArrayLength, UntypedArrayLengthKHR}, check_array_length);
  rules.on({PtrEqual, PtrNotEqual, PtrDiff}, check_comparison);
  rules.on(BufferPointerEXT, check_buffer_pointer);
}

}  // namespace spirv::validate
