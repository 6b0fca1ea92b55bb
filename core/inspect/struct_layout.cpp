#include "inspect/struct_layout.h"

#include <algorithm>
#include <map>

#include "inspect/details.h"
#include "module/sentence.h"
#include "module/types.h"

namespace spirv {
namespace {

/// SPIR-V's limit on the nesting of structs. It also ends the recursion on a type that contains itself.
constexpr int deepest = 255;

using Size = std::optional<Word>;

Size fitting(std::uint64_t size) { return size <= UINT32_MAX ? Size(size) : std::nullopt; }
Size times(Size size, std::optional<std::uint64_t> count) {
  return size && count && fitting(*count) ? fitting(*size * *count) : std::nullopt;
}

class Sizes {
 public:
  explicit Sizes(const Facts& facts) : module_(facts.module()), annotations_(facts.annotations()) {}

  Size of_member(Instruction owner, std::uint32_t member) {
    const Instruction type = module_.definition(owner.argument(member));
    const Instruction element = element_type(module_, type, 0);
    switch (type.opcode()) {
      case Op::TypeInt:
      case Op::TypeFloat: return of_scalar(type);
      case Op::TypeVector: return times(of_scalar(element), type.argument(1));
      case Op::TypeMatrix: {
        const bool is_row_major = annotations_.has(owner.result(), Decoration::RowMajor, member);
        return times(annotations_.find(owner.result(), Decoration::MatrixStride, member),
                     (is_row_major ? element : type).argument(1));
      }
      case Op::TypeArray:
        return times(annotations_.find(type.result(), Decoration::ArrayStride),
                     integer_constant(module_, type.argument(1)));
      case Op::TypeStruct: return of_struct(type);
      default:
        return is_pointer(type) && storage_class(type) == StorageClass::PhysicalStorageBuffer ? Size(8) : std::nullopt;
    }
  }

 private:
  static Size of_scalar(Instruction type) {
    const Word bits = number_format(type).bits;
    return bits == 0 ? std::nullopt : Size(bits / 8);
  }

  /// Up to the end of the member that ends last.
  Size of_struct(Instruction type) {
    const auto [known, is_new] = of_structs_.try_emplace(type.result());
    if (!is_new || depth_ == deepest) return known->second;
    ++depth_;
    Size end = 0;
    for (std::uint32_t member = 0; end && member < type.arguments().size(); ++member) {
      const Size offset = annotations_.find(type.result(), Decoration::Offset, member);
      const Size size = offset ? of_member(type, member) : std::nullopt;
      end = size ? fitting(std::max<std::uint64_t>(*end, std::uint64_t{*offset} + *size)) : std::nullopt;
    }
    --depth_;
    return known->second = end;
  }

  const Module& module_;
  const Annotations& annotations_;
  std::map<Id, Size> of_structs_;
  int depth_ = 0;
};

void note_padding(MemberLayout& member, const MemberLayout& next) {
  if (!member.offset || !member.size || !next.offset || *next.offset < *member.offset) return;
  const Word room = *next.offset - *member.offset;
  if (room > *member.size) member.notes.push_back(sentence("then {} bytes of padding", {room - *member.size}));
}

}  // namespace

Instruction struct_behind(const Module& module, Instruction instruction) {
  Instruction type = instruction.type() != 0 ? module.definition(instruction.type()) : instruction;
  for (int depth = 0; type.opcode() != Op::TypeStruct; ++depth) {
    if (!type || depth == deepest) return {};
    type = type.opcode() == Op::TypePointer ? pointee(module, type) : element_type(module, type, 0);
  }
  return type;
}

std::vector<MemberLayout> struct_layout(const Facts& facts, const IdNames& labels, Instruction type) {
  const Annotations& annotations = facts.annotations();
  Sizes sizes(facts);
  std::vector<MemberLayout> members;
  for (std::uint32_t index = 0; index < type.arguments().size(); ++index) {
    MemberLayout member{annotations.name(type.result(), index), type.argument(index),
                        annotations.find(type.result(), Decoration::Offset, index), sizes.of_member(type, index)};
    for (const AppliedDecoration& decoration : annotations.decorations(type.result(), index)) {
      if (decoration.kind != Decoration::Offset)
        member.notes.push_back(decoration_text(facts.module(), labels, decoration));
    }
    if (const Size stride = annotations.find(member.type, Decoration::ArrayStride)) {
      member.notes.push_back(sentence("ArrayStride {}", {*stride}));
    }
    if (index > 0) note_padding(members.back(), member);
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace spirv
