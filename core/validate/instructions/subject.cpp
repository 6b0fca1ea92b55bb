#include "validate/instructions/subject.h"

#include <bit>

namespace spirv::validate {
namespace {

/// Calls `visit(enumerant, position of its first parameter)` for each bit of the mask at `mask`.
template <typename Visit>
void for_each_mask_bit(const Subject& subject, Position mask, Visit visit) {
  Position next = mask + 1;
  for (Word bits = subject[mask]; bits != 0; bits &= bits - 1) {
    const Enumerant* bit = find_enumerant(subject.operation().operands()[mask].kind, 1U << std::countr_zero(bits));
    if (!bit) return;
    visit(*bit, next);
    next += bit->parameters.size();
  }
}

}  // namespace

Position Subject::find(OperandKind kind) const {
  for (Position position = 0; position < size(); ++position) {
    if (operation_.operands()[position].kind == kind) return position;
  }
  return none;
}

Position Subject::parameter_of(Position mask, Word wanted) const {
  Position found = none;
  if (((*this)[mask] & wanted) == 0) return found;
  for_each_mask_bit(*this, mask, [&](const Enumerant& bit, Position first) {
    if (bit.value == wanted) found = first;
  });
  return found;
}

std::string Subject::role(Position position) const {
  std::string_view name = operation_.operand_name(position);
  for (Position mask = 0; mask < position && mask < size(); ++mask) {
    if (operation_.operands()[mask].category != OperandCategory::Mask) continue;
    for_each_mask_bit(*this, mask, [&](const Enumerant& bit, Position first) {
      if (first <= position && !bit.parameters.empty()) name = bit.name;
    });
  }
  if (name == "Operand 1") return "first operand";
  if (name == "Operand 2") return "second operand";
  if (name == "Operand 3") return "third operand";
  if (name == "Constituents") return "constituent";
  if (name == "Indexes") return "index";
  if (name == "D~ref~") name = "Dref";
  return name.empty() || name.contains("Operand") ? "operand" : sentence("{} operand", {name});
}

Finding Subject::begin(const Code& code, Position position) const {
  if (position == the_result)
    return context_.error(code, instruction_, "The result type of {} ", {instruction_}).mark_result_type();
  const Operand& operand = operation_.operands()[position];
  const Word word = instruction_.word(operand);
  return context_
      .error(code, instruction_, "The {} {} ", {role(position), operand.is_id() ? Term(Ref{word}) : Term(word)})
      .mark_word(operand.offset);
}

Finding Subject::begin_wrong_type(Position position) const {
  const bool is_result = position == the_result;
  const Described found{is_result ? instruction_.type() : (*this)[position]};
  return begin(is_result ? code::result_type : code::operand_type, position)
      .append("is {}, where {} {} ", {found, name(), is_result ? "gives" : "needs"});
}

Finding Subject::complain(const Code& code, Position position, const char* complaint, Terms terms) const {
  return begin(code, position).append(complaint, terms).append(".");
}

Finding Subject::wrong_type(Position position, const char* wanted, Terms terms) const {
  return begin_wrong_type(position).append(wanted, terms).append(".");
}

Finding Subject::reject(const Code& code, const char* complaint, Terms terms) const {
  return context_.error(code, instruction_, "{} ", {name()}).append(complaint, terms).append(".");
}

bool Subject::expect_type(Position position, Type wanted, const char* whose, Terms terms) const {
  if (type(position) == wanted || !wanted) return true;
  begin_wrong_type(position)
      .append(whose, terms)
      .append(", which is {}.{}", {Described{wanted.id()}, Difference{type(position).id(), wanted.id()}});
  return false;
}

bool Subject::expect_constant(Position position) const {
  const Op origin = definition(position).opcode();
  if (is_constant(origin)) return true;
  complain(code::not_constant, position, "comes from an {}, where {} needs a constant", {origin, name()});
  return false;
}

bool Subject::expect_int32(Position position) const {
  return expect(is_int_of(type(position), 32), position, "a 32-bit integer");
}

bool Subject::expect_float32(Position position) const {
  return expect(is_ieee_float_of(type(position), 32), position, "a 32-bit float");
}

}  // namespace spirv::validate
