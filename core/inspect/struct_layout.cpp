#include "inspect/struct_layout.h"

#include "inspect/details.h"
#include "module/sentence.h"
#include "semantics/layout.h"

namespace spirv {

Type struct_behind(const Types& types, Instruction instruction) {
  // Pointers can lead round a cycle that has no struct on it.
  constexpr int most_pointers = 255;
  Type type = instruction.type() != 0 ? types[instruction.type()] : types.declared_by(instruction);
  for (int step = 0; step < most_pointers && type.without_arrays().is_pointer(); ++step)
    type = type.without_arrays().pointee();
  return type.without_arrays().is_struct() ? type.without_arrays() : Type();
}

std::vector<MemberRow> struct_layout(const Facts& facts, const IdNames& labels, Type type) {
  const Annotations& annotations = facts.annotations();
  const std::vector<Id> member_ids = facts.types().member_ids(type);
  std::vector<MemberRow> rows;
  for (const MemberLayout& member : facts.layouts().members(type)) {
    const std::uint32_t index = rows.size();
    MemberRow& row = rows.emplace_back(annotations.name(type.id(), index), member_ids[index], member.offset);
    if (member.size && *member.size <= UINT32_MAX && !member.type.contains(Trait::SpecializedLength))
      row.size = member.size;
    for (const AppliedDecoration& decoration : annotations.decorations(type.id(), index)) {
      if (decoration.kind != Decoration::Offset)
        row.notes.push_back(decoration_text(facts.module(), labels, decoration));
    }
    if (const std::optional<Word> stride = facts.layouts().array_stride(member.type))
      row.notes.push_back(sentence("ArrayStride {}", {*stride}));
    if (row.size && member.padding != 0)
      row.notes.push_back(sentence("then {} of padding", {counted(member.padding, "byte")}));
  }
  return rows;
}

}  // namespace spirv
