// These are the rules for computing with cooperative matrices. Their sizes are constants, and where specialization
// decides one, any size may be meant.
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

/// One of the constants in the type of a matrix.
struct MatrixTrait {
  Id CooperativeMatrixType::* constant;
  const char* noun;
  /// What its values are called. For a number it is `LiteralInteger`, which names none.
  OperandKind kind = OperandKind::LiteralInteger;
};

constexpr MatrixTrait matrix_scope{&CooperativeMatrixType::scope, "scope", OperandKind::Scope};
constexpr MatrixTrait matrix_rows{&CooperativeMatrixType::rows, "number of rows"};
constexpr MatrixTrait matrix_columns{&CooperativeMatrixType::columns, "number of columns"};
constexpr MatrixTrait matrix_use{&CooperativeMatrixType::use, "use", OperandKind::CooperativeMatrixUse};

std::optional<Word> trait_of(const Subject& subject, Position position, const MatrixTrait& trait) {
  return subject.fixed(subject.type(position).cooperative_matrix().*trait.constant);
}

/// `wanted` may be unknown, which allows any.
bool expect_trait(const Subject& subject, Position position, const MatrixTrait& trait, std::optional<Word> wanted,
                  const char* why = "", Terms terms = {}) {
  const std::optional<Word> found = trait_of(subject, position, trait);
  if (!found || !wanted || found == wanted) return true;
  subject
      .complain(position == the_result ? code::result_type : code::operand_type, position,
                "is {}, whose {} is {}, where {} needs {}",
                {Described{subject.type(position).id()}, trait.noun, Named{trait.kind, *found}, subject.name(),
                 Named{trait.kind, *wanted}})
      .append(why, terms);
  return false;
}

bool expect_same_trait(const Subject& subject, Position position, const MatrixTrait& trait, Position other,
                       const MatrixTrait& others) {
  return expect_trait(subject, position, trait, trait_of(subject, other, others), " That is the {} of {}.",
                      {others.noun, other == the_result ? Term("the result") : Term(Ref{subject[other]})});
}

bool expect_use(const Subject& subject, Position position, CooperativeMatrixUse use) {
  return expect_trait(subject, position, matrix_use, std::to_underlying(use));
}

bool expect_fixed_use(const Subject& subject, Position position) {
  const Word use = trait_of(subject, position, matrix_use).value_or(none);
  return subject.expect(use <= std::to_underlying(CooperativeMatrixUse::MatrixAccumulatorKHR), position,
                        "a matrix whose use is fixed as MatrixAKHR, MatrixBKHR or MatrixAccumulatorKHR");
}

bool has_use(const Subject& subject, Position position, CooperativeMatrixUse use) {
  return trait_of(subject, position, matrix_use) == std::to_underlying(use);
}

bool expect_size_of_result(const Subject& subject, Position matrix, bool is_turned) {
  return expect_same_trait(subject, matrix, matrix_scope, the_result, matrix_scope) &&
         expect_same_trait(subject, matrix, matrix_rows, the_result, is_turned ? matrix_columns : matrix_rows) &&
         expect_same_trait(subject, matrix, matrix_columns, the_result, is_turned ? matrix_rows : matrix_columns);
}

bool is_transposed(const Subject& subject) {
  return subject.opcode() == Op::CooperativeMatrixTransposeNV ||
         subject.context().annotations().has(subject.instruction().result(), Decoration::CooperativeMatrixTransposeEXT);
}

/// An accumulator may become either factor, and with the later capability a factor may become an accumulator too.
bool changes_use(const Subject& subject, Position matrix) {
  using enum CooperativeMatrixUse;
  const Context& context = subject.context();
  const auto is_factor = [&](Position position) {
    return has_use(subject, position, MatrixAKHR) || has_use(subject, position, MatrixBKHR);
  };
  if (has_use(subject, matrix, MatrixAccumulatorKHR) && is_factor(the_result)) {
    return context.has_any({Capability::CooperativeMatrixConversionsNV, Capability::CooperativeMatrixConversionsEXT});
  }
  return is_factor(matrix) && has_use(subject, the_result, MatrixAccumulatorKHR) && !is_transposed(subject) &&
         context.has(Capability::CooperativeMatrixConversionsEXT);
}

void check_multiply_add(const Subject& subject) {
  using enum CooperativeMatrixUse;
  constexpr Position a = 0;
  constexpr Position b = 1;
  constexpr Position c = 2;
  if (subject.opcode() == Op::CooperativeMatrixMulAddKHR) {
    for (const Position factor : {a, b, c}) {
      // The uses are numbered in the order of the operands.
      if (!expect_fixed_use(subject, factor) || !expect_use(subject, factor, CooperativeMatrixUse{factor})) return;
    }
    if (!expect_use(subject, the_result, MatrixAccumulatorKHR)) subject.context().last().as_warning();
  } else {
    for (const Position position : {the_result, a, b, c}) {
      if (!subject.expect(!subject.type(position).format().encoding, position, "integers or IEEE 754 floats")) return;
    }
  }
  struct Link {
    Position position;
    const MatrixTrait& trait;
    Position other;
    const MatrixTrait& others;
  };
  // Each pair is listed, since a size that is not known breaks a chain of comparisons.
  static constexpr Link links[] = {
      {b, matrix_scope, a, matrix_scope},
      {c, matrix_scope, a, matrix_scope},
      {c, matrix_scope, b, matrix_scope},
      {the_result, matrix_scope, a, matrix_scope},
      {the_result, matrix_scope, b, matrix_scope},
      {the_result, matrix_scope, c, matrix_scope},
      {b, matrix_rows, a, matrix_columns},
      {c, matrix_rows, a, matrix_rows},
      {c, matrix_columns, b, matrix_columns},
      {the_result, matrix_rows, a, matrix_rows},
      {the_result, matrix_columns, b, matrix_columns},
      {the_result, matrix_rows, c, matrix_rows},
      {the_result, matrix_columns, c, matrix_columns},
  };
  for (const Link& link : links) {
    if (!expect_same_trait(subject, link.position, link.trait, link.other, link.others)) return;
  }
}

void check_change_of_use(const Subject& subject) {
  using enum CooperativeMatrixUse;
  if (!expect_size_of_result(subject, 0, is_transposed(subject))) return;
  if (subject.opcode() == Op::CooperativeMatrixTransposeNV) {
    if (expect_use(subject, 0, MatrixAccumulatorKHR)) expect_use(subject, the_result, MatrixBKHR);
  } else if (!changes_use(subject, 0) && expect_fixed_use(subject, 0) && expect_use(subject, 0, MatrixAccumulatorKHR)) {
    subject.wrong_type(the_result, "a matrix whose use is MatrixAKHR or MatrixBKHR");
  }
}

Type signature_of(const Subject& subject, Position function) {
  return subject.context().type(subject.definition(function).argument(1));
}

void check_matrix_reduction(const Subject& subject) {
  using enum CooperativeMatrixReduce;
  constexpr Position matrix = 0;
  constexpr Position how = 1;
  constexpr Position combine = 2;
  const Type component = subject.result().element();
  const Type signature = signature_of(subject, combine);
  if (signature.return_type() != component || signature.parameters().size() != 2 ||
      signature.parameters()[0] != component || signature.parameters()[1] != component) {
    subject.complain(code::operand_type, combine, "has to take two of the matrix's components and give one, each {}",
                     {Described{component.id()}});
  }
  if (!expect_use(subject, the_result, CooperativeMatrixUse::MatrixAccumulatorKHR) ||
      !expect_use(subject, matrix, CooperativeMatrixUse::MatrixAccumulatorKHR) ||
      !expect_same_trait(subject, matrix, matrix_scope, the_result, matrix_scope)) {
    return;
  }
  const auto reduce = CooperativeMatrixReduce{subject[how]};
  if (reduce == Row || reduce == Column) {
    const MatrixTrait& kept = reduce == Row ? matrix_rows : matrix_columns;
    expect_same_trait(subject, the_result, kept, matrix, kept);
  } else if (reduce == CooperativeMatrixReduce2x2) {
    for (const MatrixTrait& trait : {matrix_rows, matrix_columns}) {
      const std::optional<Word> whole = trait_of(subject, matrix, trait);
      if (whole && !expect_trait(subject, the_result, trait, *whole / 2, " That is half of the operand's.")) return;
    }
  } else if (subject[how] == 0 || has_bit(subject[how], CooperativeMatrixReduce2x2)) {
    subject.reject(code::operand_flags, "has to reduce by Row, by Column, by both, or by 2x2 alone").mark_argument(how);
  }
}

void check_per_element(const Subject& subject) {
  constexpr Position function = 1;
  constexpr Position first_extra = 2;
  constexpr std::size_t own_parameters = 3;
  const Type component = subject.result().element();
  const Type signature = signature_of(subject, function);
  const std::span<const Type> parameters = signature.parameters();
  if (signature.return_type() != component || parameters.size() < own_parameters || !is_int_of(parameters[0], 32) ||
      !is_int_of(parameters[1], 32) || parameters[2] != component) {
    subject.complain(code::operand_type, function,
                     "has to take a 32-bit row and column and a component, and give a component, which is {}",
                     {Described{component.id()}});
    return;
  }
  if (parameters.size() - own_parameters != subject.size() - first_extra) {
    subject.reject(code::operand_count, "passes {} to {}, which takes {}",
                   {counted(subject.size() - first_extra, "further operand"), Ref{subject[function]},
                    parameters.size() - own_parameters});
    return;
  }
  for (Position extra = first_extra; extra < subject.size(); ++extra) {
    const Type parameter = parameters[extra - first_extra + own_parameters];
    // Of a further matrix, the function gets the one component.
    if (subject.type(extra).is(TypeKind::CooperativeMatrix)) {
      if (!subject.expect_type(extra, subject.result(), "the result type")) return;
      subject.expect(parameter == component, extra, "the type of its parameter, which is {}",
                     {Described{parameter.id()}});
    } else {
      subject.expect_type(extra, parameter, "the type of its parameter");
    }
  }
}

void check_matrix_length(const Subject& subject) {
  const Op wanted =
      subject.opcode() == Op::CooperativeMatrixLengthKHR ? Op::TypeCooperativeMatrixKHR : Op::TypeCooperativeMatrixNV;
  subject.expect(subject.definition(0).opcode() == wanted, 0, "an {}", {wanted});
}

bool expect_array_words(const Subject& subject, Position array) {
  return subject.expect(is_word_or_half(subject.type(array).element()), array,
                        "an array of 32-bit integers, or of 16-bit or 32-bit floats");
}

/// Each invocation's array holds one row of the matrix, or of a B matrix one column, as it is or packed into words.
void check_matrix_of_arrays(const Subject& subject, Position matrix, Position array) {
  using enum CooperativeMatrixUse;
  constexpr Word bits_in_line = 256;
  if (!expect_trait(subject, matrix, matrix_scope, std::to_underlying(Scope::Subgroup)) ||
      !expect_fixed_use(subject, matrix))
    return;
  const Type component = subject.type(matrix).element();
  const bool is_accumulator = has_use(subject, matrix, MatrixAccumulatorKHR);
  const MatrixTrait& length = has_use(subject, matrix, MatrixBKHR) ? matrix_rows : matrix_columns;
  if (!subject.expect(component.is_int() ? component.width() == (is_accumulator ? 32 : 8) : is_word_or_half(component),
                      matrix, "{}-bit integers, or 16-bit or 32-bit floats, for this use", {is_accumulator ? 32 : 8})) {
    return;
  }
  if (!is_accumulator &&
      !expect_trait(subject, matrix, length, bits_in_line / component.width(), " That makes 256 bits."))
    return;
  const Type element = subject.type(array).element();
  if (!subject.expect(element == component || is_unsigned_of(element, 32), array,
                      "an array of the matrix's components or of 32-bit unsigned integers"))
    return;
  const Word count = trait_of(subject, matrix, length).value_or(0) * component.width() / element.width();
  if (may_count(subject.type(array).count(), count)) return;
  subject.wrong_type(array, "an array of {} elements", {count})
      .as_warning(matrix == the_result && subject.type(array).count() == trait_of(subject, matrix, length));
}

void check_array_bitcast(const Subject& subject) {
  if (!expect_array_words(subject, 0) || !expect_array_words(subject, the_result)) return;
  const auto bits = [&](Position array) {
    return std::uint64_t{subject.type(array).count()} * subject.type(array).element().width();
  };
  subject.expect(may_count(bits(0), bits(the_result)), 0, "the {} bits of the result type", {bits(the_result)});
}

}  // namespace

void check_shaped_like_result(const Subject& subject, Position matrix) {
  const bool converts = subject.operation().row().topic == Topic::Conversions && subject.opcode() != Op::Bitcast;
  const bool is_turned = converts && is_transposed(subject);
  if (!expect_size_of_result(subject, matrix, is_turned) || (converts && changes_use(subject, matrix))) return;
  if (!is_turned) {
    expect_same_trait(subject, matrix, matrix_use, the_result, matrix_use);
  } else if (expect_use(subject, matrix, CooperativeMatrixUse::MatrixAccumulatorKHR)) {
    subject.wrong_type(the_result, "a matrix whose use is MatrixAKHR or MatrixBKHR, since it transposes");
  }
}

void check_cooperative_operation(const Subject& subject) {
  switch (subject.opcode()) {
    using enum Op;
    case CooperativeMatrixMulAddKHR:
    case CooperativeMatrixMulAddNV: return check_multiply_add(subject);
    case CooperativeMatrixConvertNV:
    case CooperativeMatrixTransposeNV: return check_change_of_use(subject);
    case CooperativeMatrixReduceNV: return check_matrix_reduction(subject);
    case CooperativeMatrixPerElementOpNV: return check_per_element(subject);
    case CooperativeMatrixGetCoordinateEXT: return;
    case CooperativeMatrixLengthKHR:
    case CooperativeMatrixLengthNV: return check_matrix_length(subject);
    case CompositeConstructCoopMatQCOM: return check_matrix_of_arrays(subject, the_result, 0);
    case CompositeExtractCoopMatQCOM: return check_matrix_of_arrays(subject, 0, the_result);
    case BitCastArrayQCOM: return check_array_bitcast(subject);
    case ExtractSubArrayQCOM: expect_array_words(subject, 0); return;
    default: return check_cooperative_access(subject);
  }
}

}  // namespace spirv::validate
