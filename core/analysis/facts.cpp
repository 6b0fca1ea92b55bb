#include "analysis/facts.h"

#include "analysis/resources.h"
#include "module/uses.h"
#include "semantics/layout_rules.h"
#include "semantics/type_comparison.h"

namespace spirv {

Facts::Facts(const Module& module) : module_(module) {}
Facts::~Facts() = default;

const Annotations& Facts::annotations() const {
  if (!annotations_) annotations_.emplace(module_);
  return *annotations_;
}

const Types& Facts::types() const {
  if (!types_) types_ = std::make_unique<Types>(module_);
  return *types_;
}

const TypeComparison& Facts::type_comparison() const {
  if (!type_comparison_) type_comparison_ = std::make_unique<TypeComparison>(types(), annotations());
  return *type_comparison_;
}

const Constants& Facts::constants() const {
  if (!constants_) constants_ = std::make_unique<Constants>(types());
  return *constants_;
}

const Layouts& Facts::layouts() const {
  if (!layouts_) layouts_ = std::make_unique<Layouts>(constants(), annotations());
  return *layouts_;
}

const RuleLayouts& Facts::layouts(LayoutRule rule) const {
  std::unique_ptr<RuleLayouts>& cached = rule_layouts_[std::to_underlying(rule)];
  if (!cached) cached = std::make_unique<RuleLayouts>(constants(), layouts(), rule);
  return *cached;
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
  if (!entry_points_) entry_points_ = find_entry_points(*this);
  return *entry_points_;
}

Reach Facts::reach(const EntryPoint& entry_point) const {
  if (!resources_) resources_ = std::make_unique<ResourceFinder>(*this);
  return resources_->reach(entry_point.function);
}

const Structure& Facts::structure(FunctionIndex function) const {
  structures_.resize(module_.functions().size());
  std::unique_ptr<Structure>& cached = structures_[function];
  if (!cached) cached = std::make_unique<Structure>(find_structure(module_, module_.functions()[function]));
  return *cached;
}

}  // namespace spirv
