#include "semantics/type_difference.h"

#include "module/sentence.h"
#include "semantics/type_name.h"

namespace spirv {
namespace {

/// A decoration's first parameter; empty if it has none.
std::string parameter_text(const Module& module, const AppliedDecoration& decoration) {
  const Instruction instruction = module[decoration.instruction];
  const std::span<const Operand> operands = instruction.operands();
  const auto kind = std::ranges::find(operands, OperandKind::Decoration, &Operand::kind);
  if (operands.end() - kind < 2) return {};
  const Operand& parameter = kind[1];
  if (parameter.is_use()) return sentence("{}", {Ref{decoration.value}});
  if (parameter.category == OperandCategory::String)
    return sentence("{}", {Quoted{instruction.string_at(parameter.offset)}});
  if (parameter.category == OperandCategory::Enum) return std::string(enumerant_name(parameter.kind, decoration.value));
  return sentence("{}", {decoration.value});
}

std::string describe_decoration(const Module& module, const TypeDifference& difference) {
  const bool is_of_member = difference.code == TypeDifference::Code::MemberDecoration;
  // The type that has the decoration comes first.
  const bool is_swapped = !difference.on_left;
  Ref first{(is_of_member ? difference.left_owner : difference.left).id()};
  Ref second{(is_of_member ? difference.right_owner : difference.right).id()};
  if (is_swapped) std::swap(first, second);
  const std::string_view name = enumerant_name(OperandKind::Decoration, std::to_underlying(difference.decoration));
  const std::string value = parameter_text(module, is_swapped ? *difference.on_right : *difference.on_left);
  if (value.empty()) {
    return is_of_member ? sentence("member {} is {} in {} and not in {}", {difference.member, name, first, second})
                        : sentence("{} is decorated {} and {} is not", {first, name, second});
  }
  const std::string other = is_swapped || !difference.on_right ? "none" : parameter_text(module, *difference.on_right);
  return is_of_member ? sentence("member {} has {} {} in {} and {} in {}",
                                 {difference.member, name, value, first, other, second})
                      : sentence("{} has {} {} and {} has {}", {first, name, value, second, other});
}

std::string two_declarations(Type left, Type right) {
  return sentence("{} and {} are separate declarations, and so are different types", {Ref{left.id()}, Ref{right.id()}});
}

}  // namespace

std::string describe(const Types& types, const TypeDifference& difference) {
  using enum TypeDifference::Code;
  const spirv::Type left = difference.left;
  const spirv::Type right = difference.right;
  switch (difference.code) {
    case None: return left == right ? "" : two_declarations(left, right);
    case Decoration:
    case MemberDecoration: return describe_decoration(types.module(), difference);
    case MemberCount:
      return sentence("{} has {} and {} has {}",
                      {Ref{left.id()}, counted(left.count(), "member"), Ref{right.id()}, right.count()});
    case TooDeep: return sentence("they differ somewhere within {} and {}", {Ref{left.id()}, Ref{right.id()}});
    case Type: break;
  }
  if (left && right && type_name(types, left) == type_name(types, right)) return two_declarations(left, right);
  if (!difference.left_owner) return {};
  return sentence("member {} is {} in {} and {} in {}",
                  {difference.member, type_name(types, difference.left_owner.part(difference.member)),
                   Ref{difference.left_owner.id()}, type_name(types, difference.right_owner.part(difference.member)),
                   Ref{difference.right_owner.id()}});
}

}  // namespace spirv
