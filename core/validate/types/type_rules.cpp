#include "validate/types/type_rules.h"

#include <algorithm>

#include "validate/form/form.h"
#include "validate/types/codes.h"

namespace spirv::validate {

bool may_be_repeated(Type type) {
  return type.is_aggregate() || type.is_pointer() || type.opcode() == Op::TypeNodePayloadArrayAMDX;
}

void check_repeated_types(Context& context) {
  if (context.has_extension("SPV_VALIDATOR_ignore_type_decl_unique")) return;
  std::vector<Instruction> unique;
  for (const Type type : context.types().all()) {
    if (!may_be_repeated(type) && context.is_sound(type.declaration())) unique.push_back(type.declaration());
  }
  const auto compare = [](Instruction left, Instruction right) {
    if (left.word(0) != right.word(0)) return left.word(0) <=> right.word(0);
    return std::lexicographical_compare_three_way(left.arguments().begin(), left.arguments().end(),
                                                  right.arguments().begin(), right.arguments().end());
  };
  std::ranges::sort(unique, [&](Instruction left, Instruction right) {
    const std::strong_ordering order = compare(left, right);
    return order != 0 ? order < 0 : left.index() < right.index();
  });
  for (std::size_t first = 0, at = 1; at < unique.size(); ++at) {
    if (compare(unique[first], unique[at]) != 0) {
      first = at;
      continue;
    }
    context
        .error(code::duplicate_type, unique[at],
               "{} declares the same type as {}. Only structs, arrays and pointers may be declared twice.",
               {unique[at], unique[first]})
        .fix(merge_types);
    // Its values would seem to have the wrong type wherever they meet those of the first.
    context.distrust(unique[at]);
  }
}

Type expect_part(Context& context, Instruction at, Id id, const char* role, bool may_be_void) {
  const Type part = context.type(id);
  if (!part) {
    report_wrong_kind(context, at, id, "a type");
  } else if (part.is_void() && !may_be_void) {
    context.error(code::invalid_type, at, "The {} type of {} is void, which has no values.", {role, at}).mark(id);
    context.distrust(at);
    return {};
  } else if (part.is(TypeKind::Function) &&
             !(at.opcode() == Op::TypePointer && context.has(Capability::FunctionPointersINTEL))) {
    context.error(code::invalid_type, at,
                  "The {} type of {} is the function type {}, which only an OpFunction may use.", {role, at, Ref{id}});
    context.distrust(at);
    return {};
  }
  return part;
}

bool expect_integer_constant(Context& context, Instruction at, Id id, const char* role, Word width) {
  const Type type = context.type_of(id);
  const bool holds = context.expect_constant(at, id, role) &&
                     context.expect_operand(type.is_int() && (width == 0 || type.width() == width), at, id, role,
                                            width == 0 ? "an integer" : "a 32-bit integer");
  if (!holds) context.distrust(at);
  return holds;
}

bool expect_positive(Context& context, Instruction at, Id id, const char* role) {
  if (context.definition(id).opcode() == Op::SpecConstantOp) return true;
  const Constant value = context.constants().value(id);
  if (!value.is_scalar() || (value.type().is_signed() ? value.signed_bits() > 0 : value.bits() > 0)) return true;
  context.error(code::invalid_type, at, "The {} {} is {}, where {} needs at least 1.",
                {role, Ref{id}, value.signed_bits(), at});
  // A default that the host has to replace.
  if (context.constants().is_specializable(id)) {
    context.last().as_warning();
    return true;
  }
  context.distrust(at);
  return false;
}

bool is_block(const Context& context, Type type) {
  return type.is_struct() && context.annotations().is_block(type.id());
}

void add_type_rules(Rules& rules) {
  add_numeric_type_rules(rules);
  add_aggregate_type_rules(rules);
  add_shaped_type_rules(rules);
  add_constant_rules(rules);
  add_composite_constant_rules(rules);
  add_narrow_type_rules(rules);
}

}  // namespace spirv::validate
