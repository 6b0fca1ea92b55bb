// These are the rules for the instructions that move cooperative matrices and vectors to and from memory.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"
#include "validate/memory/operands.h"

namespace spirv::validate {
namespace {

constexpr Position accessed_pointer = 0;

void check_access_flags(const Subject& subject) {
  const Position mask = subject.find(OperandKind::MemoryAccess);
  const Id pointer = subject[accessed_pointer];
  const bool is_load = subject.instruction().type() != 0;
  expect_pointer(subject.context(), subject.instruction(), pointer, "operand");
  if (mask != none)
    check_memory_operands(subject.context(), subject.instruction(), mask,
                          {is_load ? pointer : 0, is_load ? 0 : pointer});
}

void check_matrix_pointer(const Subject& subject) {
  const Type pointee = subject.type(accessed_pointer).pointee();
  subject.expect(!pointee || pointee.component().is_number(), accessed_pointer,
                 "a pointer to a number or to a vector of numbers");
  check_access_flags(subject);
}

/// ARM's layouts interleave blocks of 4 rows and 16 bytes a row, in groups as long as the stride.
void check_blocked_layout(const Subject& subject, Position matrix, Position stride, bool is_by_rows) {
  if (!subject.context().require(Capability::CooperativeMatrixLayoutsARM, subject.instruction(),
                                 "A blocked and interleaved layout") ||
      !subject.expect_constant(stride)) {
    return;
  }
  const std::uint64_t group = subject.value(stride).value_or(1);
  if (group != 1 && group != 2 && group != 4) {
    subject.complain(code::operand_value, stride, "is {}, where this layout needs 1, 2 or 4", {group});
    return;
  }
  const CooperativeMatrixType shape = subject.type(matrix).cooperative_matrix();
  const std::uint64_t rows = 4 * (is_by_rows ? 1 : group);
  const std::uint64_t columns =
      std::max(128 / std::max(subject.type(matrix).width(), 1U), 1U) * (is_by_rows ? group : 1);
  subject.expect(
      subject.fixed(shape.rows).value_or(0) % rows == 0 && subject.fixed(shape.columns).value_or(0) % columns == 0,
      matrix, "a multiple of {} rows and of {} columns in this layout", {rows, columns});
}

void check_matrix_access(const Subject& subject, Position matrix, Position layout) {
  using enum CooperativeMatrixLayout;
  const StorageClass storage = subject.type(accessed_pointer).storage_class();
  if (subject.context().is_vulkan() && storage != StorageClass::Workgroup && storage != StorageClass::StorageBuffer &&
      storage != StorageClass::PhysicalStorageBuffer) {
    subject
        .wrong_type(accessed_pointer,
                    "a pointer into Workgroup, StorageBuffer or PhysicalStorageBuffer storage in Vulkan")
        .standalone("Pointer", 8973);
  }
  check_matrix_pointer(subject);
  const Position stride = layout + 1;
  const auto kind = static_cast<CooperativeMatrixLayout>(subject.value(layout).value_or(none));
  const bool is_blocked = kind == RowBlockedInterleavedARM || kind == ColumnBlockedInterleavedARM;
  if (subject.size() <= stride && (is_blocked || kind == RowMajorKHR || kind == ColumnMajorKHR)) {
    subject.reject(code::operand_count, "needs a Stride for the layout {}",
                   {Named{OperandKind::CooperativeMatrixLayout, std::to_underlying(kind)}});
  } else if (is_blocked) {
    check_blocked_layout(subject, matrix, stride, kind == RowBlockedInterleavedARM);
  }
}

void check_decoder(const Subject& subject, Position decoder, Position layout, bool gives_vector) {
  const Instruction function = subject.definition(decoder);
  const Type signature = subject.context().type(function.argument(1));
  const std::span<const Type> parameters = signature.parameters();
  const Word dimensions = subject.fixed(subject.type(layout).declaration().argument(0)).value_or(0);
  const auto is_coordinate = [&](Type type) {
    return type.is(TypeKind::Array) && is_int_of(type.element(), 32) && may_count(type.count(), dimensions);
  };
  const Type given = signature.return_type();
  const bool has_shape = gives_vector
                             ? given.is_vector() && (given.count() == 2 || given.count() == 4 || given.count() == 8)
                             : given.is_scalar();
  if (function.opcode() == Op::Function && has_shape && given.component() == subject.result().element() &&
      parameters.size() == 3 && parameters[0].storage_class() == StorageClass::PhysicalStorageBuffer &&
      is_coordinate(parameters[1]) && is_coordinate(parameters[2])) {
    return;
  }
  subject.complain(
      code::operand_type, decoder,
      "has to be a function that takes a pointer into PhysicalStorageBuffer storage and two arrays with a "
      "32-bit integer for each dimension, and gives {}{}",
      {gives_vector ? "a vector of 2, 4 or 8 components, each " : "", Described{subject.result().element().id()}});
}

void check_tensor_access(const Subject& subject) {
  constexpr Position layout = 2;
  check_access_flags(subject);
  const Position mask = subject.find(OperandKind::TensorAddressingOperands);
  if (const Position view = subject.parameter(mask, TensorAddressingOperands::TensorView); view != none) {
    subject.expect(subject.type(view).opcode() == Op::TypeTensorViewNV, view, "an OpTypeTensorViewNV");
  }
  const Position decoder = subject.parameter(mask, TensorAddressingOperands::DecodeFunc);
  const Position vector_decoder = subject.parameter(mask, TensorAddressingOperands::DecodeVectorFunc);
  if (decoder == none && vector_decoder == none) return;
  if (subject.opcode() != Op::CooperativeMatrixLoadTensorNV) {
    subject.reject(code::operand_flags, "does not take a DecodeFunc, which is for a load").mark_argument(mask);
  } else if (decoder == none) {
    subject.reject(code::operand_flags, "has a DecodeVectorFunc, so it needs a DecodeFunc too").mark_argument(mask);
  } else {
    check_decoder(subject, decoder, layout, false);
    if (vector_decoder != none) check_decoder(subject, vector_decoder, layout, true);
  }
}

void check_array_pointer(const Subject& subject, Position pointer) {
  const Type pointee = subject.type(pointer).pointee();
  subject.expect(pointee.is_array() && pointee.element().component().is_number(), pointer,
                 "a pointer to an array of numbers or of vectors of numbers");
}

void expect_component_count(const Subject& subject, Position vector, Position size, const char* name) {
  const Type type = subject.type(vector);
  const std::optional<std::uint64_t> wanted = subject.value(size);
  if (!wanted || type.opcode() != Op::TypeVectorIdEXT || type.count() == 0) return;
  subject.expect(type.count() == wanted, vector, "{} components, which is {}", {name, *wanted});
}

void check_vector_product(const Subject& subject) {
  constexpr Position input = 0;
  constexpr Position interpretation = 1;
  constexpr Position matrix = 2;
  constexpr Position bias = 5;
  const bool has_bias = subject.opcode() == Op::CooperativeVectorMatrixMulAddNV;
  const Position outputs = has_bias ? 8 : 5;
  const Position inputs = outputs + 1;
  check_array_pointer(subject, matrix);
  if (has_bias) check_array_pointer(subject, bias);
  const Type result = subject.result();
  subject.expect(is_word_or_half(result.element()), the_result, "32-bit integers, or 16-bit or 32-bit floats");
  expect_component_count(subject, the_result, outputs, "M");
  // Packed components are fewer than the matrix has columns.
  const auto format = static_cast<ComponentType>(
      subject.value(interpretation).value_or(std::to_underlying(ComponentType::SignedInt8PackedNV)));
  if (format == ComponentType::SignedInt8PackedNV || format == ComponentType::UnsignedInt8PackedNV) return;
  expect_component_count(subject, input, inputs, "K");
}

}  // namespace

void check_cooperative_access(const Subject& subject) {
  switch (subject.opcode()) {
    using enum Op;
    case CooperativeMatrixLoadKHR: return check_matrix_access(subject, the_result, 1);
    case CooperativeMatrixStoreKHR: return check_matrix_access(subject, 1, 2);
    case CooperativeMatrixLoadNV:
    case CooperativeMatrixStoreNV: return check_matrix_pointer(subject);
    case CooperativeMatrixLoadTensorNV:
    case CooperativeMatrixStoreTensorNV: return check_tensor_access(subject);
    case CooperativeVectorMatrixMulNV:
    case CooperativeVectorMatrixMulAddNV: return check_vector_product(subject);
    default: check_array_pointer(subject, accessed_pointer); return check_access_flags(subject);
  }
}

}  // namespace spirv::validate
