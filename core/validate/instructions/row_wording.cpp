// This puts into words what a rule of the table of operations asks for.
#include "validate/form/form.h"
#include "validate/instructions/codes.h"
#include "validate/instructions/rows.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

/// "2, 3 or 4": the numbers of the bits that are set, or with `are_widths` the bits' own values.
std::string listed_bits(Word bits, bool are_widths) {
  std::vector<std::string> numbers;
  for (Word bit = 0; bit < 32; ++bit) {
    if (bits >> bit & 1) numbers.push_back(are_widths ? sentence("{}-bit", {1U << bit}) : sentence("{}", {bit}));
  }
  return either(std::vector<std::string_view>(numbers.begin(), numbers.end()));
}

/// `found` is what was given instead. It decides whether the encoding of a float is worth a word.
const char* element_noun(int elements, Type found) {
  using enum OperandRule::Element;
  const bool has_ints = (elements & Unsigned) != 0;
  const bool has_floats = (elements & Ieee) != 0;
  const bool is_about_encoding = found.scalar().format().encoding && (elements & SmallFloat) == 0;
  if (elements == 0) return "scalar";
  if (elements & Bool) {
    if (has_floats) return is_about_encoding ? "Boolean, integer or IEEE 754 float" : "Boolean or number";
    return has_ints ? "Boolean or integer" : "Boolean";
  }
  if (!has_floats) return (elements & Signed) != 0 ? "integer" : "unsigned integer";
  if (has_ints) return is_about_encoding ? "integer or IEEE 754 float" : "number";
  if (elements & BFloat) return is_about_encoding ? "IEEE 754 or BFloat16 float" : "float";
  return is_about_encoding ? "IEEE 754 float" : "float";
}

const char* declared_noun(Op opcode) {
  switch (opcode) {
    case Op::TypeVoid: return "void";
    case Op::TypeStruct: return "a struct";
    case Op::TypeImage: return "an image";
    case Op::TypeSampler: return "a sampler";
    case Op::TypeSampledImage: return "a sampled image";
    case Op::TypeAccelerationStructureKHR: return "an acceleration structure";
    case Op::TypeRayQueryKHR: return "a ray query";
    default: return nullptr;
  }
}

/// Empty if any type will do.
std::string wanted_inside(const OperandRule& rule, Type found) {
  if (rule.declared_by != Op::Nop) {
    const char* noun = declared_noun(rule.declared_by);
    return noun ? noun : sentence("an {}", {rule.declared_by});
  }
  if (rule.shapes == 0) return "";
  std::string noun = element_noun(rule.elements, found);
  if (rule.widths != 0) noun = sentence("{} {}", {listed_bits(rule.widths, true), noun});
  const std::string counts = listed_bits(rule.counts, false);
  std::string wanted;
  if (rule.shapes & OperandRule::Scalar) {
    wanted = with_article(noun);
    if (rule.shapes & OperandRule::Vector)
      wanted += counts.empty() ? " or a vector of them" : sentence(" or a vector of {} of them", {counts});
  } else if (rule.shapes & OperandRule::Vector) {
    wanted = counts.empty() ? "a vector" : with_article(sentence("{}-component vector", {counts}));
  } else {
    wanted = counts.empty() ? "a matrix" : sentence("a matrix of {} columns and {} rows", {rule.length, counts});
  }
  if (!(rule.shapes & OperandRule::Scalar) && rule.elements != 0) wanted += sentence(" of {}s", {noun});
  if ((rule.shapes & OperandRule::CooperativeMatrix) && found.is(TypeKind::CooperativeMatrix))
    wanted += ", or such a cooperative matrix";
  return wanted;
}

std::string wanted_storage(const OperandRule& rule) {
  std::vector<std::string_view> names;
  for (std::size_t bit = 0; bit < std::size(rule_storage_classes); ++bit) {
    if (rule.storage >> bit & 1)
      names.push_back(enumerant_name(OperandKind::StorageClass, std::to_underlying(rule_storage_classes[bit])));
  }
  return names.empty() ? "" : sentence(" into {} storage", {either(names)});
}

std::string wanted_type(const OperandRule& rule, Type found) {
  using enum OperandRule::Wrapper;
  std::string inside = wanted_inside(rule, unwrapped(found, rule));
  const std::string each = inside.empty() ? "" : ", each " + inside;
  switch (rule.wrapper) {
    case None: return inside;
    case Pointer: return sentence("a pointer{}{}{}", {wanted_storage(rule), inside.empty() ? "" : " to ", inside});
    case Array:
      return rule.length == 0 ? "an array of elements" + each
                              : sentence("an array of {} elements{}", {rule.length, each});
    case Pair: return "a struct of two members of one type" + each;
  }
  std::unreachable();
}

const char* relation_phrase(OperandRule::Relation relation, bool is_to_result) {
  switch (relation) {
    case OperandRule::SameType: return is_to_result ? "" : "the type of ";
    case OperandRule::SameCount: return "as many components as ";
    case OperandRule::SameWidth: return "the bit width of ";
    case OperandRule::SameComponent: return "the component type of ";
    case OperandRule::OtherWidth: return "a bit width other than that of ";
  }
  std::unreachable();
}

const char* wrapper_phrase(OperandRule::Wrapper wrapper, bool is_of_other) {
  switch (wrapper) {
    case OperandRule::Wrapper::None: return "";
    case OperandRule::Wrapper::Pointer: return is_of_other ? "the pointee of " : "a pointer to ";
    case OperandRule::Wrapper::Array: return is_of_other ? "the elements of " : "an array of ";
    case OperandRule::Wrapper::Pair: return is_of_other ? "the members of " : "a pair of ";
  }
  std::unreachable();
}

Finding report_relation(const Subject& subject, const Departure& departure) {
  const bool is_to_result = departure.other == the_result;
  const OperandRule& other_rule =
      is_to_result ? subject.operation().row().result : *subject.operation().rule(departure.other);
  const bool is_plain = other_rule.wrapper == OperandRule::Wrapper::None;
  const Type other = unwrapped(subject.type(departure.other), other_rule);
  const Finding finding = subject.wrong_type(
      departure.position, "{}{}{}{}, which is {}",
      {wrapper_phrase(departure.rule.wrapper, false), relation_phrase(departure.relation, is_to_result && is_plain),
       wrapper_phrase(other_rule.wrapper, true),
       is_to_result ? Term("the result type") : Term(Ref{subject[departure.other]}), Described{other.id()}});
  if (departure.relation != OperandRule::SameType) return finding;
  return finding.append("{}",
                        {Difference{unwrapped(subject.type(departure.position), departure.rule).id(), other.id()}});
}

}  // namespace

Finding report(const Subject& subject, const Departure& departure) {
  const Position position = departure.position;
  switch (departure.kind) {
    case Departure::Kind::Type:
      return subject.wrong_type(position, "{}", {wanted_type(departure.rule, subject.type(position))});
    case Departure::Kind::Relation: return report_relation(subject, departure);
    case Departure::Kind::KindOfId:
      report_wrong_kind(subject.context(), subject.instruction(), subject[position],
                        departure.rule.role == OperandRule::Role::Type ? "a type" : "a function");
      break;
    case Departure::Kind::Origin:
      if (departure.rule.origin == OperandRule::Origin::Constant) {
        subject.expect_constant(position);
        break;
      }
      return subject.complain(code::operand_origin, position, "comes from an {}, where {} needs a variable itself",
                              {subject.definition(position).opcode(), subject.name()});
  }
  return subject.context().last();
}

}  // namespace spirv::validate
