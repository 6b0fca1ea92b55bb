#include "validate/wording.h"

#include <algorithm>

#include "semantics/type_comparison.h"

namespace spirv::validate {
namespace {

/// With no article: "32-bit float".
std::string scalar_noun(Type scalar) {
  if (scalar.is_bool()) return "Boolean";
  if (scalar.is_int()) return sentence("{}-bit {}integer", {scalar.width(), scalar.is_signed() ? "signed " : ""});
  const std::optional<FPEncoding> encoding = scalar.format().encoding;
  if (!encoding) return sentence("{}-bit float", {scalar.width()});
  return sentence("{} float", {enumerant_name(OperandKind::FPEncoding, std::to_underlying(*encoding))});
}

/// For a type that is better known by its id than by its parts.
const char* kind_noun(Type type) {
  switch (type.kind()) {
    case TypeKind::Vector: return "vector";
    case TypeKind::Matrix: return "matrix";
    case TypeKind::Array: return "array";
    case TypeKind::RuntimeArray: return "runtime array";
    case TypeKind::Struct: return "struct";
    case TypeKind::Function: return "function type";
    case TypeKind::Image: return "image";
    case TypeKind::Sampler: return "sampler";
    case TypeKind::SampledImage: return "sampled image";
    case TypeKind::AccelerationStructure: return "acceleration structure";
    case TypeKind::RayQuery: return "ray query";
    case TypeKind::CooperativeMatrix: return "cooperative matrix";
    case TypeKind::Tensor: return "tensor";
    default: return nullptr;
  }
}

}  // namespace

std::string either(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (at > 0) list += at + 1 == names.size() ? " or " : ", ";
    list += names[at];
  }
  return list;
}

void Wording::put(std::string_view pattern, Terms terms) {
  for (const Term& term : terms) {
    const std::size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) break;
    out_ += pattern.substr(0, hole);
    put(term);
    pattern.remove_prefix(hole + 2);
  }
  out_ += pattern;
}

void Wording::put_id(Id id) {
  out_ += '%';
  append_number(out_, id);
  if (id != 0 && !std::ranges::contains(named_, id)) named_.push_back(id);
}

void Wording::put_type(Id id) {
  const Instruction definition = facts_.module().definition(id);
  const Type type = facts_.types()[definition.type() != 0 ? definition.type() : id];
  const std::size_t subject_count = subjects_.size();
  const Ref name{type.id()};
  if (!type) {
    put(definition ? "an {}" : "of no known type", {definition.opcode()});
  } else if (type.is_void()) {
    put("void", {});
  } else if (type.is_scalar()) {
    put("{} ({})", {with_article(scalar_noun(type)), name});
  } else if (type.is_vector() && type.count() != 0 && type.element().is_scalar()) {
    put("{} vector of {}s ({})",
        {with_article(sentence("{}-component", {type.count()})), scalar_noun(type.element()), name});
  } else if (type.is_matrix() && type.scalar().is_scalar()) {
    put("a matrix of {} columns and {} rows of {}s ({})",
        {type.columns(), type.rows(), scalar_noun(type.scalar()), name});
  } else if (type.is_untyped_pointer()) {
    put("an untyped pointer into {} storage ({})", {type.storage_class(), name});
  } else if (type.is_pointer()) {
    put("a pointer to {} in {} storage ({})", {Ref{type.declaration().argument(1)}, type.storage_class(), name});
  } else {
    put("the {} {}", {kind_noun(type) ? Term(kind_noun(type)) : Term(type.opcode()), name});
  }
  subjects_.resize(subject_count);
}

void Wording::put(const Term& term) {
  using enum Term::Kind;
  const auto text = [&] { return std::string_view(static_cast<const char*>(term.items_), term.first_); };
  switch (term.kind_) {
    case Literal: out_ += static_cast<const char*>(term.items_); return;
    case Text: out_ += text(); return;
    case Quoted: out_ += sentence("{}", {spirv::Quoted{text()}}); return;
    case Path: out_ += sentence("{}", {spirv::Path{{static_cast<const Id*>(term.items_), term.first_}}}); return;
    case Signed:
    case Unsigned: {
      const std::uint64_t bits = std::uint64_t{term.second_} << 32 | term.first_;
      const bool is_negative = term.kind_ == Signed && bits >> 63 != 0;
      if (is_negative) out_ += '-';
      return append_number(out_, is_negative ? 0 - bits : bits);
    }
    case Ref: subjects_.push_back(term.first_); return put_id(term.first_);
    case Instruction: {
      if (term.first_ == none) return put("nothing");
      const spirv::Instruction instruction = facts_.module()[term.first_];
      return put(instruction.result() != 0 ? Term(spirv::Ref{instruction.result()}) : Term(instruction.opcode()));
    }
    case Described: return put_type(term.first_);
    case Difference: {
      const Types& types = facts_.types();
      const Type left = types[term.first_];
      const Type right = types[term.second_];
      if (left.kind() != right.kind() || left == right || !left) return;
      const std::string clause = describe(types, facts_.type_comparison().difference(left, right));
      if (clause.empty()) return;
      const bool is_same_shape = facts_.type_comparison().are_alike(left, right, Likeness::Shape);
      const bool is_same = facts_.type_comparison().are_alike(left, right);
      return put(is_same         ? " The two types are alike, but are separate declarations."
                 : is_same_shape ? " The two types differ only in decorations: {}."
                                 : " The two types differ: {}.",
                 is_same ? Terms{} : Terms{clause});
    }
    case Opcode: out_ += opcode_name(static_cast<Op>(term.first_)); return;
    case Enumerant: {
      const std::string_view name = enumerant_name(static_cast<OperandKind>(term.second_), term.first_);
      return put(name.empty() ? Term(term.first_) : Term(name));
    }
  }
}

}  // namespace spirv::validate
