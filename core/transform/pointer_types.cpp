#include "transform/pointer_types.h"

#include <algorithm>

namespace spirv {

PointerTypes::PointerTypes(const Facts& facts, const Unexplained& unexplained, Edits& edits, StorageClass storage)
    : types_(facts.types()), edits_(edits), storage_(storage), pointers_(types_.all().size() + 1) {
  for (const InstructionIndex index : facts.module().globals()) {
    const Type type = types_.declared_by(facts.module()[index]);
    if (!type.is_pointer() || type.storage_class() != storage || slot(type) == none) continue;
    const bool is_plain =
        facts.annotations().decorations(type.id()).empty() && unexplained.mention_of(type.id()) == none;
    if (is_plain && pointers_[slot(type)] == 0) pointers_[slot(type)] = type.id();
  }
}

std::size_t PointerTypes::slot(Type pointer) const {
  return pointer.is_untyped_pointer() ? types_.all().size() : pointer.pointee().index();
}

std::uint32_t PointerTypes::count_missing(std::span<const Id> types) const {
  std::vector<std::uint64_t> missing;
  for (const Id type : types) {
    const std::size_t at = slot(types_[type]);
    if (pointers_[at] == 0) missing.push_back(at);
  }
  std::ranges::sort(missing);
  return missing.size() - std::ranges::unique(missing).size();
}

Id PointerTypes::counterpart(Id type) {
  const Type model = types_[type];
  Id& id = pointers_[slot(model)];
  if (id != 0) return id;
  id = edits_.new_id();
  const Word operands[] = {id, std::to_underlying(storage_), model.pointee().id()};
  edits_.insert(Place::after(model.declaration().index()), model.opcode(),
                std::span(operands, model.is_untyped_pointer() ? 2 : 3));
  return id;
}

}  // namespace spirv
