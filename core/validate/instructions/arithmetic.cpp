// These are the rules for arithmetic, bits, selection and derivatives that the table of operations cannot state.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

constexpr Position left_factor = 0;
constexpr Position right_factor = 1;

/// One side of a factor or a product.
struct Side {
  Position position;
  const char* noun;
  Word count;
};

Side side_rows(const Subject& subject, Position position) {
  const Type type = subject.type(position);
  return type.is_matrix() ? Side{position, "rows", type.rows()} : Side{position, "components", type.count()};
}

Side side_columns(const Subject& subject, Position position) {
  const Type type = subject.type(position);
  return {position, type.is_matrix() ? "columns" : "components", type.count()};
}

bool expect_side(const Subject& subject, Side side, Side other) {
  return subject.expect(side.count == other.count, side.position, "{} {}, since {} has {} {}",
                        {other.count, side.noun, Ref{subject[other.position]}, other.count, other.noun});
}

/// A vector on the left is a row, and on the right a column. In an outer product it is the other way round.
void check_matrix_product(const Subject& subject) {
  const bool is_outer = subject.opcode() == Op::OuterProduct;
  if (!is_outer && !expect_side(subject, side_rows(subject, right_factor), side_columns(subject, left_factor))) return;
  if ((is_outer || subject.type(left_factor).is_matrix()) &&
      !expect_side(subject, side_rows(subject, the_result), side_rows(subject, left_factor))) {
    return;
  }
  if (is_outer || subject.type(right_factor).is_matrix()) {
    expect_side(subject, side_columns(subject, the_result), side_columns(subject, right_factor));
  }
}

void check_packed_dot_product(const Subject& subject) {
  if (!subject.expect(subject.type(left_factor).width() == 32, left_factor,
                      "a vector, or four bytes in a 32-bit integer"))
    return;
  subject.context().require(Capability::DotProductInput4x8BitPacked, subject.instruction(),
                            "A dot product of packed bytes");
  if (subject.find(OperandKind::PackedVectorFormat) == none) {
    subject.reject(code::operand_count, "has scalar operands, so it needs the Packed Vector Format that they are in");
  }
}

void check_integer_dot_product(const Subject& subject) {
  Context& context = subject.context();
  const Op opcode = subject.opcode();
  const Type vector = subject.type(left_factor);
  const bool is_mixed = opcode == Op::SUDot || opcode == Op::SUDotAccSat;
  const bool is_unsigned = opcode == Op::UDot || opcode == Op::UDotAccSat;
  const Word width = vector.is_vector() ? vector.width() : 8;
  subject.expect(subject.result().width() >= width, the_result, "at least the {} bits of the operands' components",
                 {width});
  if (!is_mixed && !(is_unsigned && vector.is_vector()) && subject.type(right_factor) != vector) {
    subject.wrong_type(right_factor, "the type of {}", {Ref{subject[left_factor]}}).as_warning();
  }
  if (!vector.is_vector()) return check_packed_dot_product(subject);

  if (is_unsigned) subject.expect(!vector.is_signed(), left_factor, "a vector of unsigned integers");
  if (is_unsigned || is_mixed)
    subject.expect(!subject.type(right_factor).is_signed(), right_factor, "a vector of unsigned integers");
  if (context.has(Capability::DotProductInputAll)) return;
  const bool is_four_bytes = width == 8 && vector.count() == 4;
  context.require(is_four_bytes ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll,
                  subject.instruction(),
                  is_four_bytes ? "A dot product of four bytes" : "A dot product of such integer vectors");
}

void check_mixed_dot_product(const Subject& subject) {
  const bool is_bfloat = subject.type(left_factor).format().encoding.has_value();
  const Capability of_halves = subject.opcode() == Op::FDot2MixAcc32VALVE
                                   ? Capability::DotProductFloat16AccFloat32VALVE
                                   : Capability::DotProductFloat16AccFloat16VALVE;
  subject.context().require(is_bfloat ? Capability::DotProductBFloat16AccVALVE : of_halves, subject.instruction(),
                            is_bfloat ? "This dot product of bfloat16" : "This dot product of 16-bit floats");
}

bool is_selectable(const Subject& subject) {
  Context& context = subject.context();
  const Type type = subject.result();
  if (type.is_scalar() || type.is_vector()) return true;
  if (type.is_image_or_sampler()) {
    return context.require(Capability::BindlessTextureNV, subject.instruction(), "Selecting an image or a sampler");
  }
  if (type.is_pointer()) {
    static constexpr Capability variable_pointers[] = {Capability::VariablePointersStorageBuffer,
                                                       Capability::VariablePointers};
    return context.addressing_model() != AddressingModel::Logical ||
           context.require_any(variable_pointers, subject.instruction(), "Selecting a pointer");
  }
  const bool is_composite = type.is_matrix() || type.is_struct() || type.is(TypeKind::Array);
  return subject.expect(
      is_composite && context.is_at_least(4), the_result,
      is_composite ? "a scalar, a vector or a pointer before SPIR-V 1.4" : "a scalar, a pointer or a composite");
}

}  // namespace

/// Integers of one count and width are otherwise interchangeable.
void check_cooperative_vectors(const Subject& subject) {
  for (Position position = 0; position < subject.size(); ++position) {
    subject.expect(subject.type(position).opcode() == Op::TypeVectorIdEXT, position,
                   "an OpTypeVectorIdEXT, as its result is");
  }
}

void check_arithmetic(const Subject& subject) {
  const bool is_elementwise = subject.opcode() >= Op::SNegate && subject.opcode() <= Op::FMod;
  if (is_elementwise && subject.result().opcode() == Op::TypeVectorIdEXT) check_cooperative_vectors(subject);
  if (subject.result().is(TypeKind::CooperativeMatrix)) {
    for (Position position = 0; position < subject.size(); ++position) {
      if (subject.type(position).is(TypeKind::CooperativeMatrix)) check_shaped_like_result(subject, position);
    }
  }
  switch (subject.opcode()) {
    using enum Op;
    case VectorTimesMatrix:
    case MatrixTimesVector:
    case MatrixTimesMatrix:
    case OuterProduct: return check_matrix_product(subject);
    case SDot:
    case UDot:
    case SUDot:
    case SDotAccSat:
    case UDotAccSat:
    case SUDotAccSat: return check_integer_dot_product(subject);
    case FDot2MixAcc32VALVE:
    case FDot2MixAcc16VALVE: return check_mixed_dot_product(subject);
    case Dot:
      if (subject.result().contains(Trait::BFloat16)) {
        subject.context().require(Capability::BFloat16DotProductKHR, subject.instruction(),
                                  "A dot product of bfloat16");
      }
      return;
    default: return;
  }
}

void check_bits(const Subject& subject) {
  constexpr Position base = 0;
  const Context& context = subject.context();
  const bool is_on_fields = subject.opcode() >= Op::BitFieldInsert && subject.opcode() <= Op::BitCount;
  if (!is_on_fields || !context.is_vulkan() || context.options().allow_vulkan_32_bit_bitwise) return;
  if (subject.type(base).width() == 32) return;
  subject.wrong_type(base, "32-bit integers in Vulkan, unless the maintenance9 feature is on")
      .vuid("RuntimeSpirv-None-10824");
}

void check_select(const Subject& subject) {
  constexpr Position condition = 0;
  if (subject.opcode() != Op::Select || !is_selectable(subject)) return;
  const Type chooser = subject.type(condition);
  if (!subject.result().is_vector()) {
    subject.expect(chooser.is_bool(), condition, "one Boolean, since the result is no vector");
  } else if (chooser.is_vector() || !subject.context().is_at_least(4)) {
    subject.expect(chooser.count() == subject.result().count(), condition,
                   "a Boolean for each of the result's {} components{}",
                   {subject.result().count(), chooser.is_vector() ? "" : " before SPIR-V 1.4"});
  }
}

void check_derivative(const Subject& subject) {
  const Word width = subject.result().width();
  const bool takes_halves = subject.context().has_extension("SPV_AMD_gpu_shader_half_float");
  subject.expect(width == 32 || (width == 16 && takes_halves), the_result, "32-bit floats");
}

}  // namespace spirv::validate
