#include "analysis/facts.h"

#include "module/uses.h"

namespace spirv {

const Annotations& Facts::annotations() const {
  if (!annotations_) annotations_.emplace(module_);
  return *annotations_;
}

std::span<const InstructionIndex> Facts::users(Id id) const {
  const InstructionIndex definition = module_.index_of(id);
  if (definition == none) return {};
  if (!uses_) uses_ = find_uses(module_);
  return (*uses_)[definition];
}

const DeclarationGraph& Facts::declarations() const {
  if (!declarations_) declarations_ = build_declaration_graph(module_);
  return *declarations_;
}

std::span<const EntryPoint> Facts::entry_points() const {
  if (!entry_points_) entry_points_ = find_entry_points(module_, declarations());
  return *entry_points_;
}

Reach Facts::reach(const EntryPoint& entry_point) const {
  if (!resources_) resources_.emplace(module_, declarations());
  return resources_->reach(entry_point.function);
}

const Structure& Facts::structure(FunctionIndex function) const {
  structures_.resize(module_.functions().size());
  std::unique_ptr<Structure>& cached = structures_[function];
  if (!cached) cached = std::make_unique<Structure>(find_structure(module_, module_.functions()[function]));
  return *cached;
}

}  // namespace spirv
