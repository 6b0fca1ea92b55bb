#pragma once

#include <memory>
#include <optional>

#include "analysis/declarations.h"
#include "analysis/dominators.h"
#include "analysis/entry_points.h"
#include "analysis/structure.h"
#include "module/annotations.h"

namespace spirv {

class Constants;
class Layouts;
class ResourceFinder;
class RuleLayouts;
class TypeComparison;
class Types;
struct Reach;
enum class LayoutRule : std::uint8_t;

/// The analyses of one module, each computed when first asked for. The module outlives this.
class Facts {
 public:
  explicit Facts(const Module& module);
  ~Facts();

  const Module& module() const { return module_; }
  const Annotations& annotations() const;
  const Types& types() const;
  const TypeComparison& type_comparison() const;
  /// Specialization constants have their defaults here, and so in the layouts.
  const Constants& constants() const;
  /// As the module decorates its types, and as a standard rule would lay them out.
  const Layouts& layouts() const;
  const RuleLayouts& layouts(LayoutRule rule) const;
  /// The instructions that have this id as an operand: each once, in module order.
  std::span<const InstructionIndex> users(Id id) const;
  const DeclarationGraph& declarations() const;
  std::span<const EntryPoint> entry_points() const;
  Reach reach(const EntryPoint& entry_point) const;
  const Structure& structure(FunctionIndex function) const;

 private:
  const Module& module_;
  mutable std::optional<Annotations> annotations_;
  mutable std::unique_ptr<Types> types_;
  mutable std::unique_ptr<TypeComparison> type_comparison_;
  mutable std::unique_ptr<Constants> constants_;
  mutable std::unique_ptr<Layouts> layouts_;
  mutable std::unique_ptr<RuleLayouts> rule_layouts_[3];
  mutable std::optional<Adjacency> uses_;
  mutable std::optional<DeclarationGraph> declarations_;
  mutable std::optional<std::vector<EntryPoint>> entry_points_;
  mutable std::unique_ptr<ResourceFinder> resources_;
  mutable std::vector<std::unique_ptr<Structure>> structures_;
};

}  // namespace spirv
