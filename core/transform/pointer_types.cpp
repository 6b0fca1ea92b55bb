#include "transform/pointer_types.h"

#include <algorithm>

#include "module/types.h"

namespace spirv {

PointerTypes::PointerTypes(const Facts& facts, const Unexplained& unexplained, Edits& edits, StorageClass storage)
    : edits_(edits), storage_(storage), types_(facts.module().size() + 1) {
  const Module& module = facts.module();
  for (const InstructionIndex index : module.globals()) {
    const Instruction type = module[index];
    const Id id = type.result();
    if (!is_pointer(type) || storage_class(type) != storage || slot(type) == none || module.index_of(id) != index)
      continue;
    const bool is_plain = facts.annotations().decorations(id).empty() && unexplained.mention_of(id) == none;
    if (is_plain && types_[slot(type)] == 0) types_[slot(type)] = id;
  }
}

std::size_t PointerTypes::slot(Instruction type) const {
  const Module& module = edits_.module();
  return type.opcode() == Op::TypePointer ? module.index_of(type.argument(1)) : module.size();
}

std::uint32_t PointerTypes::count_missing(std::span<const Id> types) const {
  std::vector<std::uint64_t> missing;
  for (const Id type : types) {
    const std::size_t at = slot(edits_.module().definition(type));
    if (types_[at] == 0) missing.push_back(at);
  }
  std::ranges::sort(missing);
  return missing.size() - std::ranges::unique(missing).size();
}

Id PointerTypes::counterpart(Id type) {
  const Instruction model = edits_.module().definition(type);
  Id& id = types_[slot(model)];
  if (id != 0) return id;
  id = edits_.new_id();
  const Word operands[] = {id, std::to_underlying(storage_), model.argument(1)};
  const std::size_t count = model.opcode() == Op::TypePointer ? 3 : 2;
  edits_.insert(Place::after(model.index()), model.opcode(), std::span(operands, count));
  return id;
}

}  // namespace spirv
