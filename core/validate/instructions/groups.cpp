// These are the rules for what the invocations of a group do together, and for OpenCL's pipes.
#include <bit>

#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

void check_cluster_size(const Subject& subject, Position position) {
  const Type type = subject.type(position);
  if (!subject.expect(type.is_int() && !type.is_signed(), position, "an unsigned integer") ||
      !subject.expect_constant(position))
    return;
  const std::optional<std::uint64_t> size = subject.value(position);
  if (size && !std::has_single_bit(*size)) {
    subject
        .complain(code::operand_value, position, "is {}, and the result is undefined unless it is a power of 2",
                  {*size})
        .as_warning(subject.opcode() != Op::GroupNonUniformRotateKHR);
  }
}

void check_reduction(const Subject& subject) {
  constexpr Position operation = 1;
  constexpr Position cluster = 3;
  const auto kind = GroupOperation{subject[operation]};
  const bool is_partitioned = kind >= GroupOperation::PartitionedReduceEXT;
  if (subject.size() <= cluster) {
    if (!is_partitioned && kind != GroupOperation::ClusteredReduce) return;
    subject.reject(
        code::operand_count, "needs {} as its last operand for {}",
        {is_partitioned ? "a ballot" : "a cluster size", Named{OperandKind::GroupOperation, subject[operation]}});
  } else if (is_partitioned) {
    subject.expect(subject.type(cluster).count() == 4, cluster, "a ballot, which is a 4-component vector of integers");

  } else {
    check_cluster_size(subject, cluster);
  }
}

void check_async_copy(const Subject& subject) {
  constexpr Position destination = 1;
  constexpr Position source = 2;
  constexpr Position elements = 3;
  constexpr Position stride = 4;
  const bool is_to_workgroup = subject.type(destination).storage_class() == StorageClass::Workgroup;
  const StorageClass wanted = is_to_workgroup ? StorageClass::CrossWorkgroup : StorageClass::Workgroup;
  subject.expect(subject.type(source).storage_class() == wanted, source,
                 "a pointer into {} storage, since the destination is in {}",
                 {wanted, subject.type(destination).storage_class()});
  if (expect_size_type(subject, elements)) expect_size_type(subject, stride);
}

void check_bit_count(const Subject& subject) {
  constexpr Position operation = 1;
  if (!subject.context().is_vulkan() || GroupOperation{subject[operation]} <= GroupOperation::ExclusiveScan) return;
  subject
      .reject(code::operand_value, "has the operation {}, where Vulkan needs Reduce, InclusiveScan or ExclusiveScan",
              {Named{OperandKind::GroupOperation, subject[operation]}})
      .mark_argument(operation)
      .standalone("OpGroupNonUniformBallotBitCount", 4685);
}

}  // namespace

bool expect_size_type(const Subject& subject, Position position) {
  const AddressingModel model = subject.context().addressing_model();
  if (model != AddressingModel::Physical32 && model != AddressingModel::Physical64) {
    subject.reject(code::unusable_instruction, "needs the addressing model Physical32 or Physical64");
    return false;
  }
  const Word width = model == AddressingModel::Physical32 ? 32 : 64;
  return subject.expect(is_int_of(subject.type(position), width), position,
                        "a {}-bit integer, as wide as the module's addresses", {width});
}

void check_group_operation(const Subject& subject) {
  constexpr Position lane = 2;
  constexpr Position rotated_cluster = 3;
  const Op opcode = subject.opcode();
  const bool is_non_uniform = opcode >= Op::GroupNonUniformElect && opcode <= Op::GroupNonUniformQuadSwap;
  if (is_non_uniform || opcode == Op::GroupNonUniformRotateKHR)
    check_execution_scope(subject.context(), subject.instruction(), subject[0]);
  if (opcode >= Op::GroupNonUniformIAdd && opcode <= Op::GroupNonUniformLogicalXor) return check_reduction(subject);
  switch (opcode) {
    using enum Op;
    case GroupNonUniformBroadcast:
    case GroupNonUniformQuadBroadcast:
      if (!subject.context().is_at_least(5) && !subject.expect_constant(lane))
        subject.context().last().append(" SPIR-V 1.5 lifts this limit.");
      return;
    case GroupNonUniformRotateKHR:
      if (subject.size() > rotated_cluster) check_cluster_size(subject, rotated_cluster);
      return;
    case GroupNonUniformBallotBitCount: return check_bit_count(subject);
    case GroupAsyncCopy: return check_async_copy(subject);
    default: return;
  }
}

void check_kernel_operation(const Subject& subject) {
  const Position pipe = subject.find(OperandKind::IdScope) == 0 ? 1 : 0;
  if (subject.type(pipe).opcode() != Op::TypePipe) return;
  const auto access = AccessQualifier{subject.type(pipe).declaration().argument(0)};
  const bool reads = subject.name().contains("Read");
  const bool writes = subject.name().contains("Write");
  const bool fits = access == AccessQualifier::ReadOnly ? !writes : access == AccessQualifier::WriteOnly && !reads;
  subject.expect(fits, pipe, "a pipe that is {}",
                 {reads    ? "ReadOnly"
                  : writes ? "WriteOnly"
                           : "ReadOnly or WriteOnly"});
}

}  // namespace spirv::validate
