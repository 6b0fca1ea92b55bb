// These are the rules for ARM's tensors, and for NVIDIA's tensor layouts and views.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

constexpr Position accessed_tensor = 0;

void check_value_for_each_dimension(const Subject& subject, Word each) {
  const std::optional<std::uint64_t> dimensions = subject.fixed(subject.result().declaration().argument(0));
  if (!dimensions || subject.size() - 1 == *dimensions * each) return;
  subject.reject(code::operand_count, "has {} values, where the {} dimensions of {} need {}",
                 {subject.size() - 1, *dimensions, Ref{subject.result().id()}, *dimensions * each});
}

/// The tensor's rank, which is 0 if specialization decides it. Nothing, with a report, if its type has none.
std::optional<std::uint64_t> expect_rank(const Subject& subject) {
  const Id rank = subject.type(accessed_tensor).tensor().rank;
  if (!subject.expect(rank != 0, accessed_tensor, "a tensor whose type gives its rank")) return std::nullopt;
  return subject.fixed(rank).value_or(0);
}

void check_tensor_flags(const Subject& subject, bool is_write) {
  using enum TensorOperands;
  const Position mask = subject.find(OperandKind::TensorOperands);
  const auto reject = [&](const char* complaint, TensorOperands bit) {
    subject.reject(code::operand_flags, complaint, {Named{OperandKind::TensorOperands, std::to_underlying(bit)}})
        .mark_argument(mask);
  };
  const TensorOperands own = is_write ? MakeElementAvailableARM : MakeElementVisibleARM;
  const TensorOperands others = is_write ? MakeElementVisibleARM : MakeElementAvailableARM;
  if (has_bit(subject[mask], others)) reject("does not take the tensor operand {}", others);
  if (has_bit(subject[mask], own) && !has_bit(subject[mask], NonPrivateElementARM)) {
    reject("has the tensor operand {}, so it needs NonPrivateElementARM too", own);
  }
  const Position fallback = subject.parameter(mask, OutOfBoundsValueARM);
  if (fallback == none) return;
  if (is_write) return reject("does not take the tensor operand {}", OutOfBoundsValueARM);
  const Type element = subject.type(accessed_tensor).element();
  if (subject.expect_type(fallback, element, "the tensor's element type")) return;
  subject.context().last().as_warning(subject.type(fallback).scalar() == element);
}

void check_tensor_elements(const Subject& subject, Position elements) {
  constexpr Position coordinates = 1;
  const std::optional<std::uint64_t> rank = expect_rank(subject);
  if (!rank) return;
  subject.expect(may_count(subject.type(coordinates).count(), *rank), coordinates,
                 "one for each of the tensor's {} dimensions", {*rank});
  const Type type = subject.type(elements);
  const Type element = subject.type(accessed_tensor).element();
  subject.expect((type.is(TypeKind::Array) ? type.element() : type) == element, elements,
                 "the tensor's element type, which is {}, or an array of it", {Described{element.id()}});
  check_tensor_flags(subject, elements != the_result);
}

void check_tensor_size(const Subject& subject) {
  constexpr Position dimension = 1;
  const std::uint64_t rank = expect_rank(subject).value_or(0);
  const std::uint64_t asked = subject.value(dimension).value_or(0);
  if (rank != 0 && asked >= rank)
    subject.complain(code::operand_value, dimension, "is {}, and the tensor has only {} dimensions", {asked, rank});
}

}  // namespace

void check_tensor_operation(const Subject& subject) {
  switch (subject.opcode()) {
    using enum Op;
    case TensorLayoutSetDimensionNV:
    case TensorLayoutSetStrideNV:
    case TensorLayoutSetBlockSizeNV:
    case TensorViewSetDimensionNV:
    case TensorViewSetStrideNV: return check_value_for_each_dimension(subject, 1);
    case TensorLayoutSliceNV: return check_value_for_each_dimension(subject, 2);
    case TensorReadARM: return check_tensor_elements(subject, the_result);
    case TensorWriteARM: return check_tensor_elements(subject, 2);
    case TensorQuerySizeARM: return check_tensor_size(subject);
    default: return;
  }
}

}  // namespace spirv::validate
