#include "semantics/type_signature.h"

#include <set>

#include "semantics/constants.h"

namespace spirv {

bool Signatures::goes_by_id(Type type) const {
  return likeness_ == Likeness::Logical && !type.is_struct() && !type.is(TypeKind::Array);
}

void Signatures::add_operands(std::vector<Word>& words, Instruction instruction,
                              std::span<const Operand> operands) const {
  for (const Operand& operand : operands) {
    const Word first = instruction.word(operand);
    // Two constants with one value are one length, except in SPIR-V's own rule.
    if (!operand.is_use() || likeness_ == Likeness::Logical) {
      words.insert(words.end(), instruction.words(operand).begin(), instruction.words(operand).end());
    } else if (const Constant constant = Constants(types_).plain_scalar(first)) {
      words.insert(words.end(), {0, static_cast<Word>(constant.bits()), static_cast<Word>(constant.bits() >> 32)});
    } else {
      words.insert(words.end(), {1, is_portable_ ? 0 : first});
    }
  }
}

std::vector<Word> Signatures::of_shape(Type type) const {
  if (goes_by_id(type)) return {0, type.id()};
  const Instruction declaration = type.declaration();
  const Word member_count = type.members().size() + type.parameters().size();
  std::vector<Word> words{std::to_underlying(declaration.opcode()), member_count};
  if (type.is_pointer()) {
    words.push_back(std::to_underlying(type.storage_class()));
  } else if (type && !type.is_struct() && !type.is(TypeKind::Function)) {
    const std::size_t skipped = type.element() ? 2 : 1;
    add_operands(words, declaration, declaration.operands().subspan(std::min(skipped, declaration.operands().size())));
  }
  return words;
}

std::vector<Word> Signatures::of_decoration(const AppliedDecoration& decoration) const {
  const Instruction instruction = types_.module()[decoration.instruction];
  const std::span<const Operand> operands = instruction.operands();
  std::vector<Word> words;
  add_operands(words, instruction,
               {std::ranges::find(operands, OperandKind::Decoration, &Operand::kind), operands.end()});
  return words;
}

void Signatures::add_decorations(std::vector<Word>& words, Type type, std::uint32_t member) const {
  // Neither their order nor a repetition changes a type.
  std::set<std::vector<Word>> decorations;
  for (const AppliedDecoration& decoration : annotations_.decorations(type.id(), member))
    decorations.insert(of_decoration(decoration));
  for (const std::vector<Word>& decoration : decorations) {
    words.insert(words.end(), {member, static_cast<Word>(decoration.size())});
    words.insert(words.end(), decoration.begin(), decoration.end());
  }
}

std::vector<Word> Signatures::of_type(Type type) const {
  std::vector<Word> words = of_shape(type);
  words.insert(words.begin(), words.size());
  if (likeness_ != Likeness::Decorated) return words;
  add_decorations(words, type, none);
  for (std::uint32_t member = 0; member < type.members().size(); ++member) add_decorations(words, type, member);
  return words;
}

std::vector<Type> Signatures::parts(Type type) const {
  if (goes_by_id(type)) return {};
  if (type.is_struct()) return {type.members().begin(), type.members().end()};
  if (!type.is(TypeKind::Function)) return {type.is_pointer() ? type.pointee() : type.element()};
  std::vector<Type> parts{type.return_type()};
  parts.insert(parts.end(), type.parameters().begin(), type.parameters().end());
  return parts;
}

}  // namespace spirv
