// These are the rules for making composites and for taking them apart.
#include "semantics/type_comparison.h"
#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

const char* part_noun(Type composite) {
  if (composite.is_struct()) return "member";
  if (composite.is_matrix()) return "column";
  return composite.is_array() ? "element" : "component";
}

/// Whether an `OpCompositeConstructContinuedINTEL` brings more constituents.
bool is_continued(const Subject& subject) {
  const Module& module = subject.context().module();
  const InstructionIndex next = subject.instruction().index() + 1;
  return next < module.size() && module.opcode(next) == Op::CompositeConstructContinuedINTEL;
}

bool expect_part_count(const Subject& subject, std::uint64_t given) {
  const Type type = subject.result();
  const bool is_known = type.count() != 0 || type.is_struct();
  if (!is_known || given == type.count() || (given < type.count() && is_continued(subject))) return true;
  subject.reject(code::operand_count, "gives {} for {}, whose type {} has {}",
                 {counted(given, part_noun(type)), subject.instruction(), Ref{type.id()}, type.count()});
  return false;
}

void check_vector_construction(const Subject& subject) {
  const Type component = subject.result().element();
  std::uint64_t given = 0;
  bool is_counted = true;
  for (Position position = 0; position < subject.size(); ++position) {
    const Type type = subject.type(position);
    is_counted &=
        subject.expect(type.component() == component, position,
                       "the result's component type, which is {}, or a vector of it", {Described{component.id()}});
    is_counted &= subject.expect(type.length_id() == 0, position, "a scalar or an OpTypeVector");
    given += type.is_vector() ? type.count() : 1;
  }
  if (is_counted && expect_part_count(subject, given) && subject.size() < 2 &&
      subject.result().opcode() == Op::TypeVector) {
    subject.reject(code::operand_count, "needs at least two constituents for a vector. Use OpCopyObject");
  }
}

bool expect_part_type(const Subject& subject, Position position, Word part) {
  const Type type = subject.result();
  return subject.expect_type(position, type.part(part), "the type of {} {} of {}",
                             {part_noun(type), part, Ref{type.id()}});
}

void check_construction(const Subject& subject) {
  const Type type = subject.result();
  const bool replicates = subject.opcode() == Op::CompositeConstructReplicateEXT;
  if (replicates && type.tensor().shape != 0) {
    subject.expect_type(0, type.element(), "the tensor's element type");
    return;
  }
  if (!subject.expect(type.is_composite() && !type.is(TypeKind::RuntimeArray), the_result,
                      "a composite of a known size"))
    return;
  if (replicates) {
    expect_part_type(subject, 0, subject.context().first_member_unlike(type, subject.type(0)));
  } else if (type.is_vector()) {
    check_vector_construction(subject);
  } else if (type.is(TypeKind::CooperativeMatrix) && subject.size() != 1) {
    subject.reject(code::operand_count, "has {} constituents, where a cooperative matrix is filled from one",
                   {subject.size()});
  } else if (expect_part_count(subject, subject.size())) {
    // Past the first few, more complaints about a long list say nothing new.
    constexpr int most_complaints = 8;
    int complaints = 0;
    for (Position position = 0; position < subject.size() && complaints < most_complaints; ++position) {
      if (expect_part_type(subject, position, position)) continue;
      ++complaints;
      // `spirv-val` does not look into an array whose length a specialization decides.
      subject.context().last().as_warning(type.is_array() && type.count() == 0);
    }
  }
}

/// The type that the literal indexes after a composite lead to. It is unknown, with a report, if they lead nowhere.
Type indexed_part(const Subject& subject, Position composite) {
  constexpr Word most_indexes = 255;
  const Word indexes = subject.size() - composite - 1;
  Type type = subject.type(composite);
  if (indexes == 0 || indexes > most_indexes) {
    subject.reject(code::operand_count, "has {} indexes, where it needs from 1 to {}", {indexes, most_indexes});
    return {};
  }
  if (!subject.expect(type.is_composite(), composite, "a composite")) return {};
  for (Position position = composite + 1; position < subject.size(); ++position) {
    if (!type.is_composite()) {
      subject.complain(code::no_such_part, position, "goes into {}, which has no parts", {Described{type.id()}});
      return {};
    }
    if (subject[position] >= type.count() && (type.count() != 0 || type.is_struct())) {
      subject
          .complain(code::no_such_part, position, "is past the end of {}, which has {}",
                    {Ref{type.id()}, counted(type.count(), part_noun(type))})
          .as_warning(type.opcode() == Op::TypeVectorIdEXT);
      return {};
    }
    type = type.part(subject[position]);
  }
  return type;
}

void check_shuffle(const Subject& subject) {
  constexpr Position first_index = 2;
  constexpr Word undefined_component = 0xffffffff;
  const Word chosen = subject.size() - first_index;
  subject.expect(subject.result().count() == 0 || subject.result().count() == chosen, the_result,
                 "the {} components that it lists", {chosen});
  if (subject.type(0).count() == 0 || subject.type(1).count() == 0) return;
  const std::uint64_t available = std::uint64_t{subject.type(0).count()} + subject.type(1).count();
  for (Position position = first_index; position < subject.size(); ++position) {
    if (subject[position] < available || subject[position] == undefined_component) continue;
    subject
        .complain(code::no_such_part, position, "is past the end of the two vectors, which have {} components together",
                  {available})
        .as_warning(subject.type(0).length_id() != 0 || subject.type(1).length_id() != 0);
    return;
  }
}

void check_logical_copy(const Subject& subject) {
  const Type from = subject.type(0);
  const Type to = subject.result();
  if (!subject.expect(from != to, the_result, "a type other than the operand's. Use OpCopyObject")) return;
  if (subject.context().facts().type_comparison().match_logically(from, to)) return;
  subject.wrong_type(0, "the same parts as the result type, which is {}", {Described{to.id()}})
      .append("{}", {Difference{from.id(), to.id()}});
}

}  // namespace

void check_composite_operation(const Subject& subject) {
  const Type result = subject.result();
  switch (subject.opcode()) {
    using enum Op;
    case CompositeConstruct:
    case CompositeConstructReplicateEXT: return check_construction(subject);
    case VectorShuffle: return check_shuffle(subject);
    case CopyLogical: return check_logical_copy(subject);
    case CompositeExtract:
      subject.expect_type(the_result, indexed_part(subject, 0), "the part of {} that its indexes choose",
                          {Ref{subject[0]}});
      return;
    case CompositeInsert:
      subject.expect_type(0, indexed_part(subject, 1), "the type of the part of {} that it replaces",
                          {Ref{subject[1]}});
      return;
    case VectorExtractDynamic:
      subject.expect_type(the_result, subject.type(0).element(), "a component of {}", {Ref{subject[0]}});
      return;
    case VectorInsertDynamic: subject.expect_type(1, result.element(), "the vector's component type"); return;
    case CopyObject: subject.expect(!result.is_void(), the_result, "a value"); return;
    case Transpose:
      subject.expect(result.columns() == subject.type(0).rows() && result.rows() == subject.type(0).columns(),
                     the_result, "{} columns and {} rows for {}",
                     {subject.type(0).rows(), subject.type(0).columns(), Ref{subject[0]}});
      return;
    default: return;
  }
}

}  // namespace spirv::validate
